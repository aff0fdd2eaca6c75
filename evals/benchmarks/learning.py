"""What 300 labels buy when `learn` chooses the requests, and what the command costs.

    python evals/benchmarks/learning.py DATA [--split test|dev] [--cost]

dev.jsonl is the traffic and its labels are the answers. With `--split dev`, a third of it is held
out to be measured in place of test.jsonl: use that while changing how requests are chosen.
"""

import argparse
import csv
import json
import random
import shutil
import tempfile
from pathlib import Path

from processes import ROUTEKIT, Measured, measured
from public_sets import read_set

from routekit import Router

LABELS = 300
RANDOM_DRAWS = 3


def errors(table: Path, cases: list[tuple[str, str | None]]) -> int:
    """Requests in scope whose first candidate is wrong."""
    inside = [(text, route) for text, route in cases if route]
    decisions = Router.load(table, mode="retrieval").route_many(text for text, _ in inside)
    firsts = (
        decision.candidates[0].route if decision.candidates else None for decision in decisions
    )
    return sum(first != route for first, (_, route) in zip(firsts, inside, strict=True))


def write_requests(path: Path, texts: list[str]) -> None:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")


def learn(folder: Path, *arguments: object) -> Measured:
    return measured([*ROUTEKIT, "learn", *arguments], cwd=folder)


def teach(start: Path, labelled: list[tuple[str, str | None]], folder: Path) -> Measured:
    """Leaves the taught table in `folder`, as routes.yaml."""
    table = shutil.copyfile(start, folder / "routes.yaml")
    with (folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(f"“{text}”", route or "none") for text, route in labelled]
        csv.writer(file).writerows([("text", "route"), *rows])
    return learn(folder, "-t", table, "--labels", "labels.csv", "--write")


def gain(data: Path, name: str, split: str, folder: Path) -> None:
    traffic, start = read_set(data, name, "dev").cases, data / name / "routes.yaml"
    if split == "dev":
        cases, traffic = traffic[::3], traffic[1::3] + traffic[2::3]
    else:
        cases = read_set(data, name, "test").cases
    answers = {" ".join(text.split()): route for text, route in traffic}
    write_requests(folder / "traffic.jsonl", list(answers))
    sheet = folder / f"{name}.csv"
    learn(folder, "traffic.jsonl", "-t", start, "--count", LABELS, "--sheet", sheet)
    with sheet.open(encoding="utf-8-sig") as file:
        chosen = [row["text"][1:-1] for row in csv.DictReader(file)]
    draws = [random.Random(seed).sample(list(answers), LABELS) for seed in range(RANDOM_DRAWS)]
    before, after = errors(start, cases), []
    for texts in (chosen, *draws):
        teach(start, [(text, answers[text]) for text in texts], folder)
        after.append(errors(folder / "routes.yaml", cases))
    learnt, *by_chance = after
    print(
        f"{name}: {before} errors; {learnt} ({1 - learnt / before:.1%} fewer) with learn's choice; "
        f"{by_chance} ({1 - sum(by_chance) / RANDOM_DRAWS / before:.1%} fewer) at random",
        flush=True,
    )


def cost(data: Path, folder: Path) -> None:
    """A small input, a usual one and one ten times that: of requests, and of labels."""
    start = data / "clinc150/routes.yaml"
    routes = read_set(data, "clinc150", "dev", "full.yaml").table["routes"]
    pairs = [(text, route["id"]) for route in routes for text in route["examples"]]
    pairs = list(dict(random.Random(0).sample(pairs, len(pairs))).items())
    Router.load(start).route("hello there")  # Warms the cache.
    for count in (150, 1500, 15_000):
        write_requests(folder / "traffic.jsonl", [text for text, _ in pairs[:count]])
        print(f"{count:,} requests: {learn(folder, 'traffic.jsonl', '-t', start)}", flush=True)
    for count in (30, LABELS, 10 * LABELS):
        print(f"{count:,} labels written: {teach(start, pairs[:count], folder)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("test", "dev"), default="test")
    parser.add_argument("--cost", action="store_true", help="measure time and memory instead")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.cost:
            cost(options.data.resolve(), Path(folder))
        for name in () if options.cost else ("clinc150", "banking77", "massive_zh"):
            gain(options.data.resolve(), name, options.split, Path(folder))


if __name__ == "__main__":
    main()
