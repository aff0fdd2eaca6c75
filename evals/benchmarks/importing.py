"""Time and memory of `routekit import`, on a small input, a usual one and one ten times that.

python evals/benchmarks/importing.py
"""

import json
import tempfile
from pathlib import Path

from processes import ROUTEKIT, measured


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
        for count in (usual // 10, usual, 10 * usual):
            with tempfile.TemporaryDirectory() as folder:
                for version, turn in enumerate(("first", "again")):
                    Path(folder, name).write_text(make(count, version), "utf-8")
                    command = [*ROUTEKIT, "import", name, "-o", "routes/a.yaml"]
                    figures = measured(command, cwd=Path(folder))
                    print(f"{make.__name__} {count:,}, {turn}: {figures}", flush=True)


if __name__ == "__main__":
    main()
