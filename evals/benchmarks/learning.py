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

from importing import timed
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


def taught(start: Path, labelled: list[tuple[str, str | None]], folder: Path) -> Path:
    table = Path(shutil.copyfile(start, folder / "routes.yaml"))
    with (folder / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(f"“{text}”", route or "none") for text, route in labelled]
        csv.writer(file).writerows([("text", "route"), *rows])
    timed(folder, "learn", "-t", table, "--labels", "labels.csv", "--write")
    return table


def gain(data: Path, name: str, split: str, folder: Path) -> None:
    traffic, start = read_set(data, name, "dev").cases, data / name / "routes.yaml"
    if split == "dev":
        cases, traffic = traffic[::3], traffic[1::3] + traffic[2::3]
    else:
        cases = read_set(data, name, "test").cases
    answers = {" ".join(text.split()): route for text, route in traffic}
    write_requests(folder / "traffic.jsonl", list(answers))
    sheet = folder / f"{name}.csv"
    timed(folder, "learn", "traffic.jsonl", "-t", start, "--count", LABELS, "--sheet", sheet)
    with sheet.open(encoding="utf-8-sig") as file:
        chosen = [row["text"][1:-1] for row in csv.DictReader(file)]
    draws = [random.Random(seed).sample(list(answers), LABELS) for seed in range(RANDOM_DRAWS)]
    before = errors(start, cases)
    learnt, *by_chance = (
        errors(taught(start, [(text, answers[text]) for text in texts], folder), cases)
        for texts in (chosen, *draws)
    )
    print(
        f"{name}: {before} errors; {learnt} ({1 - learnt / before:.1%} fewer) with learn's choice; "
        f"{by_chance} ({1 - sum(by_chance) / RANDOM_DRAWS / before:.1%} fewer) at random",
        flush=True,
    )


def cost(data: Path, folder: Path) -> None:
    whole = read_set(data, "clinc150", "dev", "full.yaml").table
    texts = [text for route in whole["routes"] for text in route["examples"]]
    for count in (1500, 15_000):
        write_requests(folder / "traffic.jsonl", random.Random(0).sample(texts, count))
        figures = timed(folder, "learn", "traffic.jsonl", "-t", data / "clinc150/routes.yaml")
        print(f"{count:,} requests: {figures}", flush=True)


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
