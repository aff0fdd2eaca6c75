"""Work on a stream in several threads, in order and in constant memory."""

import queue
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class _End:
    error: BaseException | None = None


def in_chunks(items: Iterable[Item], most: int) -> Generator[list[Item], None, None]:
    """Reads ahead in a thread, and yields what has arrived. It never waits for a chunk to fill,
    so that a program at the other end of a pipe can ask and listen in turns."""
    arrived: queue.Queue[Item | _End] = queue.Queue(most)
    closed = threading.Event()
    threading.Thread(target=_read, args=(items, arrived, closed), daemon=True).start()
    try:
        while True:
            taken = [arrived.get() for _ in range(arrived.qsize() or 1)]
            if chunk := [item for item in taken if not isinstance(item, _End)]:
                yield chunk
            if isinstance(last := taken[-1], _End):
                if last.error:
                    raise last.error
                return
    finally:
        closed.set()
        while not arrived.empty():  # Frees the reader.
            arrived.get()


def in_order(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Unlike `Executor.map`, yields each result without waiting for further input."""
    pool = ThreadPoolExecutor(workers)
    submitted = in_chunks((pool.submit(work, item) for item in items), 4 * workers)
    try:
        for future in chain.from_iterable(submitted):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
        submitted.close()


def _read(
    items: Iterable[Item], arrived: "queue.Queue[Item | _End]", closed: threading.Event
) -> None:
    try:
        for item in items:
            arrived.put(item)
            if closed.is_set():
                return
    except BaseException as error:  # Raised again in the caller's thread, in its turn.
        arrived.put(_End(error))
    else:
        arrived.put(_End())
