"""Fits routekit/matching/retrieval/prior.json, from the dev files alone.

    python evals/benchmarks/fit_prior.py DATA [--without SET] [--only KIND]

It compiles each set's own table and a few hundred sampled ones, then fits two linear models on
what the channels said: one that ranks the shortlist, and one for "the best route is right".
Run it after any change to the features. --without leaves a set out, to see what carries over.
The weights for the taught encoder also learn from the first tables in samples/first/fitted.
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from first_tables import FIRST, cases_of, table_of
from public_sets import SHOTS, Labelled, read_set, sample_table
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from routekit.language.normalise import normalise
from routekit.matching.arrays import softmax
from routekit.matching.encoder.choice import choose_encoder, open_encoder
from routekit.matching.encoder.head import stances_of
from routekit.matching.retrieval import fusion
from routekit.matching.retrieval.corpus import corpus_of
from routekit.matching.retrieval.fit import fit
from routekit.matching.retrieval.index import Evidence, Index, Shortlist
from routekit.table.reader import load_table

SETS = ("clinc150", "banking77", "massive_zh", "metatool")
ENCODERS = {
    "taught": ["multilingual"],
    "dense": ["english", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"],
    "lexical": ["none"],
}
SIZES = (1, 2, 3, 5, 8, 12, 20, 20, 40)
SAMPLED_TABLES = 50
WEIGHTS = {"whole": 30, "full": 10, "sampled": 1, "first": 25}
JUNK = (
    "abcdefghijklmnopqrstuvwxyz",
    "0123456789 ",
    ".,?!-*/[]。，",
    "的一是在有和人这中大为上个国以要",
)
# banking77 has a full table too, but its dev file is drawn from it.
WITH_FULL_TABLE = ("clinc150", "massive_zh")


@dataclass
class Observed:
    """One table's cases."""

    routes: int
    evidence: Evidence
    inputs: np.ndarray
    right: np.ndarray
    """For each case, which of its shortlisted routes is the expected one."""
    weights: np.ndarray


@cache
def vector(encoder: str, text: str) -> np.ndarray | None:
    choice = choose_encoder(encoder, Path())
    return choice and open_encoder(choice).encode([text])[0]


def observe(labelled: Labelled, encoder: str, kind: str) -> Observed:
    table, _ = load_table(labelled.table)
    corpus = corpus_of(table)
    vectors = [vector(encoder, document.text) for document in corpus.documents]
    head = None if encoder == "none" else open_encoder(choose_encoder(encoder, Path())).head
    index = Index(*fit(corpus, None if encoder == "none" else np.array(vectors), head))
    texts = [index.mend(normalise(text)).text for text, _ in labelled.cases]
    asked = np.array([vector(encoder, text) for text in texts])
    embedded = index.dense and index.dense.embed(asked)
    stances = None if head is None else stances_of(asked, head)
    evidence = index.evidence(texts, embedded, Shortlist(), stances)
    numbers = {route.id: number for number, route in enumerate(table.routes)}
    expected = np.array([numbers.get(route, -1) for _, route in labelled.cases])
    off = expected < 0
    # The smaller the table, the more of its traffic it leaves uncovered.
    share = 0.2 + 0.45 / len(numbers) ** 0.5 if off.any() else 0
    weights = np.where(off, share / max(off.sum(), 1), (1 - share) / (~off).sum())
    return Observed(
        len(numbers),
        evidence,
        fusion.ranking_inputs(evidence, len(numbers)),
        evidence.routes[:, :-1] == expected[:, None],
        weights * WEIGHTS[kind],
    )


def observe_set(data: Path, name: str, kind: str) -> list[Observed]:
    whole = read_set(data, name, "dev")
    rng = random.Random(0)
    encoders = ENCODERS[kind]
    own = encoders[-1 if whole.table["settings"]["encoder"] == "multilingual" else 0]
    observed = [observe(whole, own, "whole")]
    if name in WITH_FULL_TABLE:
        full = read_set(data, name, "dev", "full.yaml")
        observed.append(observe(full, own, "full"))
    for _ in range(SAMPLED_TABLES):
        sampled = sample_table(whole, rng.choice(SIZES), rng.choice(SHOTS), rng)
        for letters in JUNK * 2:
            sampled.cases.append(("".join(rng.choices(letters, k=rng.randint(1, 8))), None))
        observed.append(observe(sampled, rng.choice([own, encoders[-1]]), "sampled"))
    return observed


def observe_first_tables() -> list[Observed]:
    """As written and with drafts. Refusals and mentions are left to the head."""
    observed = []
    for folder in sorted((FIRST / "fitted").iterdir()):
        cases = [(case["text"], case["route"]) for case in cases_of(folder) if "route" in case]
        for drafted in (False, True):
            labelled = Labelled(table_of(folder, drafted=drafted), cases)
            observed.append(observe(labelled, "multilingual", "first"))
    return observed


def fit_ranking(tables: list[Observed]) -> np.ndarray:
    """A conditional logit, over the cases whose route made the shortlist."""
    by_width = defaultdict(list)
    for table in tables:
        found = table.right.any(axis=1)
        part = table.inputs[found], table.right[found], table.weights[found]
        by_width[table.right.shape[1]].append(part)
    groups = [list(map(np.concatenate, zip(*parts, strict=True))) for parts in by_width.values()]
    total, penalty = sum(weights.sum() for *_, weights in groups), 2e-6

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = penalty * coefficients @ coefficients, 2 * penalty * coefficients
        for inputs, right, weights in groups:
            shares = softmax(inputs @ coefficients)
            value -= weights @ np.log(shares[right] + 1e-12) / total
            gradient += np.tensordot((shares - right) * weights[:, None], inputs, 2) / total
        return value, gradient

    return minimize(loss, np.zeros(tables[0].inputs.shape[2]), jac=True, method="L-BFGS-B").x


def fit_confidence(tables: list[Observed], ranking: np.ndarray) -> np.ndarray:
    rows, outcomes = [], []
    for table in tables:
        shares = softmax(table.inputs @ ranking)
        order, share = (-shares).argsort(), shares.max(axis=1)
        rows += list(
            fusion.confidence_inputs(table.evidence, table.inputs, order, share, table.routes)
        )
        outcomes += list(table.right[np.arange(len(order)), order[:, 0]])
    weights = np.concatenate([table.weights for table in tables])
    model = LogisticRegression(C=30, solver="newton-cholesky", fit_intercept=False)
    return model.fit(rows, outcomes, sample_weight=weights).coef_[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--without", choices=SETS)
    parser.add_argument("--only", choices=ENCODERS)
    arguments = parser.parse_args()
    sets = [name for name in SETS if name != arguments.without]
    prior = json.loads(fusion.PRIOR_FILE.read_bytes())
    for name in [arguments.only] if arguments.only else ENCODERS:
        tables = [t for one in sets for t in observe_set(arguments.data, one, name)]
        tables += observe_first_tables() if name == "taught" else []
        ranking = fit_ranking(tables)
        fitted = {"ranking": ranking, "confidence": fit_confidence(tables, ranking)}
        prior[name] = {part: values.round(3).tolist() for part, values in fitted.items()}
    fusion.PRIOR_FILE.write_text(json.dumps(prior, indent=1) + "\n")


if __name__ == "__main__":
    main()
