"""A table's bytes and their hash. Every start reads these, so nothing here parses them."""

import hashlib
import io
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.table.limits import MAX_BYTES, too_large

TABLE_SUFFIXES = (".yaml", ".yml")
DICT_NAME = "<dict>"


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str
    """As the user would type it."""
    data: bytes

    def text(self) -> str:
        return decode(self.data, Location(self.name, 1))

    @property
    def line_end(self) -> str:
        """That of the first line, which whatever is written to the file follows."""
        found = re.search(rb"\r\n?|\n", self.data)
        return found[0].decode() if found else "\n"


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


def find_files(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """`path` itself if it is a file, or the files below it with those suffixes, unless hidden."""
    with reading(path):
        return sorted(_walk(path, suffixes, set())) if path.is_dir() else [path]


def read_file(path: Path) -> SourceFile:
    with reading(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    _check_size(len(data), str(path))
    return SourceFile(str(path), data)


def decode(data: bytes, start: Location) -> str:
    """Every kind of line end becomes a line feed."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = (start.line or 1) + error.object.count(b"\n", 0, error.start)
        raise RoutekitError(
            "the text is not UTF-8", "save the file as UTF-8", Location(start.file, line)
        ) from None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns the system's refusal to read `path` into a fault."""
    try:
        yield
    except OSError as error:
        where = Location(str(error.filename or path))
        raise RoutekitError(f"cannot be read ({error.strerror})", "check the path", where) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Makes the folder of `path`, and turns the system's refusal to write there into a fault."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        cause = f"cannot be written ({error.strerror})"
        raise RoutekitError(cause, "check the path", Location(str(path))) from None


def _walk(folder: Path, suffixes: tuple[str, ...], seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            if path.resolve() not in seen:
                yield from _walk(path, suffixes, seen)
        elif path.suffix.lower() in suffixes:
            yield path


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
        _check_size(size, str(path))
        digest.update(b"%s\0%d\0" % (os.fsencode(member.relative_to(path)), len(file.data)))
        digest.update(file.data)
        files.append(file)
    if not files:
        fix = "add one, or write a starter table with `routekit init`"
        raise RoutekitError("the folder has no .yaml or .yml file", fix, where)
    # Unlike `resolve`, this leaves a linked table in the folder where the user put the link.
    base = Path(os.path.normpath(path.absolute())).parent
    return TableSource(str(path), tuple(files), digest.hexdigest(), base)


def _read_dict(table: Mapping[str, Any]) -> TableSource:
    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_as_dict)
    try:
        data = encoder.encode(table).encode()
    except (TypeError, ValueError, RecursionError) as error:
        fix = "use only dicts, lists, text, finite numbers and booleans"
        raise RoutekitError(f"not plain data ({error})", fix, Location(DICT_NAME)) from None
    _check_size(len(data), DICT_NAME)
    digest = hashlib.sha256(data).hexdigest()
    return TableSource(DICT_NAME, (SourceFile(DICT_NAME, data),), digest, Path.cwd())


def _as_dict(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a {type(value).__name__}")


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise too_large(Location(name))
