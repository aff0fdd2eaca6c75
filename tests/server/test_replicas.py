"""Two servers that share a real PostgreSQL and a compiled table, and nothing else."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import pytest

from routekit.routing.compiling.compiled import compile_table, save_compiled
from tests.orchestration.support import eventually
from tests.server.serving import own_home, serving
from tests.server.shop import refunds, write_shop

TOKEN, APPROVER = "token-of-the-default-caller", "token-of-the-one-who-approves"


def test_any_replica_takes_any_request(tmp_path, tmp_path_factory, postgres, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_TOKEN", TOKEN)
    monkeypatch.setenv("ROUTEKIT_APPROVER_TOKEN", APPROVER)
    table = write_shop(tmp_path)
    save_compiled(compile_table(table), tmp_path / "routes.rkc")
    table.unlink()
    machines = [tmp_path_factory.mktemp("replica") for _ in range(2)]
    command = (tmp_path, "-t", "routes.rkc", "--allow-run")
    with ExitStack() as stack:
        one, two = (stack.enter_context(serving(*command, env=own_home(m))) for m in machines)
        first = one.route("status A1001", TOKEN, session="talk")
        follow_up = two.route("and A1002?", TOKEN, session="talk")
        assert (follow_up["route"], follow_up["arguments"]) == ("status", {"order": "A1002"})
        one.get("/v1/traces", TOKEN)  # Which writes those that are waiting.
        assert two.get(f"/v1/traces/{first['trace_id']}", TOKEN).json()["text"] == "status A1001"

        def approval_for(order):
            run = one.post("/v1/runs", TOKEN, task=f"refund {order}").json()
            return run["id"], f"/v1/approvals/{run['approval']['id']}/approve"

        run_id, path = approval_for("A2000")
        assert two.post(path, APPROVER).json()["answer"] == "A2000 refunded"
        assert one.get(f"/v1/runs/{run_id}", TOKEN).json()["status"] == "done"
        assert refunds(tmp_path) == ["A2000"]

        orders = [f"A200{number}" for number in range(1, 6)]
        with ThreadPoolExecutor(4) as pool:
            for _, path in map(approval_for, orders):
                raced = [pool.submit(each.post, path, APPROVER) for each in (one, two, one, two)]
                assert sorted(each.result().status_code for each in raced) == [200, 409, 409, 409]
        assert refunds(tmp_path) == ["A2000", *orders]
    for folder in machines:
        assert {each.name for each in (folder / "home").iterdir()} == {
            "lexicons",
            "models",
            "vectors",
        }


def test_without_its_store_a_replica_is_unready_but_routes(tmp_path, postgres_server):
    psycopg = pytest.importorskip("psycopg")
    store = {"ROUTEKIT_STORE": f"{postgres_server}/outage"}
    with psycopg.connect(f"{postgres_server}/postgres", autocommit=True) as admin:
        admin.execute("CREATE DATABASE outage")
        with serving(tmp_path, "-t", write_shop(tmp_path), env=store) as server:
            admin.execute("DROP DATABASE outage WITH (FORCE)")
            assert [server.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
            assert server.route("status A1001")["route"] == "status"
            refused = server.post("/v1/route", text="status A1001", session="talk")
            assert refused.status_code == 503
            assert "outage" not in refused.text
            admin.execute("CREATE DATABASE outage")
            assert server.get("/readyz").status_code == 200


@contextmanager
def freezable(url):
    """The same database through a relay, which passes nothing on while the event is clear."""
    flowing, (login, _, address) = threading.Event(), url.rpartition("@")
    port = int(address.partition("/")[0].partition(":")[2])
    flowing.set()

    def pump(source, target):
        with suppress(OSError), source, target:
            while (data := source.recv(65536)) and flowing.wait():
                target.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                near, far = relay.accept()[0], socket.create_connection(("127.0.0.1", port))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as relay:
        threading.Thread(target=accept, daemon=True).start()
        yield f"{login}@{address.replace(str(port), str(relay.getsockname()[1]), 1)}", flowing


def test_a_frozen_store_is_reported_and_never_named(tmp_path, postgres):
    with freezable(postgres) as (url, flowing):
        env = {"ROUTEKIT_STORE": f"{url}&connect_timeout=2", "ROUTEKIT_TOKEN": TOKEN}
        with serving(tmp_path, "-t", write_shop(tmp_path), "--allow-run", env=env) as server:
            assert server.post("/v1/runs", TOKEN, task="refund A2000").json()["approval"]
            flowing.clear()
            assert server.get("/readyz").status_code == 503
            refused = server.post("/v1/runs", TOKEN, task="refund A2001")
            assert "the store is unavailable" in refused.json()["reason"]
            assert "127.0.0.1" not in refused.text
            lost = "routekit_traces_lost_total 0.0"
            assert eventually(lambda: lost not in server.get("/metrics", TOKEN).text)
            flowing.set()
            assert eventually(lambda: server.get("/readyz").status_code == 200)
