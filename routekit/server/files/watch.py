"""A value that is made again when its files change, and kept when they are broken."""

import gc
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from routekit.core.errors import RoutekitError
from routekit.system.files import find_files
from routekit.table.source import TABLE_SUFFIXES

logger = logging.getLogger(__name__)

Value = TypeVar("Value")

_POLL_SECONDS = 0.25


class Watched(Generic[Value]):
    """Polled, since change events miss network mounts and a link that is swapped for another."""

    def __init__(
        self,
        name: str,
        state: Callable[[], object],
        load: Callable[[], Value],
        retire: Callable[[Value], object] = lambda _: None,
    ) -> None:
        self.name = name
        self._state, self._load, self._retire = state, load, retire
        self._tried = state()
        self.value = load()
        self.faults: list[str] = []
        """Why the files as they are now could not be loaded."""
        self.reloads = 0

    def watch(self, stop: threading.Event) -> None:
        previous = self._tried
        while not stop.wait(_POLL_SECONDS):
            state = self._state()
            # Seen twice, because half of a file that is being written can be valid too.
            if state == previous and state != self._tried:
                self._tried = state
                self._reload()
                gc.collect()  # An old table is large, but too few objects to bring this about.
            previous = state

    def _reload(self) -> None:
        try:
            value = self._load()
        except Exception as error:  # Whatever went wrong, the next edit must be seen.
            self.faults = error.lines() if isinstance(error, RoutekitError) else [repr(error)]
            logger.warning("the %s cannot be loaded, so the old one stays in use", self.name)
            for line in self.faults:
                logger.warning("%s", line)
            return
        old, self.value, self.faults = self.value, value, []
        self.reloads += 1
        logger.info("reloaded the %s", self.name)
        self._retire(old)


def files_state(path: Path | None) -> object:
    """Differs whenever the file, or a YAML file below the folder, does."""
    try:
        stats = [(file, file.stat()) for file in find_files(path, TABLE_SUFFIXES)] if path else []
    except (OSError, RoutekitError) as error:
        return str(error)
    return [(file, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in stats]
