"""Where output goes: results to stdout, all else to stderr, and users' text always as text."""

import json
import re
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

# Controls, line separators, direction overrides and surrogates can redraw or reorder a line.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)

STATUS_STYLES = {
    **dict.fromkeys(("matched", "done", "ok"), "green"),
    **dict.fromkeys(("confirm", "needs_approval"), "yellow"),
    **dict.fromkeys(("clarify", "needs_input", "empty"), "cyan"),
    **dict.fromkeys(("no_match", "gave_up", "failed", "timed_out", "denied", "refusal"), "red"),
}


def visible(text: str) -> str:
    """`text` on one line, with whatever a terminal would act on spelt out as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def print_json(value: Any) -> None:
    line = json.dumps(value, ensure_ascii=False, allow_nan=False)
    sys.stdout.write(_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")


def note(message: str) -> None:
    print(visible(message), file=sys.stderr)


def console(*, stderr: bool = False) -> "Console":
    """It reads no markup and breaks no line, so that grep and editors find each one whole. Pass
    users' text through `visible` before printing it."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
