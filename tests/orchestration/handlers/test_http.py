import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.orchestration.support import tool


class Service(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.seen.append((self.command, self.path, body, dict(self.headers)))
        status, _, rest = self.path[1:].partition("/")
        self.send_response(int(status) if status.isdigit() else 200)
        self.send_header("Location", rest if rest.startswith("http") else f"/{rest}")
        self.send_header("Set-Cookie", "caller=one")
        self.end_headers()
        with suppress(ConnectionError):
            while status == "drip":
                self.wfile.write(b" ")
                time.sleep(0.02)
            self.wfile.write(json.dumps({"key": self.headers["X-Key"]}).encode())

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def service():
    with serving() as server:
        yield server


def test_values_are_encoded_wherever_they_go(load, service):
    request = {
        "method": "POST",
        "url": service.url + "/items/{id}?fixed=1",
        "query": {"q": "{q}", "absent": "{absent}"},
        "headers": {"X-Note": "{note}"},
        "json": {"said": "{q}", "absent": "{absent}", "count": 2},
    }
    router = load(tool("post", {"http": request}, takes="id! q note absent"))
    assert router.call("post", {"id": "../a?b#c@d", "q": '"&x=一', "note": "n"}).status == "done"
    method, path, body, headers = service.seen[0]
    assert (method, path) == ("POST", "/items/..%2Fa%3Fb%23c%40d?fixed=1&q=%22%26x%3D%E4%B8%80")
    assert json.loads(body) == {"said": '"&x=一', "count": 2}
    assert headers["X-Note"] == "n"
    for arguments in ({"id": ".."}, {"id": ""}, {"id": "1", "note": "a\r\nX-Other: b"}):
        assert router.call("post", arguments).status == "gave_up"
    router.call("post", {"id": "1"})
    assert len(service.seen) == 2
    assert "Cookie" not in service.seen[1][3]


def test_a_secret_is_sent_but_never_shown(load, service, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "plum-orchard")
    request = {"url": service.url + "/500/{id}", "headers": {"X-Key": "${SHOP_KEY}"}}
    router = load(tool("send", {"http": request}, takes="id!", risk="write"))
    waiting = router.call("send", {"id": "${SHOP_KEY}"})
    assert waiting.approval.preview.endswith('%7D headers={"X-Key": "${SHOP_KEY}"}')
    run = router.approve(waiting.approval.id)
    assert service.seen[0][3]["X-Key"] == "plum-orchard"
    assert "plum" not in service.seen[0][1] + str(run.to_stored()) + str(waiting.to_stored())
    monkeypatch.delenv("SHOP_KEY")
    assert "SHOP_KEY is not set" in router.call("send", {"id": "1"}).reason


def test_redirects_stay_on_the_host(load, service):
    with serving() as other:
        router = load(
            tool("near", {"http": {"url": f"{service.url}/302/there"}}),
            tool("far", {"http": {"url": f"{service.url}/307/{other.url}/x"}}),
        )
        assert router.call("near").status == "done"
        assert "another host" in router.call("far").reason
        assert other.seen == []
    assert service.seen[1][1] == "/there"


def test_statuses_and_limits(load, service):
    router = load(
        tool("absent", {"http": {"url": f"{service.url}/404", "empty_statuses": [404]}}),
        tool("broken", {"http": {"url": f"{service.url}/404"}}),
        tool("drip", {"http": {"url": f"{service.url}/drip"}}, timeout=0.2),
        tool("large", {"http": {"url": service.url}}, max_output_kilobytes=0.005),
        tool("lost", {"http": {"url": f"{service.url}/504"}}, risk="write"),
    )
    statuses = [router.call(name).steps[0].status for name in ("absent", "broken", "drip", "large")]
    assert statuses == ["empty", "failed", "timed_out", "failed"]
    assert router.call("lost", pre_approve="lost").steps[0].unknown_effect


def test_closing_ends_the_thread(load, service):
    before = set(threading.enumerate())
    router = load(tool("get", {"http": {"url": service.url}}))
    router.call("get")
    (thread,) = (t for t in set(threading.enumerate()) - before if t.name == "routekit-http")
    router.close()
    assert not thread.is_alive()
