"""One request at a time through each interface, on tables of three sizes, short and long.

python evals/benchmarks/interfaces.py DATA [python] [http] [mcp] [run] [inputs]

DATA holds toolbench, whose first tools make the tables and whose requests are each sent once.
A long request is several of them joined. A short task for `run` is a tool's description; a long
one is a keyword and then a long request. Tracing is on, and each handler does nothing, in Python.

`inputs` needs no data. It sends values, a dialogue and a message list, of the usual size and ten
times that, through each interface that takes them.
"""

import argparse
import json
import os
import random
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import httpx2
import inputs
import processes
import yaml
from anyio.from_thread import start_blocking_portal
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
        spent = milliseconds(send, texts)
        self.report(name, f"{statistics.median(spent):.1f} ms, slowest {max(spent):.1f}")

    def report(self, name: str, figures: object) -> None:
        print(f"{len(self.routes):>6,} routes  {name:<38}{figures}", flush=True)


def milliseconds(send: Callable, sent: Iterable) -> list[float]:
    """Of each but the first, which warms up."""
    spent = []
    for each in sent:
        started = time.perf_counter()
        send(each)
        spent.append(1000 * (time.perf_counter() - started))
    return spent[1:]


@contextmanager
def serving(folder: Path) -> Iterator[httpx2.Client]:
    os.environ["ROUTEKIT_TOKEN"] = TOKEN
    server = Server(folder, "--allow-run")
    try:
        with httpx2.Client(base_url=server.url, headers=BEARER, trust_env=False) as client:
            yield client
    finally:
        server.process.terminate()
        server.process.wait()


def mcp_beside(client: httpx2.Client) -> Client:
    async_client = httpx2.AsyncClient(headers=BEARER, trust_env=False)
    url = str(client.base_url.join("/mcp"))
    return Client(streamable_http_client(url, http_client=async_client))


@contextmanager
def calling(client: Client) -> Iterator[Callable[[str, dict], None]]:
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):

        def call(tool: str, arguments: dict) -> None:
            result = portal.call(client.call_tool, tool, arguments)
            assert not result.is_error, result

        yield call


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
    with serving(bench.folder) as client:

        def sender(path: str, key: str) -> Callable[[str], object]:
            return lambda text: client.post(path, json={key: text}).raise_for_status()

        for length in TIMES:
            route, start = sender("/v1/route", "text"), sender("/v1/runs", "task")
            bench.time(f"POST /v1/route, {length}", route, bench.requests(length))
            bench.time(f"POST /v1/runs, {length}", start, bench.tasks(length))
        use_tools(bench, "HTTP", mcp_beside(client))


def mcp(bench: Bench) -> None:
    arguments = ["mcp", "-t", str(bench.table)]
    started = StdioServerParameters(
        command=processes.ROUTEKIT[0], args=arguments, env={**os.environ}
    )
    use_tools(bench, "stdio", Client(started))


def use_tools(bench: Bench, transport: str, client: Client) -> None:
    with calling(client) as call:
        for length in TIMES:
            name = f"MCP on {transport}, find_tools, {length}"
            bench.time(
                name, lambda text: call("find_tools", {"text": text}), bench.requests(length)
            )
        name = f"MCP on {transport}, call_tool"
        bench.time(name, lambda route: call("call_tool", {"name": route}), bench.calls())


def larger_inputs(folder: Path) -> None:
    table, batch = folder / "routes.yaml", folder / "batch.jsonl"
    table.write_text(json.dumps(inputs.TABLE))
    router = Router.load(table, record=True)

    def in_python(body: dict) -> object:
        return router.select_tools(body["messages"]) if "messages" in body else router.route(**body)

    def timed(send: Callable[[dict], object]) -> Callable[[list[dict]], str]:
        return lambda bodies: f"{statistics.median(milliseconds(send, bodies)):.1f} ms"

    def as_batch(bodies: list[dict]) -> str:
        batch.write_text("".join(json.dumps(body) + "\n" for body in bodies))
        return str(
            processes.measured([*processes.ROUTEKIT, "route", "-t", table, "--batch", batch])
        )

    with serving(folder) as client, calling(mcp_beside(client)) as call:
        ways = {
            "Python": timed(in_python),
            "MCP": timed(lambda body: call("find_tools", body)),
            "HTTP": timed(lambda body: client.post("/v1/route", json=body).raise_for_status()),
            f"route --batch of {TIMES['long']}": as_batch,
        }
        numbers = count()
        for make in (inputs.values, inputs.dialogue, inputs.messages):
            for name in ("Python", "MCP") if make is inputs.messages else ways:
                usual, larger = (
                    ways[name]([make(scale, next(numbers)) for _ in range(TIMES["long"])])
                    for scale in (1, 10)
                )
                print(f"{make.__name__:<10}{name:<21}{usual}; ten times: {larger}", flush=True)


def main() -> None:
    interfaces = {each.__name__: each for each in (python, http, mcp, run)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("only", nargs="*", metavar="|".join([*interfaces, "inputs"]))
    parser.add_argument("--routes", type=int, nargs="+", default=SIZES)
    given = parser.parse_args()
    chosen = [interfaces[name] for name in given.only or interfaces if name != "inputs"]
    with scratch_home() as folder:
        if not given.only or "inputs" in given.only:
            larger_inputs(folder)
        for size in given.routes if chosen else ():
            bench = Bench(given.data / "toolbench", folder, size)
            for interface in chosen:
                interface(bench)


if __name__ == "__main__":
    main()
