"""The changes that advice can try on a table in memory, and make in its files."""

from dataclasses import dataclass, replace

from routekit.matching.rules import Rules, compile_rules
from routekit.routing.compiling.compiled import CompiledTable
from routekit.table.editing.writer import TableEditor


@dataclass(frozen=True, slots=True)
class RemoveKeyword:
    route: str
    keyword: str

    def __str__(self) -> str:
        return f"remove the keyword `{self.keyword}` from {self.route}"

    def applied(self, compiled: CompiledTable) -> CompiledTable:
        routes = tuple(
            replace(route, keywords=tuple(k for k in route.keywords if k.text != self.keyword))
            if route.id == self.route
            else route
            for route in compiled.table.routes
        )
        table = replace(compiled.table, routes=routes, fingerprint="")
        return CompiledTable(compiled.source, table, Rules(table, compile_rules(table)))

    def write(self, editor: TableEditor) -> None:
        editor.remove_keyword(self.route, self.keyword)


@dataclass(frozen=True, slots=True)
class SetThreshold:
    confidence: float

    def __str__(self) -> str:
        return f"set `confidence` to {self.confidence:g}"

    def applied(self, compiled: CompiledTable) -> CompiledTable:
        settings = replace(compiled.table.settings, confidence=self.confidence)
        return replace(compiled, table=replace(compiled.table, settings=settings))

    def write(self, editor: TableEditor) -> None:
        editor.set_setting("confidence", self.confidence)


Edit = RemoveKeyword | SetThreshold
