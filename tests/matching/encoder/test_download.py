"""The real hub client, against a mirror on loopback."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests import tiny_model

TABLE = """
settings: {{encoder: {encoder}}}
routes:
  - {{id: parcel, keywords: [parcel], examples: [where is my package, has it shipped]}}
  - {{id: weather, examples: [will it rain, how hot is it]}}
"""


@pytest.fixture
def mirror(tmp_path):
    """Serves the tiny model under every name but `nobody/nothing`, and records each request."""
    model, seen = tiny_model.write_model(tmp_path / "served"), []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            seen.append(self)
            file = model / self.path.partition("/resolve/")[2].partition("/")[2]
            found = file.is_file() and "nobody" not in self.path
            body = file.read_bytes() if found else b""
            self.send_response(200 if found else 404)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("X-Repo-Commit", "a" * 40)
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}", seen
    server.shutdown()
    server.server_close()


@pytest.fixture
def route(routekit, mirror, tmp_path):
    env = {
        "HF_ENDPOINT": mirror[0],
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_TOKEN": "hf_not_for_mirrors",
        "ROUTEKIT_HOME": str(tmp_path / "home"),
    }

    def run(encoder, text):
        (tmp_path / "table.yaml").write_text(TABLE.format(encoder=encoder))
        result = routekit("route", text, "--json", "-t", "table.yaml", env=env)
        return json.loads(result.stdout), result.stderr

    return run


def test_a_model_is_fetched_once_and_with_no_token(route, mirror):
    _, seen = mirror
    decision, stderr = route("some/model", "will it rain")
    assert (decision["degraded"], "downloading the encoder some/model" in stderr) == ([], True)
    assert all("/resolve/" in request.path for request in seen)
    assert not any("Authorization" in request.headers for request in seen)
    seen.clear()
    decision, stderr = route("some/model", "how hot is it")
    assert (decision["degraded"], stderr, seen) == ([], "", [])


def test_a_rule_decides_without_the_encoder(route, mirror):
    decision, stderr = route("multilingual", "my parcel")
    assert (decision["route"], decision["degraded"], stderr, mirror[1]) == ("parcel", [], "", [])


def test_without_the_encoder_routing_is_lexical_and_one_line_says_so(route):
    decision, stderr = route("nobody/nothing", "has it shipped yet")
    assert (decision["route"], decision["degraded"]) == ("parcel", ["encoder"])
    (line,) = stderr.splitlines()
    assert all(remedy in line for remedy in ("HF_ENDPOINT", "folder", "encoder: none"))


def test_a_named_model_is_pinned_and_checked(route, mirror):
    decision, stderr = route("english", "will it rain")
    assert decision["degraded"] == ["encoder"]
    assert "wrong checksum" in stderr
    assert not any("/main/" in request.path for request in mirror[1])
