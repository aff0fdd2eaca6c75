"""Time and memory of `routekit import`, on a usual input and on one ten times the size.

python evals/benchmarks/importing.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def timed(folder: Path, *arguments: object) -> str:
    """Runs the command in `folder`, and says what it cost."""
    command = [sys.executable, "-m", "routekit", *map(str, arguments)]
    start = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode())
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{seconds:.2f} s ({cpu:.2f} s of CPU), {usage.ru_maxrss / 1024:.0f} MB"


def description(number: int, version: int) -> str:
    """One in ten differs between versions."""
    return (
        f"Look up record {number} by its fields, 按条件查询记录 (v{version * (number % 10 == 0)})."
    )


def schema() -> dict:
    field = {"type": "string", "description": "A value that the record must have."}
    return {"type": "object", "properties": {f"field_{n}": field for n in range(5)}}


def tools(count: int, version: int) -> str:
    listed = [
        {"name": f"tool_{n}", "description": description(n, version), "inputSchema": schema()}
        for n in range(count)
    ]
    return json.dumps({"tools": listed})


def openapi(count: int, version: int) -> str:
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Record"}}}}
    paths = {
        f"/records/{n}": {"post": {"summary": description(n, version), "requestBody": body}}
        for n in range(count)
    }
    components = {"schemas": {"Record": schema()}}
    return json.dumps({"openapi": "3.1.0", "paths": paths, "components": components})


def rows(count: int, version: int) -> str:
    lines = (f'"{description(n, version)}",intent_{n % 150}\n' for n in range(count))
    return "text,label\n" + "".join(lines)


def main() -> None:
    for make, name, usual in (
        (tools, "a.json", 200),
        (openapi, "a.json", 200),
        (rows, "a.csv", 10_000),
    ):
        for count in (usual, 10 * usual):
            with tempfile.TemporaryDirectory() as folder:
                for version, turn in enumerate(("first", "again")):
                    Path(folder, name).write_text(make(count, version), "utf-8")
                    figures = timed(Path(folder), "import", name, "-o", "routes/a.yaml")
                    print(f"{make.__name__} {count:,}, {turn}: {figures}", flush=True)


if __name__ == "__main__":
    main()
