"""A table with its rules, from the cache when its files have not changed."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.core.table import Table
from routekit.matching.encoder.choice import EncoderChoice, choose_encoder
from routekit.matching.rules import Rules, compile_rules
from routekit.routing.compiling.artefact import (
    Fitted,
    check_destination,
    is_artefact,
    mark_of,
    read_artefact,
    write_artefact,
)
from routekit.system.cache import Cache, cache_key, compiler_version
from routekit.system.files import SourceFile
from routekit.table.build import build_table
from routekit.table.source import TableSource, read_source

if TYPE_CHECKING:
    from routekit.table.syntax.source_map import SourceMap

Source = str | os.PathLike[str] | Mapping[str, Any] | TableSource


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
        return _load_compiled(Path(given))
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


def save_compiled(compiled: CompiledTable, path: Path) -> None:
    from routekit.matching.retrieval.fitted import fitted_arrays

    check_destination(path)
    source, encoder = compiled.source, compiled.encoder()
    content = compile_source(source)[1] | {
        "files": [[file.name, file.text()] for file in source.files],  # For line numbers.
        "digest": source.digest,
        "encoder": mark_of(encoder),
    }
    # Lexical arrays too: a replica that cannot get its encoder goes on with those.
    choices = {bool(encoder): encoder, False: None}
    fitted = {dense: fitted_arrays(compiled.table, choice) for dense, choice in choices.items()}
    write_artefact(path, content, fitted)


def _load_compiled(path: Path) -> CompiledTable:
    content, fitted = read_artefact(path)
    base = Path(os.path.normpath(path.absolute())).parent
    files = tuple(SourceFile(name, text.encode()) for name, text in content["files"])
    table = build_table(content["document"], base)
    source = TableSource(str(path), files, content["digest"], base)
    compiled = CompiledTable(source, table, Rules(table, content["rules"]), fitted)
    if mark_of(compiled.encoder()) != content["encoder"]:
        cause = f"the encoder `{table.settings.encoder}` is not the one it was compiled with"
        fix = "put that model beside it, or compile again"
        raise RoutekitError(cause, fix, Location(str(path)))
    return compiled
