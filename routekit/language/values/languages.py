"""Which languages a text is read in."""

import re
from functools import cache
from importlib import import_module
from typing import Any

from routekit.language.values.found import compiled


@cache
def modules(topic: str, is_ascii: bool) -> tuple[Any, ...]:
    """Each language's module of this name. Chinese text holds English words; the reverse is rare
    enough that ASCII need not pay for it."""
    codes = ("en",) if is_ascii else ("zh", "en")
    return tuple(import_module(f"routekit.language.values.{code}.{topic}") for code in codes)


@cache
def either(topic: str, name: str, is_ascii: bool, frame: str = "{}") -> re.Pattern[str]:
    """The languages' patterns of this name as one, in place of the `{}` in `frame`."""
    sources = (getattr(module, name) for module in modules(topic, is_ascii))
    return compiled(frame.replace("{}", f"(?:{'|'.join(sources)})"))
