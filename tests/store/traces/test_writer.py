import asyncio
import logging
import os
import subprocess
import sys
import time

import pytest

from routekit.store.traces import writer
from routekit.store.traces.query import read_traces
from routekit.store.traces.schema import trace_database

WRITER = """
import multiprocessing, sys
from routekit import Router

router = Router.load(sys.argv[1], mode="rules", record=True)

def work(count):
    for number in range(count):
        print(router.route(f"refund {number}").trace_id + "\\n", end="", flush=True)
        if number % 20 == 0:
            router.recorder.flush()
"""


@pytest.fixture
def start(make_recorder, tmp_path):
    make_recorder()

    def process(code):
        command = [sys.executable, "-c", WRITER + code, tmp_path / "routes.yaml"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, text=True, **pipes)

    return process


def stored_ids():
    return sorted(trace.id for trace in read_traces())


def test_eight_processes_on_a_new_store_lose_nothing(each_store, start):
    outputs = [process.communicate() for process in [start("work(45)") for _ in range(8)]]
    assert [errors for _, errors in outputs] == [""] * 8
    ids = sorted(line for printed, _ in outputs for line in printed.split())
    assert len(ids) == 360
    assert stored_ids() == ids


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_worker_writes_its_own_traces_once(start):
    code = "work(5); p = multiprocessing.get_context('fork').Process(target=work, args=(5,))"
    printed, _ = start(code + "; p.start(); work(5); p.join()").communicate()
    assert len(stored_ids()) == 15
    assert stored_ids() == sorted(printed.split())


def test_a_kill_in_the_middle_of_a_write_leaves_the_store_whole(start, record, flush):
    process = start(
        "work(21)\n"
        "from routekit.store.traces.schema import trace_database\n"
        "with (database := trace_database()).transaction():\n"
        "    database.execute('UPDATE traces SET body = zeroblob(300000)')\n"  # Spills to disk.
        "    print('writing', flush=True); import time; time.sleep(60)"
    )
    with process:
        ids = list(iter(lambda: process.stdout.readline().strip() or "writing", "writing"))
        process.kill()
    ids.append(record())
    assert flush()
    assert len(ids) == 22
    assert stored_ids() == sorted(ids)
    assert trace_database().row("PRAGMA integrity_check") == ("ok",)


def test_traces_are_written_without_being_asked(record):
    trace_id, deadline = record(), time.monotonic() + 30
    while not stored_ids() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert stored_ids() == [trace_id]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_full_disk_is_reported_once_and_routing_goes_on(start):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (99_000, 99_000))"
    # A timed write of a few traces might still fit, and then there would be two outages.
    only_when_asked = "from routekit.store.traces import writer; writer._WAIT_SECONDS = 600"
    process = start(f"{limit}; {only_when_asked}; work(400)")
    printed, errors = process.communicate()
    assert (process.returncode, len(printed.split())) == (0, 400)
    assert errors.count("\n") == errors.count("traces are not being recorded") == 1
    assert 0 < len(stored_ids()) < 400


def test_recording_resumes_when_the_store_can_be_written(home, record, flush, caplog):
    (home / "store").write_text("a file is in the way")
    with caplog.at_level(logging.WARNING):
        for _ in range(3):
            assert record()
            flush()
    assert len(caplog.records) == 1
    (home / "store").unlink()
    trace_id = record()
    flush()
    assert stored_ids() == [trace_id]
    assert caplog.messages[-1] == "traces are being recorded again; 3 were lost in all"


def test_a_lasting_outage_is_reported_again(home, record, flush, caplog, monkeypatch):
    (home / "store").write_text("a file is in the way")
    monkeypatch.setattr(writer, "_REPORT_SECONDS", 0)
    for _ in range(2):
        record()
        flush()
    assert "(2 lost so far)" in caplog.messages[-1]


def test_a_server_does_not_wait_for_a_store_that_hangs(record, flush, monkeypatch, caplog):
    async def serve():
        return [record() for _ in range(10)]

    monkeypatch.setattr(writer, "_MOST_PENDING", 2)
    with writer.trace_writer()._writing:
        served = asyncio.run(serve())
    batch = [record() for _ in range(10)]
    assert flush()
    assert stored_ids() == sorted(served[:4] + batch)
    assert ["not keeping up" in message for message in caplog.messages] == [True]
