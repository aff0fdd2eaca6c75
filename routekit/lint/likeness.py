"""How alike descriptions are, without comparing every pair of a large table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from sklearn.feature_extraction.text import TfidfVectorizer

from routekit.core.table import Route
from routekit.language.words import has_han
from routekit.lint.grouping import rounds_of_groups
from routekit.lint.prose import content_words
from routekit.lint.readability import unreadable
from routekit.lint.subject import Subject
from routekit.matching.arrays import Floats, Integers, largest, unit
from routekit.matching.retrieval.corpus import corpus_of
from routekit.matching.retrieval.dense import sentence_vectors

_NEIGHBOURS = 11
_ROWS_AT_ONCE = 256
_NEARLY_AS_CLOSE = 0.05
_SMALL_CLUSTER = 8
_WORDS_BONUS = 0.3


class Neighbour(NamedTuple):
    number: int
    """Its place among the routes compared."""
    score: float
    words: float
    embedding: float | None


def neighbours(subject: Subject, routes: list[Route]) -> list[list[Neighbour]]:
    """For each route, those whose descriptions are most like its own, closest first."""
    terms = _term_weights(routes)
    points = (
        _points(subject, routes) if subject.encoder else np.zeros((2, len(routes), 1), np.float32)
    )
    rounds = []
    for groups in rounds_of_groups(terms, points.sum(axis=0)):
        found = np.concatenate([_nearest(group, terms, points) for group in groups])
        rounds.append(found[np.concatenate(groups).argsort()])
    return [_closest(own.tolist()) for own in np.concatenate(rounds, axis=1)]


def _nearest(group: Integers, terms: Any, points: Floats) -> Floats:
    """For each route of the group, a row for each of its neighbours there, as in `Neighbour`."""
    terms, points, count = terms[group], points[:, group], min(_NEIGHBOURS, len(group) - 1)
    by_term, found = terms.T.tocsr(), []
    for rows, cosines in _cosines(points):
        words = (terms[rows] @ by_term).toarray()
        blended = cosines + _WORDS_BONUS * words * (1 - cosines) if points.shape[2] > 1 else 0
        scores = np.maximum(blended, words).round(3)
        np.fill_diagonal(scores[:, rows], -np.inf)
        # Ties go to the earliest route, so that all copies of one text gather around it.
        near = np.array([len(group) - 1 - largest(line[::-1], count) for line in scores])
        figures = [np.take_along_axis(each, near, axis=1) for each in (scores, words, cosines)]
        found.append(np.stack([group[near], *figures], axis=-1).round(3))
    return np.concatenate(found)


def _closest(rows: list[list[float]]) -> list[Neighbour]:
    distinct = sorted({row[0]: row for row in rows}.values(), key=lambda row: (-row[1], row[0]))
    return [
        Neighbour(int(number), score, words, cosine or None)
        for number, score, words, cosine in distinct[:_NEIGHBOURS]
    ]


def clusters(matches: dict[int, list[Neighbour]]) -> list[list[int]]:
    """Each route is with its closest match. One that is nearly as close joins it too, but only
    in a small cluster, since chains of such matches would run through a whole catalogue."""
    sets = DisjointSet(matches)
    for own, found in matches.items():
        sets.merge(own, found[0].number)
    further = [
        (-n.score, own, n.number)
        for own, found in matches.items()
        for n in found[1:]
        if n.score >= found[0].score - _NEARLY_AS_CLOSE
    ]
    for _, one, other in sorted(further):
        if sets.subset_size(one) + sets.subset_size(other) <= _SMALL_CLUSTER:
            sets.merge(one, other)
    return [sorted(members) for members in sets.subsets()]


def _term_weights(routes: list[Route]) -> Any:
    # A text of stop words alone is its own term, which also keeps the vocabulary from being empty.
    texts = [list(content_words(route.description)) or [route.description] for route in routes]
    return TfidfVectorizer(analyzer=list, dtype=np.float32).fit_transform(texts)


def _cosines(points: Floats) -> Iterator[tuple[slice, Floats]]:
    """For each block of routes, against all: the mean over the scripts that both routes have, or
    across scripts if they have none."""
    other, chinese = points
    has_other, has_chinese = np.vecdot(points, points) > 0
    either = np.where(has_other[:, None], other, chinese)
    chinese_columns = chinese[has_chinese].T
    for start in range(0, len(either), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        cosines = either[rows] @ either.T
        both_chinese = np.ix_(has_chinese[rows], has_chinese)
        both_other = np.outer(has_other[rows], has_other)[both_chinese]
        in_chinese = chinese[rows][has_chinese[rows]] @ chinese_columns
        mean = (cosines[both_chinese] + in_chinese) / 2
        cosines[both_chinese] = np.where(both_other, mean, in_chinese)
        yield rows, cosines


def _points(subject: Subject, routes: list[Route]) -> Floats:
    """The router's own vectors for the descriptions: of their other parts, then of their Chinese
    ones. A part that is absent, or that the encoder cannot read, gives zero."""
    documents = corpus_of(subject.table).documents
    rows = {route.id: row for row, route in enumerate(routes)}
    background = [document.text for document in documents if document.role == "background"]
    parts = [
        (rows[name], document.text)
        for document in documents
        if document.role == "description"
        and (name := subject.table.routes[document.route].id) in rows
        and not unreadable(subject, document.text)
    ]
    vectors = subject.vectors([(t, False) for t in background] + [(t, True) for _, t in parts])
    everyday = unit(vectors[: len(background), 0]).mean(axis=0)
    sentences = sentence_vectors(vectors[len(background) :], everyday)
    points = np.zeros((2, len(routes), len(everyday)), np.float32)
    for (row, text), sentence in zip(parts, sentences, strict=True):
        points[int(has_han(text)), row] = sentence
    return points
