"""What recording costs, and how fast a large store answers.

python evals/benchmarks/traces.py overhead TABLE CASES.jsonl
python evals/benchmarks/traces.py large TABLE CASES.jsonl [--traces 1000000]
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from routekit import Router
from routekit.core.request import Request
from routekit.core.table import TraceSettings
from routekit.routing.compiled import compile_table
from routekit.store.traces.schema import trace_database
from routekit.table.home import cache_folder


def timed(*arguments):
    """The wall and CPU seconds of one command."""
    command = [sys.executable, "-m", "routekit", *map(str, arguments)]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def overhead(table, cases, texts, rounds):
    for name, arguments in {"one request": [texts[0]], "batch": ["--batch", cases]}.items():
        command = ["route", "-t", table, "--json", *arguments]
        timed(*command)
        pairs = [(timed(*command, "--no-trace"), timed(*command)) for _ in range(rounds)]
        for place, clock in enumerate(("wall", "CPU")):
            base = median(off[place] for off, _ in pairs)
            added = median(on[place] - off[place] for off, on in pairs)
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
        wall, cpu = map(
            median, zip(*(timed("trace", *command) for _ in range(rounds)), strict=True)
        )
        print(f"trace {' '.join(command)}: {wall:.2f} s, CPU {cpu:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("overhead", "large"))
    parser.add_argument("table", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--traces", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    texts = [json.loads(line)["text"] for line in given.cases.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as home:
        for shared in ("models", "vectors"):
            (cache_folder() / shared).mkdir(parents=True, exist_ok=True)
            Path(home, shared).symlink_to(cache_folder() / shared)
        os.environ["ROUTEKIT_HOME"] = home
        os.environ.pop("ROUTEKIT_STORE", None)
        if given.what == "overhead":
            overhead(given.table, given.cases, texts, given.rounds)
        else:
            large(given.table, texts, given.traces, given.rounds)


if __name__ == "__main__":
    main()
