"""Regular expressions. RE2 runs every one that a user writes, so matching takes linear time."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from routekit.core.errors import RoutekitError

_SET_MEMORY = 256 << 20
_ADVICE = {
    "invalid perl operator": "RE2 has no lookahead or lookbehind, so rewrite it without them",
    "invalid escape sequence: \\u": "write \\x{4e00} for a code point, or \\p{Han} for Chinese",
    "invalid escape sequence": "RE2 has no back-references; write \\\\ for a backslash",
    "no argument for repetition": "write .* for any text, or put \\ before the character",
    "invalid repetition size": "repeat at most 1000 times, or write +",
    "pattern too large": "shorten it, or use keywords",
}


@lru_cache(maxsize=4096)
def compile_pattern(text: str, *, ignore_case: bool = True) -> Any:
    """An RE2 pattern, with the methods of `re.Pattern`. It refuses text with lone surrogates."""
    import re2

    options = _options()
    options.case_sensitive = not ignore_case
    try:
        return re2.compile(text, options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")
        fix = next(
            (advice for start, advice in _ADVICE.items() if reason.startswith(start)),
            "use RE2 syntax, with \\ before a character that is meant literally",
        )
        raise RoutekitError(f"invalid pattern `{text}` ({reason})", fix) from None


def screens(sources: Sequence[str], offset: int = 0) -> Iterator[tuple[int, Callable[[str], Any]]]:
    """Automata that say which patterns occur: one, unless the patterns are too large for that.
    Each comes with the number of its first pattern."""
    import re2

    options = _options()
    options.max_mem = _SET_MEMORY
    screen = re2.Set.SearchSet(options)
    for source in sources:
        screen.Add(source)
    try:
        screen.Compile()
    except re2.error:
        if len(sources) == 1:
            raise
        half = len(sources) // 2
        yield from screens(sources[:half], offset)
        yield from screens(sources[half:], offset + half)
    else:
        yield offset, screen.Match


def _options() -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    return options
