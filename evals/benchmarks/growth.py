"""How the CPU time of lint, drafting and advice grows with ten times the routes.

    python evals/benchmarks/growth.py lint|draft|advice [--routes 15 150 1500] [--encoder none]

The tables are generated. Without an encoder, whose cost is the same for each text, the time is all
routekit's own.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from homes import scratch_home
from processes import ROUTEKIT, measured
from scale import generate, request, write_table

from routekit.core.cases import Case
from routekit.core.errors import Location
from routekit.evaluation.advice.advise import advise
from routekit.evaluation.trial import try_cases
from routekit.routing.router import BaseRouter


def lint(table: dict, topics: list[str], rng: random.Random, folder: Path) -> str:
    """Described routes, of which every tenth also has examples and a keyword in common."""
    for number, (route, topic) in enumerate(zip(table["routes"], topics, strict=True)):
        route["description"] = f"Use this to {topic}."
        route["keywords"] = route["keywords"][:2] + ["please"] * (number % 10 == 0)
        route["examples"] = [f"please {text}" for text in route["examples"][:3]]
        if number % 10:
            del route["examples"]
    file = write_table(table, folder / "routes.yaml")
    return str(measured([*ROUTEKIT, "lint", "-t", file]))


def draft(table: dict, topics: list[str], rng: random.Random, folder: Path) -> str:
    """Reads, screens and writes an answer with ten examples for each route."""
    answer = {route["id"]: route.pop("examples") for route in table["routes"]}
    for route, topic in zip(table["routes"], topics, strict=True):
        route["description"] = f"Use this to {topic}."
    (folder / "answer.json").write_text(json.dumps(answer))
    file = write_table(table, folder / "routes.yaml")
    command = [*ROUTEKIT, "learn", "-t", file, "--answer", "answer.json", "--write"]
    return str(measured(command, cwd=folder))


def advice(table: dict, topics: list[str], rng: random.Random, folder: Path) -> str:
    """Five cases a route, many of which a careless keyword takes."""
    for route, keyword in zip(table["routes"], ("today", "my team", "right away"), strict=False):
        route["keywords"].append(keyword)
    router = BaseRouter.load(write_table(table, folder / "routes.yaml"), mode="retrieval")
    cases = [
        Case(request(topic, rng), Location("cases"), route=route["id"], has_route=True)
        for route, topic in zip(table["routes"], topics, strict=True)
        for _ in range(5)
    ]
    results = try_cases(router, cases)
    started = time.process_time()
    given = advise(router.compiled, results)
    tried = sum(each.effect is not None for each in given)
    return f"{time.process_time() - started:.2f} s of CPU, {len(given)} causes, {tried} tried"


def main() -> None:
    jobs = {job.__name__: job for job in (lint, draft, advice)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--routes", type=int, nargs="+", default=[15, 150, 1500])
    parser.add_argument("--encoder", default="none")
    options = parser.parse_args()
    for count in options.routes:
        table, topics = generate(count, rng := random.Random(count), options.encoder)
        with scratch_home(), tempfile.TemporaryDirectory() as folder:
            cost = jobs[options.job](table, topics, rng, Path(folder))
        print(f"{options.job}, {count:,} routes: {cost}", flush=True)


if __name__ == "__main__":
    main()
