import itertools
import queue
import threading

import pytest

from routekit.routing.batch import in_chunks, in_order


def test_results_keep_the_order_of_their_items():
    second_done = threading.Event()

    def work(item):
        second_done.wait(10) if item == "first" else second_done.set()
        return item

    assert list(in_order(work, ["first", "second"], 2)) == ["first", "second"]


def test_a_result_does_not_wait_for_the_next_item():
    items = queue.Queue()
    results = in_order(str.upper, iter(items.get, None), 4)
    items.put("a")
    assert next(results) == "A"
    items.put(None)
    assert list(results) == []


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = itertools.count()
    results = in_order(str, numbers, 2)
    assert list(itertools.islice(results, 3)) == ["0", "1", "2"]
    results.close()
    assert next(numbers) < 1000


def test_a_fault_of_the_input_comes_after_the_results_before_it():
    def items():
        yield 1
        raise OSError("gone")

    results = in_order(str, items(), 2)
    assert next(results) == "1"
    with pytest.raises(OSError, match="gone"):
        next(results)


def test_chunks_hold_every_item_in_order_and_none_is_too_long():
    chunks = list(in_chunks(range(1000), 8))
    assert list(itertools.chain(*chunks)) == list(range(1000))
    assert {len(chunk) for chunk in chunks} <= set(range(1, 9))
