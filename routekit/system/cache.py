"""Files that can be rebuilt: named by content, written atomically, and bounded in size."""

import hashlib
import json
import logging
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

logger = logging.getLogger(__name__)

MAX_BYTES = 2**30
MAX_FILES = 256
COMPILING_FOLDERS = ("core", "system", "language", "table", "matching", "routing/compiling")

Value = TypeVar("Value")


def cache_folder() -> Path:
    if home := os.environ.get("ROUTEKIT_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("routekit", appauthor=False)


def cache_key(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()[:32]


@cache
def compiler_version() -> str:
    """A hash of the code and data that compile a table, so that no upgrade reads a stale cache."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for layer in COMPILING_FOLDERS:
        for path in sorted((package / layer).rglob("*")):
            if path.suffix in (".py", ".json", ".txt"):
                digest.update(path.read_bytes())
    return digest.hexdigest()


class Cache:
    """One folder. A fault in it never fails the caller, who can always compute the value again."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder() / name

    def names(self, prefix: str) -> list[str]:
        return sorted(path.name for path in self._folder.glob(f"{prefix}*"))

    def load(
        self, name: str, read: Callable[[Path], Value], *, counts_as_use: bool = True
    ) -> Value | None:
        path = self._folder / name
        try:
            value = read(path)
        except Exception:  # Absent or damaged; a damaged archive fails in many ways.
            return None
        if counts_as_use:
            with suppress(OSError):
                os.utime(path)
        return value

    def store(self, name: str, write: Callable[[BinaryIO], object]) -> None:
        partial = self._folder / f".{os.urandom(8).hex()}"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with partial.open("wb") as file:
                write(file)
            partial.replace(self._folder / name)
        except OSError as error:
            _report_once(self._folder.parent, error.strerror)
            with suppress(OSError):
                partial.unlink()
        self._evict()

    def load_json(self, name: str) -> Any:
        return self.load(name, lambda path: json.loads(zlib.decompress(path.read_bytes())))

    def store_json(self, name: str, value: Any) -> None:
        # zlib is for its checksum: compressing would slow every edit of a large table.
        data = json.dumps(value, ensure_ascii=False).encode(errors="surrogatepass")
        self.store(name, lambda file: file.write(zlib.compress(data, level=0)))

    def _evict(self) -> None:
        """Removes the least recently used files past the limits, but never the two newest."""
        with suppress(OSError):  # Another process may be evicting too.
            files = [(entry.stat(), entry) for entry in self._folder.iterdir()]
            files.sort(key=lambda file: -file[0].st_mtime_ns)
            size = 0
            for number, (stat, path) in enumerate(files):
                size += stat.st_size
                if number >= MAX_FILES or (number >= 2 and size > MAX_BYTES):
                    path.unlink()


@cache
def _report_once(folder: Path, cause: str | None) -> None:
    logger.warning("cannot write to %s (%s), so each start compiles again", folder, cause)
