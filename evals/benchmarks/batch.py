"""`route --batch` on ever longer input: the rate should hold, and so should the memory.

    python evals/benchmarks/batch.py DATA [--set clinc150] [--lines 10000 1000000]

The lines are the set's test requests, over and over. routekit keeps no results, so each is routed
anew. Tracing is on, and the time is the whole process's.
"""

import argparse
import json
from itertools import cycle, islice
from pathlib import Path

from homes import scratch_home
from processes import ROUTEKIT, measured
from public_sets import read_set


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="clinc150")
    parser.add_argument("--lines", type=int, nargs="+", default=[10_000, 1_000_000])
    arguments = parser.parse_args()
    cases = read_set(arguments.data, arguments.set, "test").cases
    command = [*ROUTEKIT, "route", "-t", arguments.data / arguments.set / "routes.yaml"]
    with scratch_home() as folder:
        measured([*command, "warm up"])
        for count in arguments.lines:
            with (folder / "batch.jsonl").open("w") as batch:
                for text, _ in islice(cycle(cases), count):
                    print(json.dumps({"text": text}), file=batch)
            run = measured([*command, "--batch", batch.name])
            print(f"{count:,} lines: {run}, {count / run.seconds:.0f} a second", flush=True)


if __name__ == "__main__":
    main()
