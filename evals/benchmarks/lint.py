"""How much lint finds, how much it says, and what it costs.

    python evals/benchmarks/lint.py DATA [--rewordings FILE]

FILE is a JSON object from the ids of some of metatool's routes to their descriptions in other
words. Each is planted as a new route, and counts as found if a listed finding holds both routes.
It derives from the data, so it is kept with the data.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import yaml
from processes import ROUTEKIT, measured

from routekit.lint.linter import lint


def read_table(data: Path, name: str) -> dict:
    return yaml.load((data / name / "routes.yaml").read_bytes(), yaml.CBaseLoader)


def write_table(table: dict, path: Path) -> Path:
    path.write_text(yaml.dump(table, Dumper=yaml.CSafeDumper, allow_unicode=True), "utf-8")
    return path


def planted_duplicates(data: Path, rewordings: dict[str, str], scratch: Path) -> None:
    table = read_table(data, "metatool")
    plants = {name: f"planted_{number}" for number, name in enumerate(rewordings)}
    table["routes"] += [{"id": plants[name], "description": rewordings[name]} for name in plants]
    report = lint(write_table(table, scratch / "planted.yaml"), only=["similar-descriptions"])
    clusters = [set(problem.finding.routes) for problem in report.problems]
    missed = [name for name in plants if not any({name, plants[name]} <= c for c in clusters)]
    print(
        f"planted duplicates: {len(plants) - len(missed)} of {len(plants)} found, among "
        f"{len(clusters)} clusters of up to {max(map(len, clusters))} routes; missed {missed}"
    )


def cost(name: str, table: Path) -> None:
    report = lint(table)  # This also warms the cache.
    figures = measured([*ROUTEKIT, "lint", "-t", table], status=int(report.fails(strict=False)))
    listed = Counter(problem.rule for problem in report.problems)
    print(f"{name}: {figures}, {listed.total()} findings listed", flush=True)
    for rule, count in listed.items():
        print(f"    {rule}: {count} of {count + report.unlisted.get(rule, 0)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rewordings", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.rewordings:
            rewordings = json.loads(options.rewordings.read_bytes())
            planted_duplicates(options.data, rewordings, Path(folder))
        for name in ("hint3_sofmattress", "metatool", "clinc150", "toolbench"):
            cost(name, options.data / name / "routes.yaml")
        table = read_table(options.data, "toolbench")
        table["routes"] = [r | {"id": f"{r['id']} {n}"} for r in table["routes"] for n in range(10)]
        cost("toolbench ten times over", write_table(table, Path(folder) / "large.yaml"))


if __name__ == "__main__":
    main()
