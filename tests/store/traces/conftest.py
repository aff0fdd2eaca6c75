import json
import time
from types import SimpleNamespace

import pytest

from routekit.core.decision import Decision
from routekit.core.request import Request
from routekit.routing.compiling.compiled import compile_table
from routekit.routing.recording import NO_ORIGIN, Recorder
from routekit.store.traces.writer import trace_writer

ROUTES = [
    {"id": "refund", "keywords": ["refund"]},
    {"id": "weather", "keywords": ["weather"]},
    {
        "id": "unlock",
        "keywords": ["unlock"],
        "parameters": {
            "type": "object",
            "properties": {"door": {"type": "string"}, "combo": {"writeOnly": True}},
        },
        "extract": {"combo": r"Z\d{4}"},
    },
]


@pytest.fixture
def make_recorder(tmp_path):
    def make(name="routes", variant="", **traces):
        path = tmp_path / f"{name}.yaml"
        settings = {"encoder": "none", "traces": traces}
        path.write_text(json.dumps({"settings": settings, "routes": ROUTES}))
        return Recorder(compile_table(path), variant=variant)

    yield make
    trace_writer().flush()


@pytest.fixture
def record(make_recorder, monkeypatch):
    """Records a made-up decision, `age` seconds ago, and gives its id."""
    default = []

    def add(text="x", *, by=None, age=0, history=(), origin=NO_ORIGIN, **fields):
        if by is None and not default:
            default.append(make_recorder())
        fields = {"outcome": "matched", "route": "refund", "stage": "rule", **fields}
        clock = SimpleNamespace(time=lambda: time.time() - age)
        monkeypatch.setattr("routekit.store.traces.entries.time", clock)
        decision = Decision(text=text, **fields)
        return (by or default[0]).record(Request(text, history), decision, origin).trace_id

    return add


@pytest.fixture
def flush():
    return lambda: trace_writer().flush()


@pytest.fixture
def on_disk(home, flush):
    def read():
        flush()
        return b"".join(file.read_bytes() for file in (home / "store").iterdir())

    return read
