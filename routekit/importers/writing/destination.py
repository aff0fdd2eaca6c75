"""The file that an import writes to, and the table that the file is part of."""

import logging
import os
from collections import Counter
from contextlib import suppress
from pathlib import Path

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.importers.catalogue import Catalogue
from routekit.importers.conversion.document import (
    TEXT,
    checked,
    has,
    mapping_of,
    record,
    yaml_document,
)
from routekit.importers.conversion.names import one_line, unused
from routekit.importers.writing.merge import Merge, Outcome
from routekit.system.files import SourceFile, absolute, find_files, read_file
from routekit.table.editing.writer import Changes, Draft
from routekit.table.reader import Document, parse_table
from routekit.table.schema import load_schema
from routekit.table.source import TABLE_SUFFIXES, TableSource

logger = logging.getLogger(__name__)

_LEDGER = record(file=TEXT, server=TEXT, out_of_scope=TEXT, routes=mapping_of(TEXT))


class Destination:
    def __init__(self, output: Path, table: Path) -> None:
        if output.suffix.lower() not in TABLE_SUFFIXES or os.path.isdir(output):  # noqa: PTH112
            fix = "name a .yaml file, such as routes/tools.yaml"
            raise RoutekitError("this cannot be a table's file", fix, Location(str(output)))
        self._folder = _folder_of(output, table)
        self.base = self._folder and absolute(self._folder).parent
        self.table = self._folder or output
        exists = os.path.lexists(output)
        self._file = read_file(output) if exists else SourceFile(str(output), b"")
        _check(self._file)
        self._draft = Draft(self._file)
        self._document = self._draft.new
        self._others = _other_files(output, self._folder)
        self._ids, self._servers = _declared([self._file, *self._others])

    def name_for(self, catalogue: Catalogue) -> str:
        """The name that the source had here last time, or a free one. A server is known by its
        name. A file is known by its name or, once renamed, by most of its routes."""
        ledgers: dict[str, Document] = self._document.get("imported", {})
        taken = self._servers | ledgers.keys()
        if catalogue.name:
            imported_servers = {name for name in ledgers if "server" in ledgers[name]}
            return unused(one_line(catalogue.name), taken - imported_servers)
        names = {route["id"] for route in catalogue.routes}

        def likeness(name: str) -> float:
            known = ledgers[name].get("routes", {})
            same_file = ledgers[name]["file"] == catalogue.file
            return float(same_file) + len(names & known.keys()) / max(len(known), 1)

        earlier = [name for name in ledgers if "file" in ledgers[name]]
        if earlier and likeness(best := max(earlier, key=likeness)) >= 0.5:
            return best
        stem = catalogue.file.partition(".")[0] if ledgers else Path(self._file.name).stem
        return unused(one_line(stem), taken)

    def merge(self, sources: dict[str, Catalogue], *, prune: bool) -> list[Outcome]:
        taken = set(self._ids)
        uses = Counter(name for c in sources.values() for name in {r["id"] for r in c.routes})
        shared = {name for name, count in uses.items() if count > 1}
        risks = [rule for file in (self._file, *self._others) for rule in _risks(file)]
        outcomes = []
        for name, catalogue in sources.items():
            merge = Merge(self._document, name, catalogue, risks, prune=prune)
            outcomes.append(merge.run(taken, shared))
            if not catalogue.name:
                self._document["imported"][name]["file"] = catalogue.file
        return outcomes

    def changes(self) -> Changes:
        """The merged file. Raises the faults that it would add to the table, if there are any."""
        for key in ("servers", "routes", "out_of_scope", "imported"):  # The order of new sections.
            if key in self._document:
                self._document[key] = self._document.pop(key)
        merged = self._draft.render()
        if faults := self._faults(merged):
            earlier = {fault.cause for fault in self._faults(self._file)}
            if new := [fault for fault in faults if fault.cause not in earlier]:
                cause = "nothing was written, since the table would have these faults"
                raise TableError([RoutekitError(cause), *new])
        if not self._folder:
            self._warn_of_neighbours()
        return Changes.between([self._file], [merged])

    def _faults(self, own: SourceFile) -> list[RoutekitError]:
        try:
            parse_table(TableSource(own.name, (own, *self._others), "", Path()))
        except TableError as error:
            return error.faults
        return []

    def _warn_of_neighbours(self) -> None:
        output = Path(self._file.name)
        ids = {route["id"] for route in self._document.get("routes", ())}
        for path in output.parent.glob("*"):
            if path.suffix.lower() in TABLE_SUFFIXES and path.name != output.name:
                with suppress(RoutekitError):  # It need not be a table at all.
                    if shared := ids & _declared([read_file(path)])[0]:
                        logger.warning(
                            "%s also has `%s`: if the folder is one table, name it with --table",
                            path,
                            min(shared),
                        )


def _folder_of(output: Path, table: Path) -> Path | None:
    """The table's folder: the one that was named, or else one called `routes`, if it holds it."""
    if absolute(table) in absolute(output).parents:
        return table
    return next((folder for folder in output.parents if absolute(folder).name == "routes"), None)


def _other_files(output: Path, folder: Path | None) -> list[SourceFile]:
    paths = find_files(folder, TABLE_SUFFIXES) if folder and folder.is_dir() else []
    return [read_file(path) for path in paths if path.resolve() != output.resolve()]


def _check(file: SourceFile) -> None:
    try:
        place = yaml_document(file.text(), file.name)
        if not place.root.is_null and "imported" in checked(place, load_schema()):
            checked(place.below("imported"), mapping_of(_LEDGER))
    except RoutekitError as fault:
        cause = "it is there already, and is not a valid table's file"
        refusal = RoutekitError(cause, "mend it, or name another", Location(file.name))
        raise TableError([refusal, *getattr(fault, "faults", [fault])]) from None


def _risks(file: SourceFile) -> list[Document]:
    place = yaml_document(file.text(), file.name)
    schema = load_schema()["properties"]["risks"]
    return checked(place.below("risks"), schema) if has(place, "risks") else []


def _declared(files: list[SourceFile]) -> tuple[set[str], set[str]]:
    """The ids of the routes, and the names of the servers."""
    ids: set[str] = set()
    servers: set[str] = set()
    for file in files:
        root = yaml_document(file.text(), file.name).root
        if (routes := root.child("routes")) and isinstance(routes.value, list):
            ids.update(str(id_.value) for route in routes.value if (id_ := route.child("id")))
        if (named := root.child("servers")) and isinstance(named.value, dict):
            servers.update(named.value)
    return ids, servers
