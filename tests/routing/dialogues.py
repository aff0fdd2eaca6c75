"""Reads the files of cases/*.txt. A line is a conversation with the desk table:

    turn >> turn => route name=value name=? + route

Only the last turn's decision is stated. `name=?` is a missing argument, `+` parts several
requests, and `-` is no route. Arguments that equal their default are left out.
"""

from functools import cache
from pathlib import Path

from routekit import Router, Turn
from routekit.core.request import Request

CASES = Path(__file__).parent / "cases"
DEFAULTS = {"unit": "celsius", "seats": 1}


@cache
def router(name="desk.yaml", mode="retrieval"):
    return Router.load(CASES / name, mode=mode)


def read(name):
    lines = (CASES / name).read_text("utf-8").splitlines()
    return [tuple(line.split(" => ")) for line in lines if line and not line.startswith("#")]


def converse(turns, *, bare=False):
    """With `bare`, the history holds only each turn's text and route."""
    history = []
    for text in turns.split(" >> "):
        decision = router().decide(Request(text, tuple(history)))
        for part in (decision, *decision.also):
            history.append(Turn(part.text, part.route) if bare else Turn.after(part))
    return decision


def describe(decision):
    return " + ".join(map(_describe_part, (decision, *decision.also)))


def _describe_part(part):
    given = {name: value for name, value in part.arguments.items() if DEFAULTS.get(name) != value}
    given |= dict.fromkeys(part.missing, "?")
    return " ".join([part.chosen or "-", *(f"{name}={given[name]}" for name in sorted(given))])
