"""One request at a time through each interface, on tables of three sizes, short and long.

python evals/benchmarks/interfaces.py DATA [python] [http] [mcp] [run]

DATA holds toolbench, whose first tools make the tables and whose requests are each sent once.
A long request is several of them joined. A short task for `run` is a tool's description; a long
one is a keyword and then a long request. Tracing is on, and each handler does nothing, in Python.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import httpx2
import processes
import yaml
from homes import scratch_home
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from serving import Server

from routekit import Router

SIZES = (15, 150, 1500)
LONG_CHARACTERS = 4000
TIMES = {"short": 60, "long": 12}
TOKEN = "benchmark-0123456789"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


class Bench:
    """One table, in `folder`, and what is sent to it."""

    def __init__(self, data: Path, folder: Path, size: int) -> None:
        tools = yaml.load((data / "routes.yaml").read_bytes(), yaml.CBaseLoader)["routes"]
        handled = {"risk": "read", "handler": {"python": "tools:nothing"}}
        routes = [
            {"id": t["id"], "description": t["description"], "keywords": [f"job{n}x"], **handled}
            for n, t in enumerate(tools[:size])
        ]
        table = {"settings": {"encoder": "english"}, "routes": routes}
        self.folder, self.table, self.routes = folder, folder / "routes.yaml", routes
        self.table.write_text(yaml.dump(table, Dumper=yaml.CSafeDumper), "utf-8")
        (folder / "tools.py").write_text("def nothing():\n    return 'done'\n")
        lines = (data / "test.jsonl").read_text("utf-8").splitlines()
        self._requests = [json.loads(line)["text"] for line in lines]
        self._random = random.Random(size)
        Router.load(self.table).route(self._requests[0])  # Compiles it, which is not timed here.

    def requests(self, length: str) -> list[str]:
        """One more than is timed, to warm up with."""
        if length == "short":
            return self._random.sample(self._requests, TIMES[length] + 1)
        joined = (self._random.sample(self._requests, 40) for _ in range(TIMES[length] + 1))
        return [" ".join(texts)[:LONG_CHARACTERS] for texts in joined]

    def tasks(self, length: str) -> list[str]:
        routes = self._random.choices(self.routes, k=TIMES[length] + 1)
        if length == "short":
            return [route["description"] or route["id"] for route in routes]
        pairs = zip(routes, self.requests(length), strict=True)
        return [f"{route['keywords'][0]}: {text}" for route, text in pairs]

    def calls(self) -> list[str]:
        return [route["id"] for route in self._random.choices(self.routes, k=TIMES["short"] + 1)]

    def time(self, name: str, send: Callable[[str], object], texts: Iterable[str]) -> None:
        spent = []
        for text in texts:
            started = time.perf_counter()
            send(text)
            spent.append(1000 * (time.perf_counter() - started))
        self.report(name, f"{statistics.median(spent[1:]):.1f} ms, slowest {max(spent[1:]):.1f}")

    def report(self, name: str, figures: object) -> None:
        print(f"{len(self.routes):>6,} routes  {name:<38}{figures}", flush=True)


def python(bench: Bench) -> None:
    router = Router.load(bench.table, record=True)
    for length in TIMES:
        bench.time(f"Router.route, {length}", router.route, bench.requests(length))
        bench.time(f"Router.select_tools, {length}", router.select_tools, bench.requests(length))


def run(bench: Bench) -> None:
    with Router.load(bench.table, record=True) as router:
        bench.time("Router.call", router.call, bench.calls())
        for length in TIMES:
            tasks = bench.tasks(length)
            bench.time(f"Router.run, {length}", router.run, tasks)
            runs = router.list_runs(limit=len(tasks))
            called = [each for each in runs if each.steps]
            bench.report("  of which called a handler", f"{len(called)} of {len(runs)}")
            shown = (called or runs)[0]
            status = {"done": 0, "gave_up": 1, "needs_input": 4}[shown.status]
            command = [*processes.ROUTEKIT, "run", "-t", bench.table, "--json", "--", shown.task]
            took = sorted(processes.measured(command, status=status) for _ in range(3))[1]
            bench.report(f"routekit run, {length}, whole process", f"{took}; {shown.status}")


def http(bench: Bench) -> None:
    os.environ["ROUTEKIT_TOKEN"] = TOKEN
    server = Server(bench.folder, "--allow-run")
    try:
        with httpx2.Client(base_url=server.url, headers=BEARER, trust_env=False) as client:

            def sender(path: str, key: str) -> Callable[[str], object]:
                return lambda text: client.post(path, json={key: text}).raise_for_status()

            for length in TIMES:
                route, start = sender("/v1/route", "text"), sender("/v1/runs", "task")
                bench.time(f"POST /v1/route, {length}", route, bench.requests(length))
                bench.time(f"POST /v1/runs, {length}", start, bench.tasks(length))
        async_client = httpx2.AsyncClient(headers=BEARER, trust_env=False)
        transport = streamable_http_client(f"{server.url}/mcp", http_client=async_client)
        asyncio.run(use_tools(bench, "HTTP", Client(transport)))
    finally:
        server.process.terminate()
        server.process.wait()


def mcp(bench: Bench) -> None:
    arguments = ["mcp", "-t", str(bench.table)]
    started = StdioServerParameters(
        command=processes.ROUTEKIT[0], args=arguments, env={**os.environ}
    )
    asyncio.run(use_tools(bench, "stdio", Client(started)))


async def use_tools(bench: Bench, transport: str, client: Client) -> None:
    loop = asyncio.get_running_loop()

    def sender(tool: str, key: str) -> Callable[[str], None]:
        def send(text: str) -> None:
            call = client.call_tool(tool, {key: text})
            result = asyncio.run_coroutine_threadsafe(call, loop).result()
            assert not result.is_error, result

        return send

    def time_each() -> None:
        for length in TIMES:
            name = f"MCP on {transport}, find_tools, {length}"
            bench.time(name, sender("find_tools", "text"), bench.requests(length))
        bench.time(f"MCP on {transport}, call_tool", sender("call_tool", "name"), bench.calls())

    async with client:
        await asyncio.to_thread(time_each)


def main() -> None:
    interfaces = {each.__name__: each for each in (python, http, mcp, run)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("only", nargs="*", metavar="|".join(interfaces))
    parser.add_argument("--routes", type=int, nargs="+", default=SIZES)
    given = parser.parse_args()
    chosen = [interfaces[name] for name in given.only or interfaces]
    with scratch_home() as folder:
        for size in given.routes:
            bench = Bench(given.data / "toolbench", folder, size)
            for interface in chosen:
                interface(bench)


if __name__ == "__main__":
    main()
