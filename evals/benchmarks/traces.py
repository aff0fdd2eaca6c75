"""What a trace and a session cost, and how fast a large store answers.

python evals/benchmarks/traces.py request TABLE CASES
python evals/benchmarks/traces.py overhead TABLE CASES.jsonl
python evals/benchmarks/traces.py large TABLE CASES.jsonl [--traces 1000000]
"""

import argparse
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
from routekit.cases import read_cases
from routekit.core.request import Request
from routekit.core.table import TraceSettings
from routekit.language.parts import parts
from routekit.routing.compiling.compiled import compile_table
from routekit.store.traces.schema import trace_database


def one_request(table, texts, rounds, count=500):
    """CPU time, the writer's included, of the requests that a rule decides."""
    plain, traced = Router.load(table), Router.load(table, record=True)
    inquiries = [plain.cascade.read(Request(text)) for text in texts]
    ruled = [i.request.text for i in inquiries if i.ruling and not parts(i.reading, i.keywords)]

    def microseconds(router, turns):
        start = time.process_time()
        for number, text in enumerate(islice(cycle(ruled), count)):
            router.route(text, session=turns and f"{start} {number // turns}")
        traced.recorder.flush()
        return (time.process_time() - start) / count * 1e6

    ways = {
        "alone": (plain, None),
        "traced": (traced, None),
        "the first turn of a session": (plain, 1),
        "in sessions of 3 turns": (plain, 3),
        "in sessions of 10 turns": (plain, 10),
        "in sessions of 10 turns, traced": (traced, 10),
    }
    taken = [[microseconds(*way) for way in ways.values()] for _ in range(rounds)]
    least = list(map(min, zip(*taken, strict=True)))
    for name, spent in zip(ways, least, strict=True):
        print(f"{name}: {spent:.0f} µs, {spent / least[0]:.2f}×")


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
    parser.add_argument("what", choices=("request", "overhead", "large"))
    parser.add_argument("table", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--traces", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    texts = [case.text for case in read_cases(given.cases)]
    with scratch_home():
        if given.what == "request":
            one_request(given.table, texts, given.rounds)
        elif given.what == "overhead":
            overhead(given.table, given.cases, texts, given.rounds)
        else:
            large(given.table, texts, given.traces, given.rounds)


if __name__ == "__main__":
    main()
