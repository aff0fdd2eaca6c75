import socket

import pytest

from tests.server.serving import serving
from tests.server.shop import write_shop

TOKEN = "token-of-the-default-caller"


def test_it_listens_on_loopback_and_runs_nothing_by_default(starter):
    assert starter.url.startswith("http://127.0.0.1:")
    for path in ("/v1/runs", "/v1/approvals/1-1/approve", "/v1/runs/1/resume"):
        response = starter.post(path, task="我的快递到哪了")
        assert (response.status_code, response.json()["fix"]) == (403, "start with --allow-run")


@pytest.mark.parametrize("path", ["/", "/healthz", "/v1/traces", "/metrics", "/mcp"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "[::1"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(starter, path, headers):
    assert starter.client.get(path, headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:1", "[::1]:8000"])
def test_its_own_names_are_accepted(starter, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert starter.client.get("/v1/status", headers=headers).status_code == 200


def test_a_large_body_is_refused_before_it_is_sent(starter):
    with socket.create_connection(("127.0.0.1", starter.client.base_url.port), 30) as connection:
        head = "POST /v1/route HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_of_unstated_length_is_limited_too(starter):
    chunks = (b" " * 2**16 for _ in range(17))
    assert starter.client.post("/v1/route", content=chunks).status_code == 413


def test_behind_a_proxy_it_takes_the_named_host_and_a_token(tmp_path):
    table, named = write_shop(tmp_path), ("--allow-host", "https://Router.example/")
    with serving(tmp_path, "-t", table, *named, env={"ROUTEKIT_TOKEN": TOKEN}) as server:

        def status(path, host, authorization=f"Bearer {TOKEN}"):
            headers = {"Host": host, "Authorization": authorization}
            return server.client.get(path, headers=headers).status_code

        assert status("/v1/status", "router.example:443") == 200
        assert status("/v1/status", "other.example") == 403
        assert status("/readyz", "other.example", "none") == 200
        for wrong in (TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}"):
            assert status("/v1/status", "router.example", wrong) == 401
        assert server.post("/v1/runs", TOKEN, task="status A1001").status_code == 403


def test_a_request_that_has_ended_gives_its_place_back(starter):
    starter.route("where is my parcel")
    assert starter.metric("routekit_requests_in_flight") == 1  # The one that asks.
