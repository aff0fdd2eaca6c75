"""A table's bytes and their hash. Every start reads these, so nothing here parses them."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.system.files import (
    MAX_BYTES,
    SourceFile,
    absolute,
    find_files,
    read_file,
    reading,
    too_large,
)

TABLE_SUFFIXES = (".yaml", ".yml")
DICT_NAME = "<dict>"


@dataclass(frozen=True, slots=True)
class TableSource:
    name: str
    files: tuple[SourceFile, ...]
    """For a dict, one file that holds it as JSON."""
    digest: str
    """A hash of the files' bytes and of their names within the table."""
    base: Path

    @property
    def is_dict(self) -> bool:
        return self.name == DICT_NAME


def read_source(source: str | os.PathLike[str] | Mapping[str, Any]) -> TableSource:
    try:
        return _read_dict(source) if isinstance(source, Mapping) else _read_path(Path(source))
    except RoutekitError as fault:
        raise TableError([fault]) from None


def _read_path(path: Path) -> TableSource:
    where = Location(str(path))
    with reading(path):
        if not path.exists():
            fix = "name one with --table, or write a starter table with `routekit init`"
            raise RoutekitError("there is no route table here", fix, where)
    files = []
    size = 0
    digest = hashlib.sha256()
    for member in find_files(path, TABLE_SUFFIXES):
        file = read_file(member)
        size += len(file.data)
        if size > MAX_BYTES:
            raise too_large(where)
        digest.update(b"%s\0%d\0" % (os.fsencode(member.relative_to(path)), len(file.data)))
        digest.update(file.data)
        files.append(file)
    if not files:
        fix = "add one, or write a starter table with `routekit init`"
        raise RoutekitError("the folder has no .yaml or .yml file", fix, where)
    return TableSource(str(path), tuple(files), digest.hexdigest(), absolute(path).parent)


def _read_dict(table: Mapping[str, Any]) -> TableSource:
    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_dict)
    try:
        data = encoder.encode(table).encode()
    except (TypeError, ValueError, RecursionError) as error:
        fix = "use only dicts, lists, text, finite numbers and booleans"
        raise RoutekitError(f"not plain data ({error})", fix, Location(DICT_NAME)) from None
    if len(data) > MAX_BYTES:
        raise too_large(Location(DICT_NAME))
    digest = hashlib.sha256(data).hexdigest()
    return TableSource(DICT_NAME, (SourceFile(DICT_NAME, data),), digest, Path.cwd())


def _as_dict(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a {type(value).__name__}")
