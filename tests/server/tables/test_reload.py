"""Reloading, being busy and stopping, each with requests in progress."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from routekit.store.traces.query import read_traces
from tests.llm_server import MODEL, Hang, llm_server  # noqa: F401
from tests.orchestration.support import eventually
from tests.server.serving import serving
from tests.server.shop import write_shop

TOKEN = "token-of-the-default-caller"


@contextmanager
def traffic(server):
    """Asks without a pause, and gives the list of routes that came back."""
    routes, over = [], threading.Event()

    def ask():
        while not over.wait(0.005):
            routes.append(server.route("status A1001", TOKEN)["route"])

    with ThreadPoolExecutor() as pool:
        asking = pool.submit(ask)
        try:
            yield routes
        finally:
            over.set()
        asking.result()


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as pool:
        yield pool


def test_edits_are_taken_up_and_a_broken_one_changes_nothing(tmp_path, pool):
    table = write_shop(tmp_path)
    original = table.read_text()
    options = ("-t", "routes.yaml", "--allow-run")
    with serving(tmp_path, *options, env={"ROUTEKIT_TOKEN": TOKEN}) as server:
        run = pool.submit(server.post, "/v1/runs", TOKEN, task="wait")
        try:
            assert eventually((tmp_path / "waiting").exists)
            with traffic(server) as routes:
                with server.reloading():
                    table.write_text(original.replace("keywords", "keywrds", 1))
                assert server.get("/readyz").json() == {"status": "ready", "stale": True}
                fault = server.get("/v1/status", TOKEN).json()["files"][0]["faults"][0]
                assert fault.startswith("routes.yaml:")
                assert eventually(lambda: fault in server.log)
                assert server.metric("routekit_broken", TOKEN, file="table") == 1
                with server.reloading():
                    table.write_text(original.replace("run: {}", "default_route: status"))
        finally:
            (tmp_path / "go").touch()
        assert set(routes) == {"status"}
        assert server.route("", TOKEN)["route"] == "status"
        assert server.get("/readyz").json()["stale"] is False
        assert run.result().json()["answer"] == "waited"


def test_the_llm_is_switched_on_by_an_edit_and_holds_up_nothing(tmp_path, llm_server, pool):  # noqa: F811
    table = write_shop(tmp_path)
    with serving(tmp_path, "-t", table, "--max-concurrent", 2, env={"ROUTEKIT_LLM": ""}) as server:
        assert server.route("hello there")["stage"] == "none"
        with server.reloading():
            llm = f"llm: {{model: {MODEL}, timeout: 60}}"
            table.write_text(table.read_text().replace("run: {}", llm))
        llm_server.script({"route": "status", "arguments": {"order": "B7"}})
        assert server.route("has B7 left yet")["stage"] == "llm"
        assert server.route("status of B7")["arguments"] == {"order": "B7"}

        llm_server.script(Hang())
        slow = [pool.submit(server.route, "something unclear")]
        assert eventually(lambda: llm_server.in_flight == 1)
        assert server.route("wait")["route"] == "wait"
        slow.append(pool.submit(server.route, "something vague"))
        assert eventually(lambda: llm_server.in_flight == 2)
        busy = server.post("/v1/route", text="wait")
        assert (busy.status_code, busy.headers["Retry-After"]) == (429, "1")
        assert server.get("/healthz").status_code == 200

        server.process.terminate()
        assert eventually(lambda: "stopping" in server.log)
        llm_server.closing.set()
        assert [each.result()["degraded"] for each in slow] == [["llm"]] * 2
        assert server.process.wait(60) == 0
    assert len(list(read_traces())) == 6
