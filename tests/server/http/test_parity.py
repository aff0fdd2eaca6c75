"""One set of cases gives the same decisions through the CLI, Python, HTTP and MCP."""

import asyncio
import json

from mcp import Client

from routekit import Router
from routekit.cases import read_cases


def test_every_interface_decides_alike(starter, routekit, monkeypatch):
    monkeypatch.setenv("ROUTEKIT_HOME", str(starter.folder / "home"))
    files = [
        starter.folder / "evals" / f"{name}.yaml" for name in ("golden_en", "golden_zh", "fuzzy")
    ]
    cases = [
        {"text": case.text, "history": [{"text": t.text, "route": t.route} for t in case.history]}
        for file in files
        for number, case in enumerate(read_cases(file))
        if case.history or number % 6 == 0
    ]

    async def through_mcp():
        async with Client(f"{starter.url}/mcp", read_timeout_seconds=60) as client:
            results = [await client.call_tool("find_tools", case) for case in cases]
        return [result.structured_content["decision"] for result in results]

    router = Router.load(starter.folder / "routes")
    expected = [router.route(**case).to_dict() for case in cases]
    assert {"rule", "retrieval", "context", "none"} <= {each["stage"] for each in expected}
    lines = "\n".join(map(json.dumps, cases))
    printed = routekit("route", "--batch", "-", stdin=lines, cwd=starter.folder).stdout
    interfaces = {
        "CLI": map(json.loads, printed.splitlines()),
        "HTTP": [starter.route(**case) for case in cases],
        "HTTP batch": starter.post("/v1/route/batch", requests=cases).json()["decisions"],
        "MCP": asyncio.run(through_mcp()),
    }
    for name, decisions in interfaces.items():
        assert [decision | {"trace_id": None} for decision in decisions] == expected, name


def test_every_interface_confirms_a_call(starter):
    asked = starter.route("refund order A1001", session="parity")
    history = [{"text": "refund order A1001", "route": asked["route"]}]

    async def through_mcp():
        async with Client(f"{starter.url}/mcp", read_timeout_seconds=60) as client:
            result = await client.call_tool("find_tools", {"text": "yes", "history": history})
        return result.structured_content["decision"]

    assert "A1001" in asked["question"]
    for agreed in (starter.route("yes", session="parity"), asyncio.run(through_mcp())):
        assert (agreed["confirmed"], agreed["arguments"]) == (True, asked["arguments"])
