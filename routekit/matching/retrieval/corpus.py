"""The texts that retrieval learns a table from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise, starmap
from pathlib import Path
from typing import Any, Literal, NamedTuple

from routekit.core.table import Route, Table
from routekit.language.normalise import normalise
from routekit.language.words import has_han

Role = Literal[
    "example",
    "name",
    "description",
    "summary",
    "keywords",
    "parameters",
    "counterexample",
    "out of scope",
    "background",
]

_WORD_BREAK = re.compile(r"[_\-/.:]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SENTENCE = re.compile(r"(?<=[。！？；\n])|(?<=[.!?] )")
_ABOUT_A_PARAMETER = 80
_ABOUT_ALL_PARAMETERS = 600
"""In characters. The encoder reads no further."""


class Document(NamedTuple):
    text: str
    role: Role
    route: int
    """The route's place in the table, or the number of routes for a text that belongs to none."""


@dataclass(frozen=True)
class Corpus:
    documents: list[Document]
    """Normalised, and route by route: examples first, counterexamples last. Then come the texts of
    no route, with the background last."""
    ids: list[str]
    spans: list[range]
    """Where each route's documents are, and then those of no route."""

    @property
    def routes(self) -> int:
        return len(self.ids)

    def of(self, route: int) -> list[Document]:
        return self.documents[self.spans[route].start : self.spans[route].stop]

    @property
    def background(self) -> list[int]:
        return [at for at in self.spans[-1] if self.documents[at].role == "background"]


def corpus_of(table: Table) -> Corpus:
    # What every route belongs to tells none of them apart.
    several = len({route.service for route in table.routes}) > 1
    texts = [_texts_of(route, route.service if several else None) for route in table.routes]
    texts.append([(text, "out of scope") for text in table.out_of_scope])
    # Everyday requests show what ordinary wording looks like, which a small table cannot.
    background = (Path(__file__).with_name("background.txt")).read_text("utf-8").splitlines()
    texts[-1] += [(text, "background") for text in background]
    documents = [
        Document(normalise(text), role, number)
        for number, own in enumerate(texts)
        for text, role in own
    ]
    spans = starmap(range, pairwise(accumulate(map(len, texts), initial=0)))
    return Corpus(documents, [route.id for route in table.routes], list(spans))


def id_as_words(route_id: str) -> str:
    return " ".join(_WORD_BREAK.sub(" ", route_id).split()) or route_id


def _texts_of(route: Route, service: str | None) -> list[tuple[str, Role]]:
    texts: list[tuple[str, Role]] = [(example, "example") for example in route.all_examples]
    name = id_as_words(route.id)
    if service and id_as_words(service).lower() not in name.lower():
        name = f"{id_as_words(service)} {name}"
    descriptions = _by_script(_SENTENCE.split(route.description))
    texts.append((name, "name"))
    texts += [(part, "description") for part in descriptions]
    # Read together, each says how to take the other.
    texts += [(f"{name}: {part}", "summary") for part in descriptions[-1:] if part != name]
    texts += [(part, "keywords") for part in _by_script([k.text for k in route.keywords])]
    # An intent's slots, such as a date, say less of it than its author's own words do.
    in_own_words = route.kind == "intent" and (route.examples or route.keywords)
    if route.properties and not in_own_words:
        parameters = "; ".join(starmap(_parameter, route.properties.items()))
        texts.append((f"{name}: {parameters}"[:_ABOUT_ALL_PARAMETERS], "parameters"))
    texts += [(text, "counterexample") for text in route.counterexamples]
    return texts


def _parameter(name: str, schema: Any) -> str:
    """The first sentence says what it is. The rest is about formats and defaults."""
    described = schema.get("description", "") if isinstance(schema, Mapping) else ""
    said = _SENTENCE.split(described.strip())[0].strip()[:_ABOUT_A_PARAMETER]
    return f"{id_as_words(name)}: {said}" if said else id_as_words(name)


def _by_script(parts: list[str]) -> list[str]:
    """The Chinese parts joined, and the others: one vector for both would match neither well."""
    joined = [" ".join(parts)]
    if has_han(joined[0]):
        joined = [" ".join(part for part in parts if has_han(part) == han) for han in (True, False)]
    return [text for text in joined if text.strip()]
