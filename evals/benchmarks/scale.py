"""A very large table.

    python evals/benchmarks/scale.py [--routes 10000]

Each route is generated with ten examples and ten keywords, so this measures time and memory only.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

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


def generate(count: int, rng: random.Random) -> tuple[dict, list[str]]:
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
    return {"settings": {"encoder": "english"}, "routes": routes}, topics


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--routes", type=int, default=10_000)
    arguments, rng = parser.parse_args(), random.Random()
    table, topics = generate(arguments.routes, rng)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "table.yaml")
        command = [*ROUTEKIT, "route", "-t", str(file), "--json"]
        file.write_text(json.dumps(table, indent=0))
        print("compile:", measured([*command, request(topics[0], rng)]))
        print("warm start:", measured([*command, request(topics[1], rng)]))
        table["routes"][0]["examples"][0] += " again"
        file.write_text(json.dumps(table, indent=0))
        print("one example edited:", measured([*command, request(topics[2], rng)]))

        router = Router.load(file, mode="retrieval")
        router.route("warm up")
        asked = rng.choices(range(len(topics)), k=1000)
        started = time.perf_counter()
        decisions = [router.route(request(topics[number], rng)) for number in asked]
        milliseconds = time.perf_counter() - started
        right = sum(d.route == f"route_{n}" for d, n in zip(decisions, asked, strict=True))
        print(f"a request: {milliseconds:.2f} ms ({right / 10:.1f}% reach their route)")


if __name__ == "__main__":
    main()
