"""Drafts from a chat window's answer, which someone has copied into a file."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from routekit.core.errors import Location, RoutekitError
from routekit.core.table import Table
from routekit.language.normalise import normalise
from routekit.learning.drafting.drafts import Drafts
from routekit.learning.drafting.prompts import CHAT_CLOSING, CHAT_OPENING, NEAR_MISS_KEY
from routekit.system.files import SourceFile
from routekit.table.suggestions import suggest

logger = logging.getLogger(__name__)

MOST_CHARACTERS = 1_000_000
_MOST_MENDED_CHARACTERS = 100_000
"""Mending can take quadratic time. No chat window's answer is this long."""
_LONGEST_LINE = 2000
_UNKNOWN_SHOWN = 10

Found = Iterator[tuple[str, str]]
"""Each request, after the name that it stands under."""

_NEAR_MISS_NAMES = (NEAR_MISS_KEY, "near_misses", "near_miss", "none", "-")
_LISTS = r"(?:new|model)?(?:examples|requests)|texts?|en|english|zh|zhcn|chinese|英文|英语|中文"
_SUBHEADING = re.compile(f"(?:{_LISTS})+")
_NAMING_KEYS = ("id", "route", "route_id", "name")

_THOUGHTS = re.compile(r"\A.*</(?:think|thinking|reasoning)>", re.DOTALL | re.IGNORECASE)
_FENCE = re.compile(r"^[ \t>]*(?:`{3,}|~{3,})[\w-]*", re.MULTILINE)
_MARKDOWN_ESCAPE = re.compile(r"(?<!\\)\\([_*\[\]{}#.-])")
_WIDE_MARK = re.compile(r'(?<=["”\]])[，：](?=\s*["“\[\]{}])')
_JSON_START = re.compile(
    r"""(?:\[\s*)?\{\s*(?:["'“”]|/[/*]|\w+\s*:)|^ *["“][^\n]{1,200}["”]: *\[""", re.M
)
_CLOSED = re.compile(r'["”\]]\s*,?\s*[\]}]')
_WHOLE_TEXT = re.compile(r'["”](?=\s*,|[ \t]*\n)')
_BULLET = re.compile(r"(?:[-*+]\s+|[•·◦–]\s*|\d{1,3}(?:[.)]\s+|[、）．]\s*))")
_REMARK = re.compile(r"\s*[(（].*|\s+[-–—]\s.*")
_TITLE = re.compile(r"#.*|\*\*.*\*\*[:：]?|.*[:：]|[\w.-]*_[\w.-]*", re.ASCII)
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_QUOTED = re.compile(r"""(?:"(.*)"|“(.*)”|'(.*)'|`(.*)`|「(.*)」),?""")


def read_answers(files: Sequence[SourceFile], table: Table) -> Drafts:
    names, drafts = _Names(table), Drafts()
    for file in files:
        where, before = Location(file.name), len(drafts.lessons)
        unknown: dict[str, None] = {}
        for name, text in _requests(_answer_in(file), names, where):
            if name in names:
                drafts.add(names.route(name), _BOLD.sub(r"\1", text))
            else:
                unknown[name] = None
        for name in list(unknown)[:_UNKNOWN_SHOWN]:
            fix = suggest(name, table.by_id, "check it against the table")
            logger.warning(
                "%s: left out the requests under `%s`, which is no route: %s", where, name, fix
            )
        if len(drafts.lessons) == before:
            fix = 'copy the whole answer, which should look like {"a_route_id": ["a request"]}'
            raise RoutekitError("no requests for this table's routes were found", fix, where)
    return drafts


class _Names:
    """A model may write `Lights on` for `lights_on`."""

    def __init__(self, table: Table) -> None:
        alike: dict[str, list[str]] = {}
        for name in table.by_id:
            alike.setdefault(_spelling(name), []).append(name)
        self._routes: dict[str, str | None] = dict.fromkeys(map(_spelling, _NEAR_MISS_NAMES))
        self._routes |= {spelling: ids[0] for spelling, ids in alike.items() if len(ids) == 1}
        self._ids = table.by_id

    def __contains__(self, name: str) -> bool:
        return name in self._ids or _spelling(name) in self._routes

    def route(self, name: str) -> str | None:
        return name if name in self._ids else self._routes[_spelling(name)]


def _spelling(name: str) -> str:
    return re.sub(r"[\W_]+", "", normalise(name)) or name


def _answer_in(file: SourceFile) -> str:
    """Less the model's thoughts, and the prompt if the whole conversation was copied."""
    where = Location(file.name)
    if len(text := file.text()) > MOST_CHARACTERS:
        raise RoutekitError(f"longer than {MOST_CHARACTERS:,} characters", "split it", where)
    before, *turns = text.split(CHAT_OPENING)
    answers = [turn.rpartition(CHAT_CLOSING)[2] for turn in turns if CHAT_CLOSING in turn]
    if turns and not "".join(answers).strip():
        fix = "paste it into a chat window, and save the answer"
        raise RoutekitError("this is the prompt, and holds no answer", fix, where)
    return "\n```\n".join(_THOUGHTS.sub("", answer) for answer in (before, *answers))


def _requests(answer: str, names: _Names, where: Location) -> Found:
    """An answer that was cut short and continued has several blocks."""
    lines: list[str] = []
    for block in _FENCE.split(_MARKDOWN_ESCAPE.sub(r"\1", answer)):
        block = _WIDE_MARK.sub(lambda mark: normalise(mark[0]), block)
        if start := _JSON_START.search(block):
            yield from _in_value(_json(block[start.start() :], where), "", names)
        else:
            lines += block.split("\n")
    yield from _in_lines(lines, names)


def _json(text: str, where: Location) -> Any:
    import json_repair

    text = text if text[0] in "[{" else "{" + text
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    if len(text) > _MOST_MENDED_CHARACTERS:
        raise RoutekitError("the JSON is not valid", "give each answer in a file of its own", where)
    closed = max((found.end() for found in _CLOSED.finditer(text)), default=0)
    if text.count("[") > text.count("]"):
        logger.warning("%s: an answer is cut short, and is read as far as it goes", where)
        # Half a request may say something else than the whole.
        closed = max((found.end() for found in _WHOLE_TEXT.finditer(text, closed)), default=closed)
    with suppress(ValueError, RecursionError):
        return json_repair.loads(text[:closed], skip_json_loads=True)
    return None


def _in_value(value: Any, name: str, names: _Names) -> Found:
    if isinstance(value, str) and name:
        yield name, value
    elif isinstance(value, list):
        for item in value:
            yield from _in_value(item, name, names)
    elif isinstance(value, dict):
        name = next((value[key] for key in _NAMING_KEYS if isinstance(value.get(key), str)), name)
        for key, item in value.items():
            if name and name != "routes" and _SUBHEADING.fullmatch(_spelling(key)):
                yield from _in_value(item, name, names)
            # Beneath a route, any other key is a remark, or a list that is not of its examples.
            elif name not in names and not isinstance(item, str):
                yield from _in_value(item, key, names)


def _in_lines(lines: Sequence[str], names: _Names) -> Found:
    """Lists under headings, in Markdown or YAML, and the rows of a table."""
    name, plain, bulleted = "", 0, False
    for line in (line[:_LONGEST_LINE].strip() for line in lines):
        first, *cells = (cell.strip() for cell in re.split(r"[|\t]", line.strip("|")))
        bullet = _BULLET.match(line)
        item = line[bullet.end() :] if bullet else line
        title = _title(item)
        if cells and (_title(first) in names or _TITLE.fullmatch(first)):
            yield from ((_title(first), _unquoted(cell)) for cell in cells if _is_request(cell))
        elif title in names and (not bullet or _TITLE.fullmatch(item) or item.startswith("id:")):
            name, plain, bulleted = title, 0, False
        elif _SUBHEADING.fullmatch(_spelling(title)):
            plain = 0
        elif _TITLE.fullmatch(item):  # What follows is not the last route's.
            name, plain, bulleted = title, 0, False
        elif not line:
            # Copied from the screen, a list loses its bullets, and only a gap ends it.
            name = "" if plain else name
        elif name and _is_request(item) and (bullet or not bulleted):
            if bullet or name in names or "_" in name:
                yield name, _unquoted(item)
            plain, bulleted = (0, True) if bullet else (plain + 1, False)


def _title(text: str) -> str:
    bare = text.lstrip("#*` ")
    bare = bare[found.end() :] if (found := _BULLET.match(bare)) else bare
    return _REMARK.sub("", re.sub(r"^(?:id|[Rr]oute): *", "", bare)).strip("*`\"':： ") or text


def _is_request(text: str) -> bool:
    spelling = _spelling(text)
    return any(map(str.isalpha, text)) and not _SUBHEADING.fullmatch(spelling)


def _unquoted(text: str) -> str:
    with suppress(ValueError):  # A list in JSON or YAML has escapes.
        if text.startswith('"'):
            return str(json.loads(text.removesuffix(",")))
    quoted = _QUOTED.fullmatch(text)
    return quoted[quoted.lastindex or 0] if quoted else text
