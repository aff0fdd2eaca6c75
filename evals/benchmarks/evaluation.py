"""Times eval and tune, as whole commands: python evals/benchmarks/evaluation.py DATA

DATA/clinc150 has routes.yaml, dev.jsonl and test.jsonl, the last with 5,500 cases.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GREETINGS = ("", "hi ", "hey ", "hello ", "ok ", "so ", "well ", "um ", "now ", "right ")


def measure(title: str, *arguments: object) -> None:
    command = [sys.executable, "-m", "routekit", *map(str, arguments)]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    complaint = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) > 1 or "Traceback" in complaint:
        sys.exit(complaint)
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{title:<34}{wall:6.1f} s{cpu:7.1f} s of CPU{usage.ru_maxrss / 1024:7.0f} MB")


def tenfold(cases: Path, folder: Path) -> Path:
    """Each copy has its own wording, so that no cache could help."""
    rows = [json.loads(line) for line in cases.read_text("utf-8").splitlines()]
    copies = (row | {"text": greeting + row["text"]} for greeting in GREETINGS for row in rows)
    path = folder / cases.name
    path.write_text("".join(json.dumps(row) + "\n" for row in copies))
    return path


def main(data: Path) -> None:
    table, test, dev = (data / name for name in ("routes.yaml", "test.jsonl", "dev.jsonl"))
    os.environ["ROUTEKIT_LLM"] = "none"
    measure("warming the cache", "route", "-t", table, "--no-trace", "hello there")
    for options in ((), ("--format", "html"), ("--against", table), ("--perturb",)):
        measure(" ".join(("eval, 5,500 cases", *options[:1])), "eval", "-t", table, test, *options)
    measure("tune, 3,100 cases", "tune", "-t", table, dev)
    with tempfile.TemporaryDirectory() as folder:
        measure("eval, 55,000 cases", "eval", "-t", table, tenfold(test, Path(folder)))
        measure("tune, 31,000 cases", "tune", "-t", table, tenfold(dev, Path(folder)))


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "clinc150")
