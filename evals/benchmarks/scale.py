"""Compiling, starting and editing a large table.

    python evals/benchmarks/scale.py [--routes 150 1500 10000] [--files 1] [--edits 5]

Each route is generated with ten examples and ten keywords, so this measures time and memory only.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import yaml
from processes import ROUTEKIT, measured

from routekit import Router

VERBS = [
    "list",
    "show",
    "find",
    "create",
    "update",
    "remove",
    "export",
    "check",
    "compare",
    "schedule",
    "share",
    "rename",
]
OPENINGS = ("please", "can you", "I need to", "help me", "how do I", "go and", "I want to", "now")
ENDINGS = ("", "today", "for my team", "from last week", "right away", "in this account")
SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]


def word(rng: random.Random) -> str:
    return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 4)))


def request(topic: str, rng: random.Random) -> str:
    return f"{rng.choice(OPENINGS)} {topic} {rng.choice(ENDINGS)} {rng.randrange(1000)}"


def generate(count: int, rng: random.Random, encoder: str = "english") -> tuple[dict, list[str]]:
    nouns = [word(rng) for _ in range(count // 2)]
    topics = [f"{rng.choice(VERBS)} the {' '.join(rng.sample(nouns, 2))}" for _ in range(count)]
    routes = [
        {
            "id": f"route_{number}",
            "keywords": [f"{word(rng)}x {word(rng)}" for _ in range(10)],
            "examples": [request(topic, rng) for _ in range(10)],
        }
        for number, topic in enumerate(topics)
    ]
    return {"settings": {"encoder": encoder}, "routes": routes}, topics


def write_table(table: dict, path: Path) -> Path:
    path.write_text(yaml.dump(table, Dumper=yaml.CSafeDumper, sort_keys=False))
    return path


def measure(count: int, files: int, edits: int, folder: Path) -> None:
    table, topics = generate(count, rng := random.Random())
    parts = [{"routes": table["routes"][at::files]} for at in range(files)]
    parts[0]["settings"] = table["settings"]
    for number, part in enumerate(parts):
        write_table(part, folder / f"{number}.yaml")
    command = [*ROUTEKIT, "route", "-t", folder, "--json", request(topics[0], rng)]
    print(f"{count:,} routes\ncompile:", measured(command))
    print("warm start:", measured(command), flush=True)
    # An edit to a route that the table's statistics are drawn from refits every route.
    for number in rng.sample(range(count), edits):
        table["routes"][number]["examples"][0] += " again"
        write_table(parts[number % files], folder / f"{number % files}.yaml")
        print("one example edited:", measured(command), flush=True)

    router = Router.load(folder, mode="retrieval")
    router.route("warm up")
    asked = rng.choices(range(len(topics)), k=1000)
    started = time.perf_counter()
    decisions = [router.route(request(topics[number], rng)) for number in asked]
    milliseconds = time.perf_counter() - started
    right = sum(d.route == f"route_{n}" for d, n in zip(decisions, asked, strict=True))
    print(f"a request: {milliseconds:.2f} ms ({right / 10:.1f}% reach their route)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--routes", type=int, nargs="+", default=[150, 1500, 10_000])
    parser.add_argument("--files", type=int, default=1)
    parser.add_argument("--edits", type=int, default=5)
    options = parser.parse_args()
    for count in options.routes:
        with tempfile.TemporaryDirectory() as folder:
            measure(count, options.files, options.edits, Path(folder))


if __name__ == "__main__":
    main()
