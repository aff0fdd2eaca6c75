"""The real command, against a mirror on loopback."""

import hashlib
import json
import socket
import socketserver
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests import tiny_model

TABLE = """
settings: {{encoder: {encoder}}}
routes:
  - {{id: parcel, keywords: [parcel], examples: [where is my package, has it shipped]}}
  - {{id: weather, examples: [will it rain, how hot is it]}}
"""


class Mirror(ThreadingHTTPServer):
    """Serves the tiny model under every name but `nobody/nothing`, and records each request."""

    def __init__(self, model):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.model, self.seen = f"http://127.0.0.1:{self.server_port}", model, []
        self.status = None
        self.content_type = "application/octet-stream"
        self.takes_ranges = True
        self.cut_at = None
        """The byte of the weights at which every reply breaks off."""


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        mirror = self.server
        mirror.seen.append(self)
        file = mirror.model / self.path.partition("/resolve/")[2].partition("/")[2]
        found = file.is_file() and "nobody" not in self.path
        body = file.read_bytes() if found else b""
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if mirror.takes_ranges else 0
        self.send_response(mirror.status or (404 if not found else 206 if start else 200))
        self.send_header("Content-Length", str(len(body) - start))
        self.send_header("Content-Type", mirror.content_type)
        if self.command == "HEAD":
            self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("X-Xet-Hash", hashlib.sha256(body).hexdigest())
        self.send_header("Link", f'<{mirror.url}/xet-read-token>; rel="xet-auth"')
        self.end_headers()
        return body[start : mirror.cut_at if file.suffix == ".safetensors" else None]

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mirror(tmp_path):
    with serving(Mirror(tiny_model.write_model(tmp_path / "served"))) as server:
        yield server


@pytest.fixture
def route(routekit, mirror, tmp_path):
    env = {
        "HF_ENDPOINT": mirror.url,
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_DISABLE_XET": "0",
        "HF_TOKEN": "hf_not_for_mirrors",
        "ROUTEKIT_HOME": str(tmp_path / "home"),
    }

    def run(encoder, text, **more):
        (tmp_path / "table.yaml").write_text(TABLE.format(encoder=encoder))
        result = routekit("route", text, "--json", "-t", "table.yaml", env=env | more)
        return json.loads(result.stdout), result.stderr

    return run


def test_a_model_is_fetched_once_and_with_no_token(route, mirror):
    seen = mirror.seen
    decision, stderr = route("some/model", "will it rain")
    assert (decision["degraded"], "downloading the encoder some/model" in stderr) == ([], True)
    assert all("/resolve/" in request.path for request in seen)
    assert not any("Authorization" in request.headers for request in seen)
    seen.clear()
    decision, stderr = route("some/model", "how hot is it")
    assert (decision["degraded"], stderr, seen) == ([], "", [])


def test_a_rule_decides_without_the_encoder(route, mirror):
    decision, stderr = route("multilingual", "my parcel")
    assert (decision["route"], decision["degraded"], stderr, mirror.seen) == ("parcel", [], "", [])


def test_without_the_encoder_routing_is_lexical_and_one_line_says_so(route):
    decision, stderr = route("nobody/nothing", "has it shipped yet")
    assert (decision["route"], decision["degraded"]) == ("parcel", ["encoder"])
    (line,) = stderr.splitlines()
    assert all(remedy in line for remedy in ("HF_ENDPOINT", "folder", "encoder: none"))


def test_a_named_model_is_pinned_and_checked(route, mirror):
    decision, stderr = route("english", "will it rain")
    assert decision["degraded"] == ["encoder"]
    assert "wrong checksum" in stderr
    assert not any("/main/" in request.path for request in mirror.seen)


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_an_interrupted_download_goes_on_in_the_next_process(route, mirror, takes_ranges):
    weights = (mirror.model / "model.safetensors").read_bytes()
    mirror.cut_at, mirror.takes_ranges = len(weights) // 2 + 1, takes_ranges
    assert route("some/model", "will it rain")[0]["degraded"] == ["encoder"]
    mirror.cut_at = None
    mirror.seen.clear()
    decision, stderr = route("some/model", "will it rain")
    assert (decision["degraded"], f": {50 * takes_ranges}% of" in stderr) == ([], True)
    (asked,) = [request for request in mirror.seen if request.path.endswith(".safetensors")]
    assert asked.headers["Range"] == f"bytes={len(weights) // 2 + 1}-"
    (kept,) = mirror.model.parent.glob("hub/*/snapshots/*/model.safetensors")
    assert kept.read_bytes() == weights


@pytest.mark.parametrize(
    ("fault", "said"),
    [({"status": 503}, "HTTP 503"), ({"content_type": "text/html"}, "not the hub")],
)
def test_a_hub_that_is_down_is_asked_once(route, mirror, fault, said):
    vars(mirror).update(fault)
    decision, stderr = route("english", "will it rain")
    assert (decision["degraded"], said in stderr, len(mirror.seen)) == (["encoder"], True, 1)


def test_the_hub_s_cache_serves_another_home_offline(route, mirror, tmp_path):
    route("some/model", "will it rain")
    mirror.seen.clear()
    elsewhere = {"HF_HUB_OFFLINE": "1", "ROUTEKIT_HOME": str(tmp_path / "other")}
    assert (route("some/model", "will it rain", **elsewhere)[0]["degraded"], mirror.seen) == (
        [],
        [],
    )


def test_a_socks_proxy(route, mirror):
    class Socks(socketserver.BaseRequestHandler):
        def handle(self):
            tunnels.append(client := self.request)
            client.recv(99)
            client.sendall(b"\5\0")
            client.recv(99)
            client.sendall(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(mirror.server_address) as upstream:
                upstream.sendall(client.recv(9999))
                while data := upstream.recv(65536):
                    client.sendall(data)

    tunnels = []
    with serving(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks)) as proxy:
        address = f"127.0.0.1:{proxy.server_address[1]}"
        stderr = route("some/model", "will it rain", all_proxy=f"socks://{address}", no_proxy="")[1]
        assert "must start with" in stderr
        found = route("some/model", "will it rain", all_proxy=f"socks5://{address}", no_proxy="")[0]
    assert (found["degraded"], len(tunnels)) == ([], len(mirror.seen))
