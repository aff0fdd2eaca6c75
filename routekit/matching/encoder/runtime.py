"""Runs an encoder's graph on the CPU. The one owner of onnxruntime."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at import, and on by default.

import numpy as np
import onnxruntime

from routekit.core.cores import usable_cores
from routekit.matching.arrays import Floats

ALONE_SECONDS = 0.1
_MOST_IN_A_REQUEST = 12
"""More texts at once are taken for a batch."""


class Runtime:
    """A second core is for a lone caller with one request after another, and not for a batch or a
    busy server. Several texts are shared out between the two. One text is worked on by both, which
    takes up to a quarter off its time but costs more in all."""

    def __init__(self, folder: Path) -> None:
        self._graph = folder / "graph.onnx"
        self._one_thread = _session(self._graph, 1)
        self._caller: int | None = None
        self._alone_since = 0.0

    def run(self, words: Floats, lengths: list[int]) -> list[Floats]:
        """`words` holds the vectors of the texts' tokens end to end, and `lengths` their counts."""
        now, caller = time.monotonic(), threading.get_ident()
        if len(lengths) > _MOST_IN_A_REQUEST or caller != self._caller:
            self._caller, self._alone_since = caller, now
        edges = [0, *accumulate(lengths)]
        if now - self._alone_since <= ALONE_SECONDS:
            return _run(self._one_thread, words, edges)
        if len(lengths) == 1 or usable_cores() == 1:
            return _run(_two_threads(self._graph) or self._one_thread, words, edges)
        middle = min(range(1, len(lengths)), key=lambda at: abs(2 * edges[at] - edges[-1]))
        with ThreadPoolExecutor(1) as helper:  # Not kept, since it would not survive a fork.
            first = helper.submit(_run, self._one_thread, words, edges[: middle + 1])
            second = _run(self._one_thread, words, edges[middle:])
            return list(map(np.concatenate, zip(first.result(), second, strict=True)))


def _run(session: onnxruntime.InferenceSession, words: Floats, edges: list[int]) -> list[Floats]:
    places = np.array(edges, np.int64)[:, None]
    inputs = {"words": words[None], "starts": places[:-1], "ends": places[1:]}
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
