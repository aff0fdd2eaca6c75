"""Threads for short work that never waits, such as retrieval.

Under load each takes several jobs and hands their results back together. An event loop that is
woken for each result contends for the interpreter more often, and finds its caches cold.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

Result = TypeVar("Result")
Finished = list[tuple["asyncio.Future[Any]", Callable[[], None]]]

_HOLD_SECONDS = 0.008
"""After this long, a thread hands back what it has before it starts another job."""


class Computing:
    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._free = threads
        self._waiting: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()

    def run(self, work: Callable[[], Result]) -> "asyncio.Future[Result]":
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((work, future))
        if self._free:
            self._free -= 1
            self._pool.submit(self._work, loop)
        return future

    def close(self) -> None:
        self._pool.shutdown()

    def _work(self, loop: asyncio.AbstractEventLoop) -> None:
        finished: Finished = []
        since = perf_counter()
        while True:
            try:
                work, future = self._waiting.popleft()
            except IndexError:
                break
            try:
                finished.append((future, partial(future.set_result, work())))
            except Exception as error:
                finished.append((future, partial(future.set_exception, error)))
            if perf_counter() - since > _HOLD_SECONDS:
                loop.call_soon_threadsafe(_settle, finished)
                finished, since = [], perf_counter()
        loop.call_soon_threadsafe(self._rest, loop, finished)

    def _rest(self, loop: asyncio.AbstractEventLoop, finished: Finished) -> None:
        """In the loop, where no job can arrive between the look at the queue and the count."""
        _settle(finished)
        if self._waiting:
            self._pool.submit(self._work, loop)
        else:
            self._free += 1


def _settle(finished: Finished) -> None:
    for future, settle in finished:
        if not future.cancelled():
            settle()
