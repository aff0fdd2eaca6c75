"""Slips of typing in YAML: those behind a syntax error, and those that YAML reads silently."""

import re

from routekit.core.errors import Location, RoutekitError

QUOTE_IT = "put the text in single quotes"

_WIDE_INDENT = re.compile(r"^ *[\u3000\xa0][ \u3000\xa0]*(?:- |\w+:)", re.MULTILINE)
_SWALLOWED_LINE = re.compile(r"\n *(?:- |[a-z_]+(?:：|:[^\s/]))")
_SWALLOWED_KEY = re.compile(r"，\s*[a-z_]+：")
_TEXT_KEYS = (None, "description", "not_for", "text")
_HASHTAG = re.compile(r" #[^\s#]")
_NUMBER_SIGN = re.compile(r"(?<=[^\W\d]) #[0-9\\(\[]")
_THOUSANDS = re.compile(r"(?<=[0-9]),[0-9]{3}(?![0-9])")
_TWO_NUMBERS = re.compile(r"-?[0-9.]+,[0-9.]+\s*[,\]]")
_LINE_BREAK = re.compile(r"\n\s*")
_WRAPPED_PAST = 80
"""PyYAML writes a line break at the first space past this column."""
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


def holds_free_text(key: str | None) -> bool:
    """Whether people write requests or prose under this key. None stands for a list's item."""
    return key in _TEXT_KEYS


def slip_in_scalar(
    text: str, start: int, end: int, *, key: str | None, braced: bool
) -> tuple[int, str, str] | None:
    """The offset, cause and fix, if this unquoted value holds more or less than was meant."""
    if found := _SWALLOWED_LINE.search(text, start, end):
        cause = "the line is indented so far that it continues the text above"
        return found.end(), cause, f"line it up, or {QUOTE_IT}"
    if braced and (found := _SWALLOWED_KEY.search(text, start, end)):
        cause = "full-width punctuation makes the next key a part of this text"
        return found.start(), cause, f"type `, key: `, or {QUOTE_IT}"
    if (_HASHTAG if holds_free_text(key) else _NUMBER_SIGN).match(text, end):
        cause = "` #` starts a comment, which cuts the text short"
        return end, cause, f"{QUOTE_IT}, or start a real comment with `# `"
    if key is None and _THOUSANDS.match(text, end) and not _TWO_NUMBERS.match(text, start):
        cause = "the comma in a number makes two items of this text"
        return end, cause, f"{QUOTE_IT}, or type a space after the comma"
    return None


def unended_line(text: str, offset: int) -> int | None:
    """The number of the line above, if that ends in an item and a new one opens the next."""
    above = text[:offset].rstrip()
    follows = "\n" in text[len(above) : offset] and text.startswith(("'", '"', "{"), offset)
    return above.count("\n") + 1 if follows else None


def missing_comma(text: str, start: int, end: int) -> tuple[int, str, str] | None:
    """The offset, cause and fix, if this unquoted item within `[ ]` may be two."""
    for found in _LINE_BREAK.finditer(text, start, end):
        if not _is_wrap(text, start, found):
            cause = "no comma ends the line, so its last item and the next line are read as one"
            return found.start(), cause, f"add `,`, or if they are one item, {QUOTE_IT}"
    return None


def _is_wrap(text: str, start: int, line_break: re.Match[str]) -> bool:
    """Whether a program broke the line there, or the rest hangs further in than its item."""

    def column(offset: int) -> int:
        return offset - text.rfind("\n", 0, offset) - 1

    indent, width = column(line_break.end()), column(line_break.start())
    if not text[start - column(start) : start].strip() and indent > column(start):
        return True
    line = text[line_break.start() - width : line_break.start()]
    margin = len(line) - len(line.lstrip(" -"))
    return line.rfind(" ") <= _WRAPPED_PAST < width and indent - margin in (0, 2, 4)
