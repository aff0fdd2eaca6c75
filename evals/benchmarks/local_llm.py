"""Runs a real model over a sample of BFCL, in which each request has its own tools.

    ROUTEKIT_LLM=openai/local ROUTEKIT_LLM_API_BASE=http://127.0.0.1:8080/v1 \\
        python evals/benchmarks/local_llm.py DATA [--cases 60] [--minutes 5]

The model alone decides. A very small one shows that the protocol and the guards hold, and says
nothing of the accuracy that a capable one gives.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from routekit import Router
from routekit.core.decision import Decision
from routekit.core.errors import TableError
from routekit.table.fields.parameters import argument_errors


def has_accepted_arguments(decision: Decision, case: dict) -> bool:
    """Each value is one that the case lists, where "" permits leaving it out. Nested objects are
    compared whole, which is stricter than BFCL."""
    given = decision.arguments
    return all(given.get(name, "") in accepted for name, accepted in case["arguments"].items())


def observations(router: Router, case: dict, decision: Decision) -> dict[str, bool]:
    route, usage = router.table.by_id.get(decision.route), decision.llm
    right = decision.route == case["route"] and decision.stage == "llm"
    return {
        "has_a_tool": bool(case["route"]),
        "right_tool": right and bool(route),
        "right_tool_and_arguments": bool(
            right and route and has_accepted_arguments(decision, case)
        ),
        "has_no_tool": not case["route"],
        "rightly_none": right and not route,
        "repaired": bool(usage and usage.repairs),
        "abstained": decision.stage == "none" and not decision.degraded,
        "degraded": bool(decision.degraded),
        "route_not_in_table": decision.route is not None and route is None,
        "invalid_arguments": bool(
            route and argument_errors(route.parameters, decision.arguments, partial=True)
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", type=int, default=60)
    parser.add_argument("--timeout", type=float, default=30)
    parser.add_argument("--minutes", type=float, default=5, help="start no case after this long")
    options = parser.parse_args()
    lines = (options.data / "bfcl" / "cases.jsonl").read_text("utf-8").splitlines()
    settings = {"encoder": "none", "llm": {"timeout": options.timeout}}
    end = time.monotonic() + 60 * options.minutes
    counts, usages = Counter(), []
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROUTEKIT_HOME"] = home
        os.environ.pop("ROUTEKIT_STORE", None)
        for case in map(json.loads, random.Random(0).sample(lines, options.cases)):
            if time.monotonic() > end:
                break
            counts["cases"] += 1
            try:
                router = Router.load({"settings": settings, "routes": case["tools"]}, mode="llm")
            except TableError:
                counts["table_refused"] += 1
                continue
            decision = router.route(case["text"])
            counts.update({k: int(v) for k, v in observations(router, case, decision).items()})
            usages += [decision.llm] if decision.llm else []
    medians = {
        f"median_{name}": statistics.median(getattr(usage, name) for usage in usages)
        for name in ("input_tokens", "output_tokens", "latency_ms")
    }
    print(json.dumps({**counts, **medians}, indent=2))


if __name__ == "__main__":
    main()
