"""Compiles a table into the cache from another process, where it holds no lock that requests
need, and whose memory goes back to the system."""

import atexit
import json
import logging
import os
import subprocess
import sys
from pathlib import Path

from routekit.core.errors import Location, RoutekitError, TableError
from routekit.routing.router import BaseRouter

_NICENESS = 5


def precompile(path: Path) -> None:
    """Raises the table's faults."""
    # -P: a handler in the current folder must not stand in for a library of the same name.
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as child:
        atexit.register(child.kill)
        output, _ = child.communicate()
        atexit.unregister(child.kill)
    if child.returncode:
        cause = f"compiling ended with status {child.returncode}"
        raise RoutekitError(cause, "check the machine's memory", Location(str(path)))
    if lines := json.loads(output):
        raise TableError([RoutekitError(line) for line in lines])


def warm(router: BaseRouter) -> None:
    """Loads all that retrieval needs, so that no request waits for it."""
    router.cascade.retrieval.retrieve("hello 你好")


def _faults(path: str) -> list[str]:
    try:
        warm(BaseRouter.load(path, mode="retrieval"))
    except RoutekitError as error:
        return error.lines()
    return []


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # Progress, such as a first download. The server meets the warnings again itself.
    progress = logging.StreamHandler()
    progress.setFormatter(logging.Formatter("routekit: %(message)s"))
    progress.addFilter(lambda record: record.levelno == logging.INFO)
    logging.getLogger("routekit").addHandler(progress)
    logging.getLogger("routekit").setLevel(logging.INFO)
    print(json.dumps(_faults(sys.argv[1])))
