"""What only surrounds a user's words in a normalised text: pastes, links, quoted mail and tags."""

import re
from functools import cache
from typing import Literal, NamedTuple

Kind = Literal["tag", "mail", "code", "log", "link", "email", "file"]

_ANY_SIGN = re.compile(r"[\n</\\@]|```|www\.")
_CLOSING = re.compile(r"</[\w:-]{1,41}>")
_PLAIN = r"[^\s<>\"'`,;()“”。、「」\u3400-\u9fff]"
_OWN_TAG = r"(?:user[-_]?)?(?:query|message|input|request|task|question|prompt)|user"
# Each is bounded or anchored, so that no text takes more than linear time.
_KINDS = rf"""
    (?P<code> ```(?s:.*?)(?:```|\Z) | ^~~~(?s:.*?)(?:^~~~|\Z) )
  | (?P<tag> </?(?:{_OWN_TAG})> | <(?P<name>[a-z][\w:-]{{0,40}})(?:[ ][^<>\n]{{0,200}})?> )
  | (?P<mail> ^>.* | ^(?: --$
      | -{{2,}}[ ]?(?:original[ ]message|forwarded[ ]message|原始邮件|转发的?邮件)
                       | on[ ].{{6,120}}[ ]wrote:$ (?!\n>) | sent[ ]from[ ]my[ ] | 发自我的 )
                           (?s:.*)
            | ^(?:on[ ].{{6,120}}[ ]wrote|.{{4,120}}写道):$ )
  | (?P<log> ^traceback[ ]\(most.* (?:\nfile[ ]".* (?:\n(?!file[ ]").*)?)*
      (?:\n[\w.]+(?:error|exception).*)?
           | ^\[? (?: (?:\d{{4}}[-/]\d\d[-/]\d\d[ t])? \d\d:\d\d:\d\d \S* [ ] .*
                    | (?:debug|info|warn|warning|error|fatal|panic)[\]:] .* (?=\n)
                    | at[ ][\w.$<>]+[ ]?\(.*\)$ | \$[ ][a-z].*
                        | [\w.]+(?:error|exception):.*(?=\n) )
           | (?<=\n)\[?(?:debug|info|warn|warning|fatal|panic|[\w.]*(?:error|exception))[\]:].* )
  | (?P<link> (?<![a-z]) (?:[a-z]{{2,10}}://|www\.) {_PLAIN}+ (?<![.:!?]) )
  | (?P<email> (?<![\w.+-]) [\w.+-]{{1,64}} @ [\w-]+ (?:\.[a-z]+)+ )
  | (?P<file> (?<![a-z0-9]) [a-z]:\\ [^\s,;。]+
            | (?<![\w./~-]) (?: [\w.~-]* (?:/[\w.-]+){{2,}}/?
                | [\w.~-]* /[\w-]+\.[a-z]\w{{0,4}}\b ) )
"""
_STAND_INS = {"tag": "", "mail": "", "email": "someone"}
"""An address names a person. The word "email" would draw the request to a route that sends one."""
_NUMBERS = re.compile(r"[\d/.-]+")


class Surrounding(NamedTuple):
    start: int
    end: int
    kind: Kind

    @property
    def stand_in(self) -> str:
        """What the encoder reads in its place. That there is a link or code helps to route."""
        return _STAND_INS.get(self.kind, self.kind)


def surroundings_in(text: str) -> list[Surrounding]:
    """In order, and not overlapping."""
    if not _ANY_SIGN.search(text):
        return []
    found: list[Surrounding] = []
    position = 0
    # Searching on from each <br> for its end would take quadratic time.
    last_closed = {tag[0]: tag.start() for tag in _CLOSING.finditer(text)}
    while position < len(text) and (match := _expression().search(text, position)):
        start, position = match.span()
        if match["name"]:
            closing = f"</{match['name']}>"
            if last_closed.get(closing, -1) < position:
                continue
            position = text.index(closing, position) + len(closing)
        if not _NUMBERS.fullmatch(match[0]):  # A date is no path.
            found.append(Surrounding(start, position, match.lastgroup))  # type: ignore[arg-type]
    return found


@cache
def _expression() -> re.Pattern[str]:
    return re.compile(_KINDS, re.VERBOSE | re.ASCII | re.MULTILINE)
