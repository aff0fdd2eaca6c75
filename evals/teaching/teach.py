"""Teaches the default encoder, and writes the adapter that routekit ships.

python evals/teaching/teach.py
"""

import argparse
from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import torch
from lessons import ANY, Lessons, Text
from student import STANCES, Student
from tokenizers import Encoding
from torch import Tensor, nn
from torch.nn import functional

from routekit.language.words import has_han
from routekit.matching.encoder.choice import NAMED_MODELS, choose_encoder, open_encoder
from routekit.matching.encoder.convert import open_checkpoint
from routekit.matching.retrieval.vectors import cached_vectors

MODEL = NAMED_MODELS["multilingual"]
SHARPNESS = 25
TOOLS_EVERY = 4
HEAD_STEPS = 240

Likeness = dict[str, Tensor]
"""A teacher's unit vector for each sentence that it knows."""


def routing_loss(texts: list[Text], vectors: Tensor, none: Tensor) -> Tensor:
    """Each message meets its own version of the table: it is left out, as are some of the other
    examples and now and then its whole route, which makes "no route" the answer."""
    routes = list(dict.fromkeys(text.describes for text in texts if text.describes))
    asked = [place for place, text in enumerate(texts) if text.right]
    members = torch.tensor([[text.describes is route for text in texts] for route in routes])
    is_example = torch.tensor([text.is_example for text in texts])
    kept = ~is_example | (torch.rand(len(asked), len(texts)) < torch.rand(len(asked), 1) + 0.2)
    kept[range(len(asked)), asked] = False
    profiles = functional.normalize((kept[:, None] & members).float() @ vectors, dim=2)
    cosines = (profiles * vectors[asked, None]).sum(2)
    scores = SHARPNESS * torch.cat([cosines, none.expand(len(asked), 1)], 1)
    right = torch.tensor([[r in texts[at].right for r in [*routes, None]] for at in asked])
    hidden = right & (torch.rand(len(asked), 1) < 0.1 * is_example.any())
    hidden[:, -1] = False
    right[:, -1] |= hidden.any(1)
    return _missed(scores.masked_fill(hidden, -99), right).mean()


def stance_loss(texts: list[Text], encodings: list[Encoding], logits: Tensor) -> Tensor:
    """Pieces count the same however long, and more beside one another. The whole text takes the
    stance of the piece that asks, if one does."""
    allowed, weights = [], []
    for text, encoding in zip(texts, encodings, strict=True):
        ends = list(accumulate(len(piece) for piece, _ in text.pieces))
        places = [bisect_left(ends, end) for _, end in encoding.offsets[1:-1]]
        stances = [stance for _, stance in text.pieces]
        allowed += [min(stances, key=sorted), *(stances[place] for place in places), ANY]
        each = 2 if len(stances) > 1 else 0.6
        weights += [0.8, *(each / places.count(place) for place in places), 0]
    right = torch.tensor([[stance in each for stance in range(STANCES)] for each in allowed])
    return _missed(logits, right) @ torch.tensor(weights) / len(texts)


def drift_loss(texts: list[Text], vectors: Tensor, teachers: list[Likeness]) -> Tensor:
    """Holds sentences as alike as the teachers find them, so that no subject is forgotten."""
    plain = [place for place, text in enumerate(texts) if text.source]
    sums, counts = torch.zeros(2, len(plain), len(plain))
    for teacher in teachers:
        known = torch.tensor([texts[place].source in teacher for place in plain])
        rows = [teacher[texts[place].source] for place in plain if texts[place].source in teacher]
        if len(rows) > 1:
            pairs = known[:, None] & known
            sums[pairs] += _cosines(torch.stack(rows)).ravel()
            counts += pairs
    return (sums / counts - _cosines(vectors[plain])).square().mean()


def _cosines(vectors: Tensor) -> Tensor:
    centred = functional.normalize(vectors - vectors.mean(0), dim=1)
    return centred @ centred.T


def _missed(logits: Tensor, right: Tensor) -> Tensor:
    return logits.logsumexp(1) - logits.masked_fill(~right, -99).logsumexp(1)


def likeness(encoder: str, sentences: list[str]) -> Likeness:
    choice = choose_encoder(encoder, Path())
    items = [(sentence, False) for sentence in sentences]
    vectors = torch.tensor(cached_vectors(open_encoder(choice), choice.identity, items)[:, 0])
    return dict(zip(sentences, functional.normalize(vectors.float(), dim=1), strict=True))


def teachers_of(sentences: list[str]) -> list[Likeness]:
    """The base model for every pair, and a larger one for the English pairs."""
    return [
        likeness(MODEL.repository, sentences),
        likeness("english-large", [each for each in sentences if not has_han(each)]),
    ]


def teach(
    student: Student, lessons: Lessons, teachers: list[Likeness], steps: int, hold: float, out: Path
) -> None:
    none = nn.Parameter(torch.tensor(0.65))
    groups = [{"params": [*student.layers.parameters(), none]}]
    groups.append(
        {"params": [*student.head.parameters(), *student.token_head.parameters()], "lr": 2e-3}
    )
    optimiser = torch.optim.AdamW(groups, lr=1.3e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, 1.01 - step / steps)
    )
    student.train()
    recent = []
    for step in range(1, steps + 1):
        is_tools = step % TOOLS_EVERY == 0
        texts = lessons.tools() if is_tools else lessons.table()
        encodings = student.tokenizer.encode_batch(list(map(str, texts)))
        vectors, logits = student(encodings)
        losses = [
            routing_loss(texts, vectors, none - int(is_tools)),
            stance_loss(texts, encodings, logits),
            hold * drift_loss(texts, vectors, teachers),
        ]
        sum(losses).backward()
        nn.utils.clip_grad_norm_(student.parameters(), 2)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent.append([loss.item() for loss in losses])
        if step % 100 == 0 or step == steps:
            print(step, torch.tensor(recent[-100:]).mean(0).round(decimals=3), flush=True)
            student.save(out)


def fit_heads(student: Student, lessons: Lessons, out: Path) -> None:
    student.layers.requires_grad_(False)
    optimiser = torch.optim.Adam([*student.head.parameters(), *student.token_head.parameters()])
    student.eval()
    for step in range(HEAD_STEPS):
        optimiser.param_groups[0]["lr"] = 1.5e-3 * (1 - step / HEAD_STEPS)
        texts = lessons.table() if step % 3 else lessons.tools()
        encodings = student.tokenizer.encode_batch(list(map(str, texts)))
        stance_loss(texts, encodings, student(encodings)[1]).backward()
        optimiser.step()
        optimiser.zero_grad()
    student.save(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--students", type=int, default=3, help="how many adapters are averaged")
    parser.add_argument("--hold", type=float, default=40, help="the weight of staying as it was")
    parser.add_argument("--out", type=Path, default=MODEL.adapter)
    arguments = parser.parse_args()
    base, lessons = open_checkpoint(replace(MODEL, adapter=None)), Lessons(seed=9)
    teachers, students = teachers_of(lessons.sentences()), []
    for seed in range(arguments.students):
        torch.manual_seed(seed)
        students.append(Student(base))
        teach(students[-1], Lessons(seed), teachers, arguments.steps, arguments.hold, arguments.out)
    # Each student overfits in its own way, so their mean does better on a new domain.
    mean = Student(base)
    mean.become_mean_of(students)
    fit_heads(mean, lessons, arguments.out)


if __name__ == "__main__":
    main()
