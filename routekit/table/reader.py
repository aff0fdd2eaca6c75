"""Reads a table's files into one validated document, reporting all of their faults at once."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from typing import Any

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.core.table import Table
from routekit.system.files import SourceFile
from routekit.table.build import build_table
from routekit.table.checking.checks import cross_check, unknown_routes
from routekit.table.checking.handler_checks import handler_faults
from routekit.table.checking.risks import apply_risks, risk_faults
from routekit.table.checking.validation import violations
from routekit.table.limits import MAX_FAULTS, MAX_ROUTES, too_many_faults, too_many_routes
from routekit.table.schema import load_schema
from routekit.table.source import TableSource, read_source
from routekit.table.syntax.as_meant import read_as_meant
from routekit.table.syntax.nodes import Step, from_json, parse_yaml
from routekit.table.syntax.source_map import Place, SourceMap
from routekit.table.syntax.values import to_value

_NAMED_SECTIONS = {"groups": "group", "plans": "plan", "servers": "server"}

Document = dict[str, Any]
Part = tuple[Document, Place]
"""What one file holds."""
PartReader = Callable[[SourceFile, list[RoutekitError]], Part | None]


def load_table(source: str | os.PathLike[str] | Mapping[str, Any]) -> tuple[Table, SourceMap]:
    files = read_source(source)
    document, places = parse_table(files)
    return build_table(document, files.base), places


def read_part(file: SourceFile, faults: list[RoutekitError]) -> Part | None:
    """None for an empty file."""
    root = parse_yaml(file.text(), file.name, faults)
    return _valid_part(Place(file.name, root), faults) if root else None


def parse_table(source: TableSource, read: PartReader = read_part) -> tuple[Document, SourceMap]:
    """The document is plain JSON: the files merged, routes sorted by id, and a `fingerprint`."""
    faults: list[RoutekitError] = []
    parts = []
    whole = True
    for file in source.files:
        try:
            if part := (_read_dict if source.is_dict else read)(file, faults):
                parts.append(part)
        except RoutekitError as fault:
            faults.append(fault)
            whole = False
    places = SourceMap(source.files[0].name)
    document = _merge(parts, places, faults)
    if not faults:
        faults += _set_risks(parts, document)
    faults += cross_check(document, places)
    if whole:  # Otherwise the route may well be in the file that could not be read.
        faults += unknown_routes(document, places)
    if not faults and not document["routes"]:
        fix = "list at least one under `routes:`, or write a starter table with `routekit init`"
        faults.append(RoutekitError("the table has no routes", fix, Location(source.name)))
    if len(document["routes"]) > MAX_ROUTES:
        faults.append(too_many_routes(Location(source.name)))
    if faults := faults or list(handler_faults(build_table(document, source.base), places)):
        raise TableError(sorted(faults, key=_position))
    content = json.dumps(document, sort_keys=True).encode()
    return document | {"fingerprint": hashlib.sha256(content).hexdigest()}, places


def _set_risks(parts: list[Part], document: Document) -> list[RoutekitError]:
    rules = [
        (rule, place.below("risks", index))
        for part, place in parts
        for index, rule in enumerate(part.get("risks", ()))
    ]
    apply_risks([rule for rule, _ in rules], document["routes"])
    return [fault for rule in rules for fault in risk_faults(*rule, document["routes"])]


def _position(fault: RoutekitError) -> tuple[str, int]:
    return (fault.location.file, fault.location.line or 0) if fault.location else ("", 0)


def _read_dict(file: SourceFile, faults: list[RoutekitError]) -> Part:
    root = from_json(json.loads(file.data), Location(file.name))
    return _valid_part(Place(file.name, root), faults)


def _valid_part(place: Place, faults: list[RoutekitError]) -> Part:
    """One file's content without its faulty fields, so that the rest can still be checked."""
    if type(place.root.value) is list:
        fix = "put `routes:` above the list, or move the file out of the table"
        raise RoutekitError("the top level is a list, not a mapping", fix, place.locate())
    if (routes := place.root.child("routes")) and len(routes.value) > MAX_ROUTES:
        raise too_many_routes(place.locate("routes"))
    read_as_meant(place.root)
    schema = load_schema()
    part = to_value(place.root, schema)
    found = violations(part, schema)
    for path, cause, fix in found:
        faults.append(RoutekitError(cause, fix, place.locate(*path)))
        _discard(part, path)
    if len(found) == MAX_FAULTS:
        raise too_many_faults(place.locate(*found[-1].path))
    return part if isinstance(part, dict) else {}, place


def _discard(part: Any, path: tuple[Step, ...]) -> None:
    """Removes the route's field, the setting or the section that `path` leads into."""
    if len(path) > 2 and path[0] == "routes":
        part["routes"][path[1]].pop(path[2], None)
    elif len(path) > 1 and path[0] != "routes":
        if isinstance(section := part[path[0]], dict):
            section.pop(path[1], None)
    elif len(path) == 1:
        part.pop(path[0], None)


def _merge(parts: list[Part], places: SourceMap, faults: list[RoutekitError]) -> Document:
    def claim(path: tuple[Step, ...], place: Place, what: str, fix: str) -> bool:
        first = places.places.setdefault(path, place)
        if first is not place:
            cause = f"repeated {what} (first at {first.locate()})"
            faults.append(RoutekitError(cause, fix, place.locate()))
        return first is place

    document: Document = {"settings": {}, "routes": []}
    document |= {section: {} for section in _NAMED_SECTIONS}
    for part, place in parts:
        if "settings" in part:
            claim(("settings",), place.below("settings"), "`settings`", "keep them in one file")
            document["settings"] |= part["settings"]
        for section, what in _NAMED_SECTIONS.items():
            for name, value in part.get(section, {}).items():
                claim((section, name), place.below(section, name), f"{what} `{name}`", "remove one")
                document[section][name] = value
        for index, route in enumerate(part.get("routes", ())):
            if isinstance(route, dict) and (name := route.get("id")):
                here = place.below("routes", index)
                if claim(("routes", name), here, f"id `{name}`", "rename one, or merge the two"):
                    document["routes"].append(dict(route))  # `risks` may change it.
    document["routes"].sort(key=lambda route: route["id"])
    document["out_of_scope"] = _out_of_scope(parts, places)
    return document


def _out_of_scope(parts: list[Part], places: SourceMap) -> list[str]:
    merged: list[str] = []
    lists = [(part["out_of_scope"], place) for part, place in parts if "out_of_scope" in part]
    # Ordered by content, so that renaming a file changes nothing.
    for texts, place in sorted(lists, key=lambda pair: str(pair[0])):
        places.places.setdefault(("out_of_scope",), place.below("out_of_scope"))
        for index, text in enumerate(texts):
            places.places["out_of_scope", len(merged)] = place.below("out_of_scope", index)
            merged.append(text)
    return merged
