"""Small tables for the tests of running."""

import time
from pathlib import Path

import pytest
import yaml

from routekit.api import Router


def tool(name, handler=None, *, takes="", risk="read", **fields):
    """A route that its own name selects. `takes` lists text arguments; `name!` is required."""
    route = {"id": name, "keywords": [name], "risk": risk}
    if takes:
        route["parameters"] = {
            "type": "object",
            "properties": {word.rstrip("!"): {"type": "string"} for word in takes.split()},
            "required": [word[:-1] for word in takes.split() if word.endswith("!")],
        }
    return route | ({"handler": handler} if handler else {}) | fields


def write_table(folder, *routes, run=None, **sections):
    table = {"settings": {"encoder": "none", "run": run or {}}, "routes": list(routes)} | sections
    (folder / "routes.yaml").write_text(yaml.safe_dump(table, allow_unicode=True), "utf-8")
    return folder / "routes.yaml"


@pytest.fixture
def load(tmp_path):
    """Loads routes from a file in the test's folder. `code` is the module `tools` beside it."""
    routers = []

    def load(*routes, code="", **sections):
        (tmp_path / "tools.py").write_text(code, "utf-8")
        routers.append(Router.load(write_table(tmp_path, *routes, **sections)))
        return routers[-1]

    yield load
    for router in routers:
        router.close()


def bind(router, name, *results):
    """Binds a handler that gives or raises `results` in turn. Returns the list of its calls."""
    calls = []

    @router.handler(name)
    def handler(**arguments):
        calls.append(arguments)
        result = results[min(len(calls), len(results)) - 1]
        if isinstance(result, Exception):
            raise result
        return result

    return calls


def path_of(run):
    return [f"{step.route}:{step.status}" for step in run.steps if step.status]


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def is_gone(pid):
    return not Path(f"/proc/{int(pid)}").exists()
