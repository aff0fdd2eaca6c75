"""Slips of typing in YAML: those behind a syntax error, and those that YAML reads silently."""

import re

from routekit.core.errors import Location, RoutekitError

QUOTE_IT = "put the text in single quotes"

_WIDE_INDENT = re.compile(r"^ *[\u3000\xa0][ \u3000\xa0]*(?:- |\w+:)", re.MULTILINE)
_SWALLOWED_LINE = re.compile(r"\n *(?:- |[a-z_]+(?:：|:[^\s/]))")
_SWALLOWED_KEY = re.compile(r"，\s*[a-z_]+：")
_NUMBER_SIGN = re.compile(r" #[0-9]")
_BEHIND_ERRORS = (
    (r"^ *\t", "the line is indented with a tab", "indent with spaces"),
    (r"^[\s-]*\w+：", "the key ends in a full-width colon `：`", "type `:` and a space"),
    (r"^[\s-]*\w+:[\xa0\u3000]", "the space after the colon is not an ordinary one", "retype it"),
    (r"^```", "the line is a Markdown fence", "remove it"),
    (r"^[\s-]*\w+:[^\s/]", "there is no space after the colon", "add one"),
    (r"^ *(?:-[^ \r-]|[－—–•])", "the item does not start with `- `", "type `-` and a space"),
    (r"[【［｛].*[\]}]|[\[{].*[】］｝]", "a bracket is full-width", "type [ ] or { }"),
    (r"\{[^'\"]*，\s*\w+: ", "the comma before a key is full-width", "type `,`"),
    (r'"[^"]*\\', "a backslash in double quotes is an escape", "use single quotes"),
    (r"^\w[^:]*$", "the line is neither a key nor an item", "start a title with `#`"),
)


def slip_in_line(line: str, where: Location) -> RoutekitError | None:
    """What is likely wrong with a line at which the parser stopped."""
    for slip, cause, fix in _BEHIND_ERRORS:
        if re.search(slip, line[:500]):
            return RoutekitError(cause, fix, where)
    return None


def check_indentation(text: str, file: str) -> None:
    if ("\u3000" in text or "\xa0" in text) and (found := _WIDE_INDENT.search(text)):
        where = Location(file, text.count("\n", 0, found.start()) + 1)
        cause = "the line is indented with a full-width or no-break space"
        raise RoutekitError(cause, "indent with ordinary spaces", where)


def slip_in_scalar(text: str, start: int, end: int, *, braced: bool) -> tuple[int, str, str] | None:
    """The offset, cause and fix, if this unquoted scalar holds more or less than was meant."""
    if found := _SWALLOWED_LINE.search(text, start, end):
        cause = "the line is indented so far that it continues the text above"
        return found.end(), cause, f"line it up, or {QUOTE_IT}"
    if braced and (found := _SWALLOWED_KEY.search(text, start, end)):
        cause = "full-width punctuation makes the next key a part of this text"
        return found.start(), cause, f"type `, key: `, or {QUOTE_IT}"
    if _NUMBER_SIGN.match(text, end) and text[end - 1].isalpha():
        cause = "` #` starts a comment, which cuts the text short"
        return end, cause, f"{QUOTE_IT}, or start a real comment with `# `"
    return None
