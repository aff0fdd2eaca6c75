"""What `routekit serve` sustains on loopback, with tracing on and the load on the same cores.

python evals/benchmarks/serving.py DATA

DATA holds clinc150. It needs Linux and wrk, and exits 1 if a target is missed.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import httpx2
import yaml
from homes import scratch_home
from processes import ROUTEKIT
from prometheus_client.parser import text_string_to_metric_families
from public_sets import read_set

from routekit.store.traces.schema import trace_database

CONNECTIONS = 32
MOST_P99_MS = 50
MOST_GROWTH_MB = 10
LONGEST_SOAK_SECONDS = 100
SCRIPT = """
local requests, at = {}, 0
function init(args)
  for body in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body)
  end
end
function request()
  at = at % #requests + 1
  return requests[at]
end
function done(summary, latency)
  local e = summary.errors
  print(summary.requests, summary.duration / 1e6, latency:percentile(50) / 1e3,
    latency:percentile(99) / 1e3, e.connect + e.read + e.write + e.status + e.timeout)
end
"""


@dataclass
class Load:
    requests: float
    seconds: float
    p50: float
    p99: float
    failed: float

    @property
    def rate(self) -> float:
        return self.requests / self.seconds

    def __str__(self) -> str:
        times = f"p50 {self.p50:.1f} ms, p99 {self.p99:.1f} ms"
        return f"{self.rate:,.0f} a second, {times}, {self.failed:.0f} failed"


class Server:
    def __init__(self, folder: Path, *options: str) -> None:
        self.folder = folder
        command = [*ROUTEKIT, "serve", "-t", "routes.yaml", "--port", "0", *options]
        self.process = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
        found = (re.search(r"serving on \S+:(\d+)", line) for line in self.process.stderr)
        self.port = int(next(filter(None, found))[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def metric(self, name: str, **labels: str) -> float:
        text = httpx2.get(f"{self.url}/metrics", trust_env=False).text
        samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    def start_load(
        self, bodies: str, seconds: int, connections: int = CONNECTIONS
    ) -> subprocess.Popen:
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "-s", "load.lua"]
        command = ["wrk", *options, f"{self.url}/v1/route", "--", bodies]
        return subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)

    def load(self, bodies: str, seconds: int) -> Load:
        return result_of(self.start_load(bodies, seconds))


def result_of(wrk: subprocess.Popen) -> Load:
    return Load(*map(float, wrk.communicate()[0].splitlines()[-1].split()))


def prepare(data: Path, folder: Path) -> dict:
    """150 routes, each with a keyword that only the requests meant for the rules contain."""
    labelled = read_set(data, "clinc150", "dev")
    labelled.table["settings"] = {"encoder": "english"}
    keywords = {}
    for number, route in enumerate(labelled.table["routes"]):
        keywords[route["id"]] = f"desk{number}x"
        route["keywords"] = [keywords[route["id"]]]
    texts = {
        "rules": [f"please put me through to {word} about this" for word in keywords.values()],
        "encoder": [text for text, _ in labelled.cases],
    }
    texts["mixed"] = [
        each
        for place, text in enumerate(texts["encoder"])
        for each in (text, *(texts["rules"][(3 * place + n) % len(keywords)] for n in range(3)))
    ]
    for name, some in texts.items():
        (folder / name).write_text("".join(json.dumps({"text": text}) + "\n" for text in some))
    (folder / "load.lua").write_text(SCRIPT)
    (folder / "routes.yaml").write_text(yaml.safe_dump(labelled.table))
    return labelled.table


def throughput(server: Server, bodies: str, target: int, seconds: int) -> bool:
    def counts() -> list[float]:
        decisions, cpu = "routekit_decisions_total", "process_cpu_seconds_total"
        return [
            server.metric(decisions),
            server.metric(decisions, stage="rule"),
            server.metric(cpu),
        ]

    server.load(bodies, 1)
    before, load = counts(), server.load(bodies, seconds)
    decided, by_rule, cpu = (now - then for then, now in zip(before, counts(), strict=True))
    print(f"{bodies}: {load}; {by_rule / decided:.0%} by rule, {1e6 * cpu / decided:.0f} µs of CPU")
    as_meant = round(by_rule / decided, 2) == (bodies == "rules")
    as_meant &= not server.metric("routekit_degraded_total")
    fast = load.rate >= target and load.p99 < MOST_P99_MS
    return as_meant and fast and not load.failed


def two_replicas(server: Server, seconds: int) -> None:
    """Beside the figure for one process, this shows what the interpreter's lock costs."""
    other = Server(server.folder)
    try:
        for each in (server, other):
            each.load("encoder", 2)
        started = [
            each.start_load("encoder", seconds, CONNECTIONS // 2) for each in (server, other)
        ]
        loads = list(map(result_of, started))
    finally:
        other.process.terminate()
        other.process.wait()
    rate, p99 = sum(each.rate for each in loads), max(each.p99 for each in loads)
    print(f"encoder, two replicas: {rate:,.0f} a second, p99 {p99:.1f} ms")


def tracing_cost(server: Server) -> None:
    """Short loads in turn, so that a busy neighbour slows both servers alike."""
    untraced = Server(server.folder, "--no-trace")
    try:
        for bodies in ("rules", "encoder"):
            pairs = [(server.load(bodies, 2), untraced.load(bodies, 2)) for _ in range(7)]
            kept = sorted(on.rate / off.rate for on, off in pairs)[3]
            print(f"{bodies}: tracing costs {1 - kept:.1%} of the throughput")
    finally:
        untraced.process.kill()


def memory(server: Server, requests: int) -> bool:
    """A quarter of the requests need the encoder. The load before this has filled the caches."""
    sizes, served, failed = [server.metric("process_resident_memory_bytes") / 2**20], 0.0, 0.0
    deadline = time.monotonic() + LONGEST_SOAK_SECONDS
    while served < requests and time.monotonic() < deadline:
        load = server.load("mixed", 5)
        served, failed = served + load.requests, failed + load.failed
        sizes.append(server.metric("process_resident_memory_bytes") / 2**20)
    print(f"memory over {served:,.0f} requests: {' '.join(f'{size:.0f}' for size in sizes)} MB")
    return served >= requests and sizes[-1] - sizes[0] < MOST_GROWTH_MB and not failed


def reloads(server: Server, table: dict, seconds: int) -> bool:
    """Each edit adds an example, so each is a whole new fit."""
    wrk, edits = server.start_load("mixed", seconds), 0
    while wrk.poll() is None:
        if (done := server.metric("routekit_reloads_total")) == edits:
            edits += 1
            table["routes"][0]["examples"].append(f"one more way to ask, number {edits}")
            (server.folder / "routes.yaml").write_text(yaml.dump(table, Dumper=yaml.CSafeDumper))
        time.sleep(0.5)
    load = result_of(wrk)
    print(f"across {done:.0f} reloads: {load}")
    return done > 0 and not load.failed


async def stop(server: Server) -> bool:
    """wrk cannot tell a refused connection, which carried no request, from a lost request."""
    counts: Counter[str] = Counter()
    bodies = (server.folder / "mixed").read_bytes().splitlines()
    head = b"POST /v1/route HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"

    async def client() -> None:
        while True:
            try:
                reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            except ConnectionError:
                return
            reply = b""
            try:
                while b"connection: close" not in reply:
                    body = bodies[counts.total() % len(bodies)]
                    writer.write(head % len(body) + body)
                    reply = (await reader.readuntil(b"\r\n\r\n")).lower()
                    await reader.readexactly(int(re.search(rb"content-length: (\d+)", reply)[1]))
                    counts["answered" if reply.startswith(b"http/1.1 200") else "lost"] += 1
            except (ConnectionError, asyncio.IncompleteReadError):
                counts["lost"] += 1
            writer.close()

    earlier = server.metric("routekit_decisions_total")
    asyncio.get_running_loop().call_later(2, server.process.terminate)
    await asyncio.wait_for(asyncio.gather(*(client() for _ in range(CONNECTIONS))), 20)
    status = server.process.wait(20)
    (traces,) = trace_database().row("SELECT COUNT(*) FROM traces")
    untraced = earlier + counts["answered"] - traces
    print(
        f"graceful stop: {counts['answered']:,} answered, {counts['lost']} lost, exit {status};"
        f" {traces:,} traces in all, {untraced:.0f} missing"
    )
    return not (counts["lost"] or status or untraced)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=int, default=10, help="of each timed load")
    parser.add_argument("--requests", type=int, default=200_000, help="to watch memory over")
    given = parser.parse_args()
    with scratch_home() as folder:
        table = prepare(given.data, folder)
        server = Server(folder)
        try:
            met = {
                "rules": throughput(server, "rules", 3000, given.seconds),
                "encoder": throughput(server, "encoder", 1000, given.seconds),
                "memory": memory(server, given.requests),
                "reloads": reloads(server, table, 3 * given.seconds),
                "stop": asyncio.run(stop(server)),
            }
            server = Server(folder)
            two_replicas(server, given.seconds)
            tracing_cost(server)
        finally:
            server.process.kill()
    if missed := [target for target, reached in met.items() if not reached]:
        sys.exit(f"missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
