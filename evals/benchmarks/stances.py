"""How often a risky route's keyword is rightly taken as asked for, or not.

    python evals/benchmarks/stances.py [DATA]

The sentences are in samples/stances, and the encoder was not taught on them. DATA adds the share of
people's commands that the head calls asked.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from public_sets import read_set

from routekit import Router
from routekit.language.grammar import is_order
from routekit.language.normalise import normalise
from routekit.language.reading import REFUSED, Reading
from routekit.matching.encoder.choice import NAMED_MODELS, open_encoder
from routekit.routing.proposing.stance import ASKED

STANCES = Path(__file__).parents[2] / "samples" / "stances"
# Their requests are no commands, but greetings, thanks, answers and small talk.
SMALL_TALK = {
    "greeting",
    "goodbye",
    "thank_you",
    "yes",
    "no",
    "maybe",
    "general_greet",
    "general_quirky",
}


def sentences() -> Iterator[tuple[str, Reading, tuple[int, int]]]:
    for path in sorted(STANCES.glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("== "):
                kind = line[3:]
            elif line and not line.startswith("#"):
                marked = normalise(line.replace("\\n", "\n"))
                span = marked.index("["), marked.index("]") - 1
                yield kind, Reading(marked.replace("[", "").replace("]", "")), span


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    data, encoder = parser.parse_args().data, open_encoder(NAMED_MODELS["multilingual"])
    right = defaultdict(list)
    for kind, reading, span in sentences():
        heard = encoder.hear([reading.text])[1][0].over(*span)
        verdicts = {
            "head and grammar": heard.order >= ASKED and not reading.stance_at(*span, REFUSED),
            "head alone": heard.order >= ASKED,
            "grammar alone": is_order(reading.clause_at(span[0])) and not reading.stance_at(*span),
        }
        for judge, asked in verdicts.items():
            right[judge, kind].append(asked == (kind == "asserted"))
    shop = Router.load(STANCES.parents[1] / "tests" / "routing" / "cases" / "routes.yaml")
    for line in (STANCES / "shop_remarks.tsv").read_text("utf-8").splitlines():
        if "\t" in line:
            text, expected = line.split("\t")
            first = shop.route(text)
            risky = [part.route for part in (first, *first.also) if part.outcome == "confirm"]
            kind = "remark" if expected == "-" else "request"
            right["whole router", kind].append((risky or ["-"]) == [expected])
    for name in ("clinc150", "massive_zh") if data else ():
        cases = read_set(data, name, "test").cases
        commands = [normalise(text) for text, route in cases if route not in {None, *SMALL_TALK}]
        right["called asked", name] = [h.whole.asked >= 0.5 for h in encoder.hear(commands)[1]]
    for key, results in sorted(right.items()):
        print(*key, f"{100 * sum(results) / len(results):.1f}% of {len(results)}", sep="\t")


if __name__ == "__main__":
    main()
