"""Follow-ups and several requests in one text, on the public sets, with no LLM.

Usage: python evals/benchmarks/conversations.py DATA [--split dev] [--only follow-ups]
"""

import argparse
import json
import random
from pathlib import Path

from routekit import Router, Turn
from routekit.core.request import Request

SINGLE_SETS = ("clinc150", "banking77", "massive_zh", "hint3_sofmattress", "metatool", "crosswoz")
JOINTS = {
    "clinc150": (" and then ", ", and also ", ". also, ", " and ", "? "),
    "massive_zh": ("，再", "，然后", "，另外", "，顺便", "。"),
}


def load(data: Path, name: str, file: str) -> tuple[Router, list[dict]]:
    lines = (data / name / f"{file}.jsonl").read_text("utf-8").splitlines()
    return Router.load(data / name / "routes.yaml", mode="retrieval"), list(map(json.loads, lines))


def top(decision) -> str | None:
    return decision.candidates[0].route if decision.candidates else None


def percent(flags) -> str:
    flags = list(flags)
    return f"{100 * sum(flags) / len(flags):.2f}" if flags else "-"


def calibration_error(pairs: list[tuple[float, bool]]) -> float:
    gaps = [0.0] * 10
    for confidence, right in pairs:
        gaps[min(int(confidence * 10), 9)] += confidence - right
    return sum(map(abs, gaps)) / len(pairs)


def follow_ups(data: Path, split: str) -> None:
    router, cases = load(data, "crosswoz", split)
    print("crosswoz         top-1   served  precision  off-topic accepted  calibration error")
    for label, used in (("no history", False), ("history", True)):
        results = []
        for case in cases:
            history = tuple(Turn(**turn) for turn in case["history"]) if used else ()
            results.append((case["route"], router.decide(Request(case["text"], history))))
        inside = [(route, decision) for route, decision in results if route]
        rated = [(d.confidence, top(d) == r) for r, d in results if d.confidence is not None]
        print(
            f"  {label:<14} {percent(top(d) == r for r, d in inside):<7}",
            f"{percent(d.chosen == r for r, d in inside):<7}",
            f"{percent(d.chosen == r for r, d in results if d.chosen):<10}",
            f"{percent(bool(d.chosen) for r, d in results if not r):<19}",
            f"{calibration_error(rated):.3f}",
        )
    continued = [(d.confidence, d.chosen == r) for r, d in results if d.stage == "context"]
    print(
        f"  stage context: {len(continued)} turns, {percent(right for _, right in continued)}%",
        f"right, mean confidence {sum(c for c, _ in continued) / len(continued):.3f}",
    )


def off_topic_turns(data: Path, split: str) -> None:
    """Off-topic requests, and requests for other routes, after a turn that chose some route."""
    rng = random.Random(0)
    router, cases = load(data, "clinc150", split)
    earlier = [case for case in cases if case["route"]]
    groups = {"off-topic": [c for c in cases if not c["route"]], "new topic": earlier}
    for label, group in groups.items():
        inherited = []
        for case in rng.sample(group, min(len(group), 1000)):
            before = rng.choice([c for c in rng.sample(earlier, 9) if c["route"] != case["route"]])
            decision = router.decide(
                Request(case["text"], (Turn(before["text"], before["route"]),))
            )
            inherited.append(decision.stage == "context")
        print(f"  clinc150, {label} turns wrongly continued: {percent(inherited)}%")


def several(data: Path, split: str) -> None:
    print("recall of expected routes    chosen  first candidates  any candidate")
    sets = {
        "metatool": load(data, "metatool", "multi"),
        "toolbench": load(data, "toolbench", "test"),
    }
    for name, (router, cases) in sets.items() if split == "test" else ():
        for label, splitting in (("whole", False), ("split", True)):
            print_recall(f"{name}, {label}", router, cases, splitting)
    rng = random.Random(0)
    for name, joints in JOINTS.items():
        router, cases = load(data, name, split)
        pairs = (rng.sample([case for case in cases if case["route"]], 2) for _ in range(300))
        joined = [
            {"text": a["text"] + rng.choice(joints) + b["text"], "routes": [a["route"], b["route"]]}
            for a, b in pairs
        ]
        for label, splitting in (("whole", False), ("split", True)):
            print_recall(f"{name} pairs, {label}", router, joined, splitting)


def print_recall(label: str, router: Router, cases: list[dict], splitting: bool) -> None:
    found = []
    for case in cases:
        decision = router.decide(Request(case["text"], split=splitting))
        parts = (decision, *decision.also)
        chosen, first = {part.chosen for part in parts}, set(map(top, parts))
        listed = {candidate.route for part in parts for candidate in part.candidates}
        expected = case.get("routes") or [case["route"]]
        found += [(route in chosen, route in first, route in listed) for route in expected]
    chosen, first, listed = map(percent, zip(*found, strict=True))
    print(f"  {label:<26} {chosen:<7} {first:<17} {listed}")


def cost_of_splitting(data: Path, split: str) -> None:
    print("single requests      top-1 whole  top-1 split  were split  retrievals a request")
    for name in SINGLE_SETS:
        if not (data / name / f"{split}.jsonl").exists():
            continue
        router, cases = load(data, name, split)
        cases = [case for case in cases if case["route"]]
        retrieval, calls = router.cascade.retrieval, []
        retrieve = retrieval.retrieve
        retrieval.retrieve = lambda *given, c=calls, r=retrieve: c.append(1) or r(*given)
        parted = [router.decide(Request(case["text"])) for case in cases]
        passes = len(calls) / len(cases)
        whole = [
            router.decide(Request(case["text"], split=False)) if decision.also else decision
            for case, decision in zip(cases, parted, strict=True)
        ]
        before, after = (
            percent(top(d) == case["route"] for d, case in zip(run, cases, strict=True))
            for run in (whole, parted)
        )
        were_split = percent(bool(decision.also) for decision in parted)
        print(f"  {name:<18} {before:<12} {after:<12} {were_split:<11} {passes:.3f}")


REPORTS = {
    "follow-ups": follow_ups,
    "off-topic": off_topic_turns,
    "several": several,
    "splitting": cost_of_splitting,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--only", choices=REPORTS, action="append")
    options = parser.parse_args()
    for report in options.only or REPORTS:
        REPORTS[report](options.data, options.split)
