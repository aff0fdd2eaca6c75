"""A table with its rules, from the cache when its files have not changed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from routekit.core.errors import RoutekitError, TableError
from routekit.core.table import Table
from routekit.matching.encoder.choice import EncoderChoice, choose_encoder
from routekit.matching.rules import Rules, compile_rules
from routekit.table.build import build_table
from routekit.table.cache import Cache, cache_key, compiler_version
from routekit.table.source import TableSource, read_source

if TYPE_CHECKING:
    from routekit.table.source_map import SourceMap

Source = str | os.PathLike[str] | Mapping[str, Any] | TableSource


@dataclass(frozen=True)
class CompiledTable:
    source: TableSource
    table: Table
    rules: Rules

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
    source = given if isinstance(given, TableSource) else read_source(given)
    cache, name = Cache("compiled"), cache_key(compiler_version(), source.digest) + ".json.z"
    if stored := cache.load_json(name):
        table = build_table(stored["document"], source.base)
    else:
        from routekit.table.reader import parse_table

        document, _ = parse_table(source)
        table = build_table(document, source.base)
        stored = {"document": document, "rules": compile_rules(table)}
        cache.store_json(name, stored)
    return CompiledTable(source, table, Rules(table, stored["rules"]))
