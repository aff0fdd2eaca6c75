"""Each cue of turn-taking, for both languages at once: people mix them in one turn."""

import re
from functools import cache

from routekit.language.turns import en, zh


@cache
def cue(name: str) -> re.Pattern[str]:
    """In ASCII mode, so that an English word has an edge where Chinese touches it."""
    return re.compile(f"(?a:{getattr(en, name)}\n)|(?:{getattr(zh, name)}\n)", re.VERBOSE)
