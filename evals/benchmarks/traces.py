"""What recording costs, and how fast a large store answers.

python evals/benchmarks/traces.py overhead TABLE CASES.jsonl
python evals/benchmarks/traces.py large TABLE CASES.jsonl [--traces 1000000]
"""

import argparse
import json
import time
from dataclasses import replace
from itertools import cycle, islice
from operator import attrgetter
from pathlib import Path
from statistics import median

import processes
from homes import scratch_home
from processes import ROUTEKIT, measured

from routekit import Router
from routekit.core.request import Request
from routekit.core.table import TraceSettings
from routekit.routing.compiled import compile_table
from routekit.store.traces.schema import trace_database


def overhead(table, cases, texts, rounds):
    for name, arguments in {"one request": [texts[0]], "batch": ["--batch", cases]}.items():
        command = [*ROUTEKIT, "route", "-t", table, "--json", *arguments]
        measured(command)
        pairs = [(measured([*command, "--no-trace"]), measured(command)) for _ in range(rounds)]
        for clock, read in (("wall", attrgetter("seconds")), ("CPU", attrgetter("cpu_seconds"))):
            base = median(read(off) for off, _ in pairs)
            added = median(read(on) - read(off) for off, on in pairs)
            print(f"{name}, {clock}: {base:.3f} s, {1000 * added:+.0f} ms ({added / base:+.1%})")


def large(table, texts, count, rounds):
    compiled = compile_table(table)
    settings = replace(compiled.table.settings, traces=TraceSettings(max_megabytes=count))
    compiled = replace(compiled, table=replace(compiled.table, settings=settings))
    router = Router(compiled, mode="retrieval", record=True)
    decided = [(request, router.cascade.decide(request)) for request in map(Request, texts)]
    start = time.process_time()
    for request, decision in islice(cycle(decided), count):
        router.recorder.record(request, decision)
    router.recorder.flush()
    print(f"recording: {(time.process_time() - start) / count * 1e6:.1f} µs of CPU a trace")
    database = trace_database()
    [(stored,)] = database.rows("SELECT COUNT(*) FROM traces")
    [(some_id,)] = database.rows("SELECT id FROM traces ORDER BY at LIMIT 1")
    print(f"{stored:,} traces are stored")
    for command in (
        ["last"],
        [some_id[:12]],
        ["list"],
        ["list", "--route", "no such route"],
        ["list", "--text", "no such text"],
        ["stats"],
    ):
        took = processes.median([*ROUTEKIT, "trace", *command], rounds)
        print(f"trace {' '.join(command)}: {took}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("overhead", "large"))
    parser.add_argument("table", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--traces", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    texts = [json.loads(line)["text"] for line in given.cases.read_text("utf-8").splitlines()]
    with scratch_home():
        if given.what == "overhead":
            overhead(given.table, given.cases, texts, given.rounds)
        else:
            large(given.table, texts, given.traces, given.rounds)


if __name__ == "__main__":
    main()
