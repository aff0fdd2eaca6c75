"""Near names, for messages about a name that is not known."""

import difflib
import unicodedata
from collections.abc import Collection, Iterable

FULL_WIDTH_COLON = "`：` is a full-width colon, so type `:` and a space"


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {option.casefold(): option for option in known}
    typed = unicodedata.normalize("NFKC", name[:200]).strip().casefold()
    close = difflib.get_close_matches(typed, folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str], otherwise: str, cutoff: float = 0.6) -> str:
    """A fix that names the nearest of `known`, or `otherwise` when none is near."""
    return f"did you mean `{meant}`?" if (meant := nearest(name, known, cutoff)) else otherwise


def one_of(options: Iterable[str]) -> str:
    return "use one of " + ", ".join(options)


def suggest_one_of(name: str, options: Collection[str]) -> str:
    if "：" in name:
        return FULL_WIDTH_COLON
    # The whole list is more help than a far guess.
    return suggest(name, options, one_of(options), cutoff=0.7)
