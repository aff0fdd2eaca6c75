"""A table with its rules, from the cache when its files have not changed."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from routekit.core.errors import RoutekitError, TableError
from routekit.core.table import Table
from routekit.matching.encoder.choice import EncoderChoice, choose_encoder
from routekit.matching.rules import Rules, compile_rules
from routekit.table.build import build_table
from routekit.table.cache import Cache, cache_key, compiler_version
from routekit.table.files import reading
from routekit.table.source import TableSource, read_source

if TYPE_CHECKING:
    from routekit.table.source_map import SourceMap

Source = str | os.PathLike[str] | Mapping[str, Any] | TableSource
Fitted = Mapping[bool, Mapping[str, Any]]
"""Retrieval's arrays, by whether they are for the encoder."""

ARTEFACT_MARK = "routekit-compiled"


@dataclass(frozen=True)
class CompiledTable:
    source: TableSource
    table: Table
    rules: Rules
    fitted: Fitted = field(default_factory=dict)
    """Only an artefact brings these. Otherwise retrieval finds or fits them on first need."""

    @cached_property
    def source_map(self) -> "SourceMap":
        """Read again when asked for: routing itself needs no line numbers."""
        from routekit.table.reader import parse_table

        return parse_table(self.source)[1]

    def encoder(self) -> EncoderChoice | None:
        try:
            return choose_encoder(self.table.settings.encoder, self.table.base)
        except RoutekitError as fault:
            where = self.source_map.at("settings", "encoder")
            raise TableError([RoutekitError(fault.cause, fault.fix, where)]) from None


def compile_table(given: Source) -> CompiledTable:
    if isinstance(given, str | os.PathLike) and is_artefact(Path(given)):
        from routekit.routing.artefact import read_artefact

        return read_artefact(Path(given))
    source = given if isinstance(given, TableSource) else read_source(given)
    table, stored = compile_source(source)
    return CompiledTable(source, table, Rules(table, stored["rules"]))


def compile_source(source: TableSource) -> tuple[Table, dict[str, Any]]:
    """The table, and the plain `document` and `rules` that are stored of it."""
    cache, name = Cache("compiled"), cache_key(compiler_version(), source.digest) + ".json.z"
    if not (stored := cache.load_json(name)):
        from routekit.table.rereading import reread_table

        document = reread_table(source)
        # Rules have an entry of their own, which most edits leave as it is.
        phrases = json.dumps([[route["id"], route.get("keywords")] for route in document["routes"]])
        stored = {"document": document, "rules": cache_key(compiler_version(), phrases) + ".json.z"}
        cache.store_json(name, stored)
    table = build_table(stored["document"], source.base)
    if not (rules := cache.load_json(stored["rules"])):
        cache.store_json(stored["rules"], rules := compile_rules(table))
    return table, stored | {"rules": rules}


def is_artefact(path: Path) -> bool:
    """Whether `routekit compile` wrote it: a zip archive whose first member has our mark."""
    with reading(path):
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(64)
    return start.startswith(b"PK\3\4") and ARTEFACT_MARK.encode() in start
