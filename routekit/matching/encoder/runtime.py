"""Runs an encoder's graph on the CPU. The one owner of onnxruntime."""

import os
import threading
import time
from functools import lru_cache
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at import, and on by default.

import onnxruntime

from routekit.core.cores import usable_cores
from routekit.matching.arrays import Floats

ALONE_SECONDS = 0.1


class Runtime:
    """A second thread takes up to a quarter off one text's time, but costs more in all. So it is
    for a lone caller with one text after another, and not for a batch or a busy server."""

    def __init__(self, folder: Path) -> None:
        self._graph = folder / "graph.onnx"
        self._one_thread = _session(self._graph, 1)
        self._caller: int | None = None
        self._alone_since = 0.0

    def run(self, inputs: dict[str, Any], texts: int) -> list[Floats]:
        now, caller = time.monotonic(), threading.get_ident()
        if texts > 1 or caller != self._caller:
            self._caller, self._alone_since = caller, now
        alone = now - self._alone_since > ALONE_SECONDS
        session = (alone and _two_threads(self._graph)) or self._one_thread
        outputs: list[Floats] = session.run(None, inputs)
        return outputs


@lru_cache(maxsize=4)
def _two_threads(graph: Path) -> onnxruntime.InferenceSession | None:
    # The cache folder may be deleted at any time.
    return _session(graph, 2) if usable_cores() > 1 and graph.exists() else None


if hasattr(os, "register_at_fork"):
    # A forked process would wait for ever, at its exit, for a thread that it does not have.
    os.register_at_fork(before=_two_threads.cache_clear)


def _session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # The arena keeps the longest text's memory, and is no faster.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        # The fused operator is four times slower than the two that it replaces.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
