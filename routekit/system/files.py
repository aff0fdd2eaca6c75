"""Finding, reading and writing users' files. What the system refuses becomes a fault."""

import errno
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TextIO

from routekit.core.errors import Location, RoutekitError

MAX_BYTES = 64 * 2**20
"""For one file, and for all the files of a table together."""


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


def absolute(path: Path) -> Path:
    """Unlike `resolve`, this leaves a link where the user put it."""
    return Path(os.path.normpath(path.absolute()))


def find_files(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """`path` itself if it is a file, or the files below it with those suffixes, unless hidden."""
    with reading(path):
        return sorted(_walk(path, suffixes, set())) if path.is_dir() else [path]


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


def read_file(path: Path) -> SourceFile:
    with reading(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large(Location(str(path)))
    return SourceFile(str(path), data)


def too_large(where: Location) -> RoutekitError:
    cause = f"larger than the limit of {MAX_BYTES // 2**20} MB"
    return RoutekitError(cause, "check the path, or split it", where)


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
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        fix = "make room on the disk" if full else "check the path"
        raise RoutekitError(cause, fix, Location(str(path))) from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """Readers see the old file or the new one. A link is followed, and permissions are kept."""
    with _draft_of(path) as draft, draft.open("xb") as file:
        if path.exists():
            shutil.copymode(path, draft)
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


def append_whole(path: Path, data: bytes) -> None:
    """Adds all of `data` or, as on a full disk, none of it."""
    with writing(path), path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
        except OSError:
            file.truncate(size)
            raise


@contextmanager
def private_file(path: Path, replace: bool) -> Iterator[TextIO]:
    """A file for real traffic, which only its owner can read. It appears once it is whole."""
    if path.exists() and not replace:
        raise RoutekitError("the file exists", "name another, or give --force", Location(str(path)))
    private = partial(os.open, mode=0o600)
    pipe_or_device = path.exists() and not path.is_file()
    with (
        writing(path),
        nullcontext(path) if pipe_or_device else _draft_of(path) as draft,
        open(draft, "w", encoding="utf-8", opener=private) as file,
    ):
        yield file


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """Where to write what takes the place of `path`, unless the writing fails."""
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    with writing(path):
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
