"""A scripted OpenAI-compatible server on loopback, for chat and embeddings.

    from tests.llm_server import llm_server  # noqa: F401

    def test_something(llm_server):
        llm_server.script({"route": "weather"}, Status(503))

A step is the reply's content (a dict is sent as JSON; None is null content), one of the classes
below, or a function from the `Call` to a step. The last step is repeated.
"""

import json
import select
import threading
import zlib
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

MODEL = "openai/scripted"
KEY = "key-given-for-the-scripted-server"


@dataclass
class Status:
    code: int
    message: str = "scripted failure"
    location: str | None = None
    retry_after: object = 600
    """Past any deadline, so that a test waits for retries only if it asks to."""


@dataclass
class Body:
    """The whole HTTP body, as bytes or as a value to send as JSON."""

    value: object


@dataclass
class Slow:
    seconds: float
    step: object


class Hang:
    """Says nothing until the client leaves."""


@dataclass
class Trickle:
    """Sends white space without end."""

    chunk: int = 1
    pause: float = 0.02


@dataclass
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return "\n".join(str(message["content"]) for message in self.body["messages"])

    @property
    def format(self):
        return self.body.get("response_format", {}).get("type")

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def offered(self):
        return [name for name in self.schema["properties"]["route"]["enum"] if name is not None]


def trigram_vector(text):
    vector = [0.01] * 64
    for start in range(len(text)):
        vector[zlib.crc32(text[start : start + 3].encode()) % 64] += 1
    return vector


class LLMServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environment = {
            "ROUTEKIT_LLM": MODEL,
            "ROUTEKIT_LLM_API_BASE": self.url,
            "ROUTEKIT_LLM_API_KEY": KEY,
        }
        self.calls = []
        self.embedding_calls = []
        self.embed = trigram_vector
        """A function from a text to its vector, or a step that answers the whole call."""
        self.refuse_embedding = lambda call: None
        self.in_flight = self.most_in_flight = 0
        self.changed = threading.Condition()
        self.closing = threading.Event()
        self._steps = [Status(500, "nothing is scripted")]

    def script(self, *steps):
        self._steps = list(steps)

    def wait_until_idle(self):
        with self.changed:
            return self.changed.wait_for(lambda: not self.in_flight, timeout=10)

    def step_for(self, call):
        if call.path.endswith("/embeddings"):
            self.embedding_calls.append(call)
            if refusal := self.refuse_embedding(call):
                return refusal
            return _embeddings(call, self.embed) if callable(self.embed) else self.embed
        with self.changed:
            self.calls.append(call)
            step = self._steps.pop(0) if len(self._steps) > 1 else self._steps[0]
        return step(call) if callable(step) else step

    def count(self, change):
        with self.changed:
            self.in_flight += change
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
            self.changed.notify_all()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.count(+1)
        try:
            step = self._after_waiting(self.server.step_for(call))
        finally:
            self.server.count(-1)
        with suppress(ConnectionError):
            match step:
                case Status(code, message, location, retry_after):
                    error = {"error": {"message": message, "type": "scripted"}}
                    self._send(code, error, location=location, retry_after=retry_after)
                case Body(value):
                    self._send(200, value)
                case Hang() | Trickle():
                    pass
                case _:
                    self._send(200, _completion(call, step))

    def _after_waiting(self, step):
        closing = self.server.closing
        with suppress(ConnectionError):
            match step:
                case Slow(seconds, then):
                    closing.wait(seconds)
                    return then
                case Hang():
                    while not closing.is_set() and not select.select([self.rfile], [], [], 0.02)[0]:
                        pass
                case Trickle(chunk, pause):
                    self._head(200)
                    while not closing.wait(pause):
                        self.wfile.write(b" " * chunk)
        return step

    def _head(self, code, **headers):
        self.send_response(code)
        for name, value in {"content_type": "application/json", **headers}.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def _send(self, code, value, **headers):
        data = value if isinstance(value, bytes) else json.dumps(value).encode()
        self._head(code, content_length=len(data), **headers)
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _completion(call, content):
    if isinstance(content, dict | list):
        content = json.dumps(content, ensure_ascii=False)
    message = {"role": "assistant", "content": content}
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": call.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
    }


def _embeddings(call, embed):
    data = [
        {"object": "embedding", "index": index, "embedding": embed(text)}
        for index, text in enumerate(call.body["input"])
    ]
    usage = {"prompt_tokens": 1, "total_tokens": 1}
    return Body({"object": "list", "model": call.body["model"], "data": data, "usage": usage})


@pytest.fixture
def llm_server(monkeypatch):
    """A running server, which the environment names as the LLM, for subprocesses too."""
    with LLMServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
