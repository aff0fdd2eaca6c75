import json
import sys
from pathlib import Path

import pytest

HANDLERS = """
import os, time

def wait():
    open("waiting", "w").close()
    while os.path.exists("waiting"):
        time.sleep(0.01)
    return "over"

def add(text):
    print("noise from a handler")
    with open("notes.txt", "a", encoding="utf-8") as notes:
        notes.write(text + "\\n")
    return {"added": text}

def weather(city):
    print("noise from a handler")
    return f"Sunny in {city}"
"""
REPLY = {"properties": {"reply": {"type": "object", "additionalProperties": True}}}


def taking(name):
    return {"type": "object", "required": [name], "properties": {name: {"type": "string"}}}


def upstream(tool, risk="read", **fields):
    handler = {"mcp": {"server": "up", "tool": tool}}
    return {"id": tool, "keywords": [tool], "risk": risk, "handler": handler, **fields}


TABLE = {
    "settings": {"encoder": "none"},
    "servers": {"up": {"command": [sys.executable, str(Path(__file__).with_name("upstream.py"))]}},
    "plans": {
        "later": {
            "steps": [
                {"route": "wait"},
                {"route": "add_note", "arguments": {"text": "late"}, "after": ["wait"]},
            ]
        },
        "both": {
            "steps": [
                {"id": "one", "route": "add_note", "arguments": {"text": "one"}},
                {"id": "two", "route": "add_note", "arguments": {"text": "two"}},
            ]
        },
    },
    "routes": [
        {
            "id": "天气 / weather",
            "description": "The forecast for a city.",
            "keywords": ["weather", "天气"],
            "pinned": True,
            "risk": "read",
            "parameters": taking("city"),
            "handler": {"python": "handlers:weather"},
        },
        {
            "id": "add_note",
            "description": "Add a line to the notes.",
            "keywords": ["note"],
            "risk": "write",
            "parameters": taking("text"),
            "handler": {"python": "handlers:add"},
        },
        {"id": "add_both", "keywords": ["both"], "risk": "read", "handler": {"plan": "both"}},
        {"id": "add_later", "keywords": ["later"], "risk": "read", "handler": {"plan": "later"}},
        {
            "id": "wait",
            "keywords": ["wait"],
            "risk": "read",
            "handler": {"python": "handlers:wait"},
        },
        {"id": "greet", "examples": ["hello there"]},
        upstream("echo", parameters=REPLY, max_output_kilobytes=8),
        upstream("echo", "dangerous", id="risky_echo", parameters=REPLY),
        upstream("pid"),
        upstream("hang"),
    ],
}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "routes").mkdir()
    (tmp_path / "routes/table.yaml").write_text(json.dumps(TABLE, ensure_ascii=False), "utf-8")
    (tmp_path / "handlers.py").write_text(HANDLERS)
    return tmp_path


@pytest.fixture
def notes(project):
    """The lines that `add_note` has written."""
    file = project / "notes.txt"
    return lambda: file.read_text("utf-8").splitlines() if file.exists() else []
