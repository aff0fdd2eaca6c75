"""Threads for decisions that never wait for the network or the store.

Under load each takes several requests, which share one pass of retrieval, and hands their results
back together: an event loop that is woken for each contends for the interpreter more often.
"""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import NamedTuple

from routekit.core.decision import Decision
from routekit.core.request import Request
from routekit.routing.recording import Origin
from routekit.routing.router import BaseRouter

_JOBS_AT_ONCE = 8


class _Job(NamedTuple):
    router: BaseRouter
    request: Request
    origin: Origin
    future: "asyncio.Future[Decision]"


class Computing:
    """Its queue and its count belong to the event loop's thread."""

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        # Twice the threads, so that one which finishes need not wait for the loop to feed it.
        self._free = 2 * threads
        self._waiting: deque[_Job] = deque()

    def decide(
        self, router: BaseRouter, request: Request, origin: Origin
    ) -> "asyncio.Future[Decision]":
        job = _Job(router, request, origin, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._start()
        return job.future

    def close(self) -> None:
        self._pool.shutdown()

    def _start(self) -> None:
        while self._free and self._waiting:
            self._free -= 1
            count = min(len(self._waiting), _JOBS_AT_ONCE)
            self._pool.submit(self._work, [self._waiting.popleft() for _ in range(count)])

    def _work(self, jobs: list[_Job]) -> None:
        results: list[Decision | Exception] = []
        for router, alike in groupby(jobs, lambda job: job.router):
            group = list(alike)
            try:
                prepared = router.prepared([job.request for job in group])
            except Exception as error:  # Nobody may be left waiting.
                results += [error] * len(group)
                continue
            for job, given in zip(group, prepared, strict=True):
                try:
                    results.append(
                        given if isinstance(given, Exception) else router.decide(given, job.origin)
                    )
                except Exception as error:
                    results.append(error)
        jobs[0].future.get_loop().call_soon_threadsafe(self._finish, jobs, results)

    def _finish(self, jobs: list[_Job], results: list[Decision | Exception]) -> None:
        self._free += 1
        self._start()
        for job, result in zip(jobs, results, strict=True):
            if job.future.cancelled():
                continue
            if isinstance(result, Exception):
                job.future.set_exception(result)
            else:
                job.future.set_result(result)
