"""Work on a stream in several threads, in order and in constant memory."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Unlike `Executor.map`, yields each result without waiting for further input, so that a
    program at the other end of a pipe can ask and listen in turns."""
    pending: queue.Queue[Future[Result] | None] = queue.Queue(maxsize=8 * workers)
    pool = ThreadPoolExecutor(workers)

    def feed() -> None:
        try:
            for item in items:
                pending.put(pool.submit(work, item))
        except BaseException as error:  # Raised again in the caller's thread, in its turn.
            failed: Future[Result] = Future()
            failed.set_exception(error)
            pending.put(failed)
        else:
            pending.put(None)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while future := pending.get():
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
        while not pending.empty():  # Frees the feeder, which then finds the pool shut.
            pending.get()
