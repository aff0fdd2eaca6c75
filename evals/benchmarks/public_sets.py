"""The public data sets, and small tables sampled from them.

The data folder has a subfolder a set, with routes.yaml, dev.jsonl and test.jsonl.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path

import yaml

SHOTS = ([0], [1], [3], [5], [10], [0, 1, 3, 5, 10], [0, 10])


@dataclass
class Labelled:
    table: dict
    cases: list[tuple[str, str | None]]
    """Each request and its route; None if the table has no route for it."""


def read_set(data: Path, name: str, split: str, table: str = "routes.yaml") -> Labelled:
    rows = map(json.loads, (data / name / f"{split}.jsonl").read_text("utf-8").splitlines())
    document = yaml.load((data / name / table).read_bytes(), yaml.CBaseLoader)
    return Labelled(document, [(row["text"], row["route"]) for row in rows])


def sample_table(whole: Labelled, size: int, shots: list[int], rng: random.Random) -> Labelled:
    """`size` routes, each with one of `shots` examples. Other routes' requests are off topic."""
    requests = {}
    for text, route in whole.cases:
        requests.setdefault(route, []).append(text)
    routes, inside = [], []
    for route in rng.sample([r for r in whole.table["routes"] if r["id"] in requests], size):
        own = requests.pop(route["id"])
        # A set with descriptions only lends up to half of its requests as examples.
        pool = route.get("examples") or own[: len(own) // 2]
        examples = rng.sample(pool, min(rng.choice(shots), len(pool)))
        description = route.get("description") or route["id"].replace("_", " ")
        described = {"description": description} if "description" in route or not examples else {}
        routes.append(
            {"id": route["id"], **described, **({"examples": examples} if examples else {})}
        )
        inside += [(text, route["id"]) for text in own if text not in examples]
    outside = [(text, None) for texts in requests.values() for text in texts]
    cases = rng.sample(inside, min(len(inside), 120)) + rng.sample(outside, 60)
    return Labelled({"settings": whole.table["settings"], "routes": routes}, cases)
