"""`route --batch` on ever longer input: the rate should hold, and so should the memory.

    python evals/benchmarks/batch.py DATA [--set clinc150] [--lines 10000 1000000]

The lines are the set's test requests, over and over. routekit keeps no results, so each is routed
anew. Tracing is on, and the time is the whole process's. First, from Python, `route_many` is set
beside `route` on the same requests: it should give the same decisions, times the cores as fast.
"""

import argparse
import json
import time
from itertools import cycle, islice
from pathlib import Path

from homes import scratch_home
from processes import ROUTEKIT, measured
from public_sets import read_set

from routekit import Router
from routekit.core.cores import usable_cores


def beside_single_requests(table: Path, texts: list[str]) -> None:
    router = Router.load(table, mode="retrieval")
    router.route_many(texts)  # So that neither way meets a word for the first time.
    ways = {
        "singly": lambda: list(map(router.route, texts)),
        "together": lambda: router.route_many(texts),
    }
    decisions, rates = {}, {}
    for name, way in ways.items():
        started, cpu_started = time.perf_counter(), time.process_time()
        decisions[name] = way()
        rates[name] = len(texts) / (time.perf_counter() - started)
        cpu_ms = (time.process_time() - cpu_started) * 1000 / len(texts)
        print(f"{name}: {rates[name]:.0f} a second, {cpu_ms:.2f} ms of CPU each")
    unlike = sum(one != other for one, other in zip(*decisions.values(), strict=True))
    gain = rates["together"] / rates["singly"]
    print(f"{gain:.1f} times on {usable_cores()} cores; {unlike} decisions differ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="clinc150")
    parser.add_argument("--lines", type=int, nargs="+", default=[10_000, 1_000_000])
    arguments = parser.parse_args()
    cases = read_set(arguments.data, arguments.set, "test").cases
    table = arguments.data / arguments.set / "routes.yaml"
    command = [*ROUTEKIT, "route", "-t", table]
    with scratch_home() as folder:
        beside_single_requests(table, [text for text, _ in cases[:: len(cases) // 2000 + 1]])
        measured([*command, "warm up"])
        for count in arguments.lines:
            with (folder / "batch.jsonl").open("w") as batch:
                for text, _ in islice(cycle(cases), count):
                    print(json.dumps({"text": text}), file=batch)
            run = measured([*command, "--batch", batch.name])
            print(f"{count:,} lines: {run}, {count / run.seconds:.0f} a second", flush=True)


if __name__ == "__main__":
    main()
