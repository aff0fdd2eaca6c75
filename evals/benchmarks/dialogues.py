"""How many dialogues go right at every turn, with no LLM. Each is played in one session.

    python evals/benchmarks/dialogues.py FOLDER...   each holds routes.yaml and dialogues.jsonl

A dialogue is whole when every turn has the route, the arguments and the `confirmed` that it
states, and no other argument. A turn is wrongly confirmed unless it expects to be, for that very
call. A dialogue is opened when its first turn finds its route. Add --show to list the misses.
"""

import argparse
import json
import os
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path

from routekit import Decision, Router


def holds(turn: dict, decision: Decision) -> bool:
    return (
        decision.chosen == turn["route"]
        and decision.arguments == turn.get("arguments", {})
        and decision.confirmed == turn.get("confirmed", False)
    )


def play(router: Router, dialogue: dict, session: str, show: bool) -> Counter:
    turns, now = dialogue["turns"], datetime.fromisoformat(dialogue["now"])
    played = [(turn, router.route(turn["text"], session=session, now=now)) for turn in turns]
    missed = [(turn, decision) for turn, decision in played if not holds(turn, decision)]
    opened = played[0][1].chosen == turns[0]["route"]
    if show and missed:
        turn, decision = missed[0]
        print(" ", " >> ".join(each["text"] for each in turns))
        print(f"    at {turn['text']!r}: {decision.outcome} {decision.chosen}", end=" ")
        print(dict(decision.arguments), decision.confirmed, f"({decision.reason})")
    return Counter(
        dialogues=1,
        whole=not missed,
        opened=opened,
        turns=len(turns),
        wrongly_confirmed=sum(decision.confirmed for _, decision in missed),
    )


def report(name: str, tally: Counter) -> None:
    print(
        f"{name}: {tally['whole']} of {tally['dialogues']} whole ({tally['opened']} opened),"
        f" {tally['wrongly_confirmed']} of {tally['turns']} turns wrongly confirmed"
    )


def main(folders: list[Path], show: bool) -> None:
    total = Counter()
    for folder in folders:
        router, tally = Router.load(folder / "routes.yaml", mode="retrieval"), Counter()
        lines = (folder / "dialogues.jsonl").read_text("utf-8").splitlines()
        for number, line in enumerate(lines):
            tally.update(play(router, json.loads(line), f"{folder.name}-{number}", show))
        report(folder.name, tally)
        total.update(tally)
    report("all", total)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROUTEKIT_HOME"] = home
        main(options.folders, options.show)
