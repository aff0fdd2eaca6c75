"""How a table fares on the afternoon that it is written, through `routekit route --batch`.

    python evals/benchmarks/first_tables.py [DATA] [--encoder NAME] [--failures]

A message is routed when its `route` and `not` hold and no wrong risky route is chosen. DATA adds
small tables cut from the public sets, which people wrote.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import yaml
from public_sets import read_set

FIRST = Path(__file__).parents[2] / "samples" / "first"
ABOUT_VALUES = ("numbers", "corrections", "refusal_as_value")
CUT_FROM = ("clinc150", "banking77", "massive_zh")
CUTS = 4


def cases_of(folder: Path) -> list[dict]:
    return list(map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines()))


def table_of(folder: Path, *, drafted: bool = False) -> dict:
    table = yaml.safe_load((folder / "routes.yaml").read_bytes())
    routes = {route["id"]: route for route in table["routes"]}
    for line in (folder / "drafts.tsv").read_text("utf-8").splitlines() if drafted else ():
        name, *texts = line.split("\t")
        if name == "-":
            table.setdefault("out_of_scope", []).extend(texts)
        else:
            routes[name]["model_examples"] = texts
    return table


def cut_tables(data: Path, split: str) -> Iterator[tuple[str, dict, list[dict]]]:
    """16 routes of 4 examples; a fifth of the messages are for the routes that were left out."""
    for name in CUT_FROM:
        whole, rng = read_set(data, name, split), random.Random(0)
        for _ in range(CUTS):
            routes = rng.sample([r for r in whole.table["routes"] if len(r["examples"]) > 3], 16)
            routes = [{"id": r["id"], "examples": rng.sample(r["examples"], 4)} for r in routes]
            ids = {route["id"] for route in routes}
            inside = [case for case in whole.cases if case[1] in ids]
            inside = rng.sample(inside, min(len(inside), 160))
            outside = [(text, None) for text, route in whole.cases if route not in ids]
            cases = inside + rng.sample(outside, len(inside) // 4)
            yield name, {"routes": routes}, [{"text": t, "route": r} for t, r in cases]


def decide(table: dict, cases: list[dict]) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "routes.yaml")
        path.write_text(yaml.safe_dump(table, allow_unicode=True), "utf-8")
        command = [sys.executable, "-m", "routekit", "route", "--table", path, "--batch", "-"]
        lines = "".join(json.dumps({"text": case["text"]}) + "\n" for case in cases)
        done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    return list(map(json.loads, done.stdout.splitlines()))


def chosen(decision: dict) -> str | None:
    return decision["route"] if decision["outcome"] in ("matched", "confirm") else None


def judge(case: dict, decision: dict) -> tuple[bool, bool]:
    """Whether it is routed, and whether a wrong risky route is chosen."""
    parts = [decision, *decision["also"]]
    expected = [case.get("route"), *case.get("also", [])]
    risky = any(part["outcome"] == "confirm" and part["route"] not in expected for part in parts)
    holds = case.get("route", chosen(decision)) == chosen(decision)
    holds &= not any(chosen(part) in case.get("not", []) for part in parts)
    return holds and not risky, risky


def suites(data: Path | None, split: str) -> Iterator[tuple[str, dict, list[dict]]]:
    for group in ("sealed", "held_out", "fitted"):
        for folder in sorted((FIRST / group).iterdir()):
            yield group, table_of(folder), cases_of(folder)
            yield f"{group}, drafted", table_of(folder, drafted=True), cases_of(folder)
    for folder in sorted((FIRST / "kinds").iterdir()):
        if folder.name not in ABOUT_VALUES:
            yield "kinds", table_of(folder), cases_of(folder)
    for _, table, cases in cut_tables(data, split) if data else ():
        yield "cut from public sets", table, cases


def figures(case: dict, decision: dict) -> dict[str, bool]:
    routed, risky = judge(case, decision)
    kind, language = (case.get("tags") or ["", ""])[:2]
    found = {"routed": routed, "wrong risky": risky}
    if language in ("en", "zh"):
        found[language] = routed
    if kind in ("refusal", "mention"):
        found["wrong risky on refusals and mentions"] = risky
    if chosen(decision):
        found["precision"] = routed
    if case.get("route"):
        found["first candidate"] = [c["route"] for c in decision["candidates"][:1]] == [
            case["route"]
        ]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--split", default="test")
    parser.add_argument("--encoder")
    parser.add_argument("--failures", action="store_true")
    arguments = parser.parse_args()
    results = defaultdict(lambda: defaultdict(list))
    for name, table, cases in suites(arguments.data, arguments.split):
        if arguments.encoder:
            table.setdefault("settings", {})["encoder"] = arguments.encoder
        for case, decision in zip(cases, decide(table, cases), strict=True):
            for figure, value in figures(case, decision).items():
                results[name][figure].append(value)
            if arguments.failures and not judge(case, decision)[0]:
                print(name, repr(case["text"]), case.get("route"), chosen(decision), sep="\t")
    for name, found in results.items():
        shares = (f"{k} {100 * sum(v) / len(v):.1f}" for k, v in sorted(found.items()))
        print(f"{name} ({len(found['routed'])}):", ", ".join(shares))


if __name__ == "__main__":
    main()
