"""Puts a request's texts to retrieval, and none of them twice."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from time import perf_counter

from routekit.language.passages import passages
from routekit.routing.proposing.proposal import Inquiry
from routekit.routing.proposing.retrieval import Retrieval, Retrieved


def rank_passages(retrieval: Retrieval, inquiries: Iterable[Inquiry]) -> None:
    """Gives each request its `retrieved`."""
    for _, alike in groupby(inquiries, lambda inquiry: inquiry.request.scope):
        started, group = perf_counter(), list(alike)
        cut = [passages(one.reading, one.keywords) for one in group]
        texts = [(one, each.text) for one, own in zip(group, cut, strict=True) for each in own]
        found = iter(rank_texts(retrieval, texts))
        each_ms = 1000 * (perf_counter() - started) / len(group)
        for one, own in zip(group, cut, strict=True):
            one.retrieved = [next(found).of(passage) for passage in own]
            one.timings_ms["retrieval"] = one.timings_ms.get("retrieval", 0) + each_ms


def rank_texts(retrieval: Retrieval, texts: Sequence[tuple[Inquiry, str]]) -> list[Retrieved]:
    """Each text is kept in its request's `ranked`. The requests have one scope."""
    known = [_known(inquiry, text) for inquiry, text in texts]
    lacking = [each for each, found in zip(texts, known, strict=True) if not found]
    searches = [(text, inquiry.named) for inquiry, text in lacking]
    new = retrieval.retrieve_many(searches, texts[0][0].request.scope) if searches else []
    for (inquiry, text), retrieved in zip(lacking, new, strict=True):
        inquiry.ranked[text] = retrieved
    rest = iter(new)
    return [found or next(rest) for found in known]


def _known(inquiry: Inquiry, text: str) -> Retrieved | None:
    """Another part of the request may have had it ranked with other keywords in mind."""
    found = inquiry.ranked.get(text)
    return found if found and inquiry.named <= found.ranking.logits.keys() else None
