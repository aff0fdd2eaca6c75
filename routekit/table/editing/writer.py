"""Edits to a table's files that keep their comments, order and line ends."""

import codecs
import copy
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from routekit.core.errors import Location, RoutekitError
from routekit.system.files import SourceFile, read_file, write_atomically
from routekit.table.editing.diff import unified_diff
from routekit.table.editing.patch import patch, same
from routekit.table.reader import parse_table
from routekit.table.schema import load_schema
from routekit.table.source import read_source
from routekit.table.syntax.nodes import Node, from_json, parse_yaml
from routekit.table.syntax.values import to_value


@dataclass(frozen=True)
class Changes:
    """The text of each file that changes, before and after."""

    before: Mapping[Path, str]
    texts: Mapping[Path, str]

    @classmethod
    def between(cls, before: Iterable[SourceFile], after: Iterable[SourceFile]) -> Self:
        pairs = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
        return cls(
            {Path(old.name): old.data.decode() for old, _ in pairs},
            {Path(new.name): new.data.decode() for _, new in pairs},
        )

    def diff(self) -> str:
        lines = (
            line
            for path, text in self.texts.items()
            for line in unified_diff(_lines(self.before[path]), _lines(text), path.as_posix())
        )
        unended = "\n\\ No newline at end of file\n"
        return "".join(line if line.endswith("\n") else line + unended for line in lines)

    def write(self) -> None:
        for path, text in self.before.items():
            exists = os.path.lexists(path)
            if exists and not os.access(path, os.W_OK):  # Renaming over it would succeed.
                raise RoutekitError("the file is read-only", "allow writing", Location(str(path)))
            if (read_file(path).data if exists else b"") != text.encode():
                cause = "the file changed after it was read, so nothing was written"
                raise RoutekitError(cause, "run the command again", Location(str(path)))
        for path, text in self.texts.items():
            write_atomically(path, text)


class TableEditor:
    """Gathers edits to a valid table. Only `changes().write()` touches its files."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._source = read_source(path)
        parse_table(self._source)
        self._drafts = [Draft(file) for file in self._source.files]
        self._routes = {
            route["id"]: route for draft in self._drafts for route in draft.new.get("routes", ())
        }

    def set_setting(self, name: str, value: Any) -> None:
        """`name` is dotted, as in `weights.dense`."""
        section = self._holder("settings").setdefault("settings", {})
        *parents, last = name.split(".")
        for parent in parents:
            section = section.setdefault(parent, {})
        section[last] = value

    def append_out_of_scope(self, texts: Iterable[str]) -> None:
        _extend(self._holder("out_of_scope"), "out_of_scope", texts)

    def append_items(self, route_id: str, field: str, items: Iterable[Any]) -> None:
        _extend(self._routes[route_id], field, items)

    def remove_item(self, route_id: str, field: str, item: Any) -> None:
        route = self._routes[route_id]
        route[field].remove(item)
        if not route[field]:
            del route[field]

    def remove_keyword(self, route_id: str, text: str) -> None:
        for item in list(self._routes[route_id]["keywords"]):
            if text == (item if isinstance(item, str) else item["text"]):
                self.remove_item(route_id, "keywords", item)

    def changes(self) -> Changes:
        """The new texts, read back and checked. Raises if they would not be a valid table."""
        files = [draft.render() for draft in self._drafts]
        changes = Changes.between(self._source.files, files)
        if changes.texts:
            parse_table(replace(self._source, files=tuple(files)))
        return changes

    def _holder(self, section: str) -> dict[str, Any]:
        """The file that has `section`, or else the one with the settings, or else the first."""
        return max(self._drafts, key=lambda draft: (draft.has(section), draft.has("settings"))).new


class Draft:
    """One file of a table. Edit `new`, and `render` gives the file that holds it."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.root = parse_yaml(file.text(), file.name, [])
        self.old = _value(self.root)
        self.new = copy.deepcopy(self.old)

    def has(self, section: str) -> bool:
        return section in self.new or bool(self.root and self.root.child(section))

    def render(self) -> SourceFile:
        if same(self.old, self.new):
            return self.file
        where = Location(self.file.name)
        wanted = _value(from_json(self.new, where))
        text = patch(self.file.text(), self.root, self.old, wanted)
        try:
            kept = same(_value(parse_yaml(text, self.file.name, [])), wanted)
        except RoutekitError:
            kept = False
        if not kept:
            cause = "the edit would not read back as intended, so nothing was written"
            fix = "write out any anchor (&) or alias (*) that it touches, or edit the file yourself"
            raise RoutekitError(cause, fix, where)
        mark = codecs.BOM_UTF8 if self.file.data.startswith(codecs.BOM_UTF8) else b""
        return SourceFile(self.file.name, mark + text.replace("\n", self.file.line_end).encode())


def _value(root: Node | None) -> dict[str, Any]:
    return to_value(root, load_schema()) if root else {}


def _extend(holder: dict[str, Any], field: str, items: Iterable[Any]) -> None:
    if added := list(items):
        holder.setdefault(field, []).extend(added)


def _lines(text: str) -> Sequence[str]:
    """Unlike `splitlines`, this breaks only where `patch` and `git apply` do."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)
