"""Each cue of turn-taking, for both languages at once: people mix them in one turn."""

import re
from functools import cache

from routekit.language.turns import en, zh


@cache
def cue(name: str, frame: str = "{}") -> re.Pattern[str]:
    """The cue in place of the `{}` in `frame`. English is matched in ASCII mode, so that a word
    has an edge where Chinese touches it."""
    either = f"(?:(?a:{getattr(en, name)}\n)|(?:{getattr(zh, name)}\n))"
    return re.compile(frame.replace("{}", either), re.VERBOSE)


@cache
def ellipses() -> list[re.Pattern[str]]:
    return [re.compile(source, re.VERBOSE) for source in (*en.ELLIPSIS, *zh.ELLIPSIS)]
