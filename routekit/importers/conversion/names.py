"""Names from a source, made fit to be ids."""

import re
from collections.abc import Container
from itertools import chain, count

_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_LONGEST_NAME = 190
"""Leaves room for a number within the 200 characters of an id."""


def one_line(name: str) -> str:
    return _CONTROLS.sub(" ", name).strip()[:_LONGEST_NAME] or "unnamed"


def unused(name: str, *taken: Container[str]) -> str:
    """`name`, or else the first of `name_2`, `name_3` and so on that is in none of `taken`."""
    options = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(option for option in options if not any(option in names for names in taken))
