"""A person's labels: the file that asks for them, and how an answer is read."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from routekit.cases.labels import Labelled, read_labelled_rows
from routekit.core.errors import Location, RoutekitError, TableError
from routekit.core.table import Table
from routekit.evaluation.sameness import text_key
from routekit.language.normalise import normalise
from routekit.learning.lessons import Lesson
from routekit.learning.screen import tidy
from routekit.learning.traffic import Seen
from routekit.system.files import private_file
from routekit.table.suggestions import suggest

_NO_ROUTE = ("none", "null", "无")
_SUGGESTIONS = 3
_NUMBERED = re.compile(r"(?:^|  )\d\) ")


def suggestions(seen: Seen) -> list[str]:
    ranked = (seen.llm_route, *(candidate.route for candidate in seen.decision.candidates))
    return list(dict.fromkeys(filter(None, ranked)))[:_SUGGESTIONS]


def numbered(routes: Sequence[str]) -> str:
    return "  ".join(f"{number}) {route}" for number, route in enumerate(routes, 1))


class Answers:
    def __init__(self, table: Table) -> None:
        self._ids = table.by_id
        self._alike: dict[str, list[str]] = {}
        for route_id in table.by_id:
            self._alike.setdefault(_spelling(route_id), []).append(route_id)

    def route(self, answer: str, offered: Sequence[str]) -> str | None:
        """The route that an id or a suggestion's number stands for, or None for `none`."""
        spelling = _spelling(answer)
        meant = {answer} if answer in self._ids else set(self._alike.get(spelling, ()))
        meant |= {route for number, route in enumerate(offered, 1) if spelling == str(number)}
        if len(meant) > 1:
            cause = f"`{answer}` could mean {' or '.join(f'`{route}`' for route in sorted(meant))}"
            raise RoutekitError(cause, "write the id in full, after `id:`")
        named = meant.pop() if meant else answer.removeprefix("id:").strip()
        if named in self._ids:
            return named
        if spelling in _NO_ROUTE:
            return None
        fix = suggest(named, self._ids, "give a route's id, a suggestion's number, or none")
        raise RoutekitError(f"unknown route `{named}`", fix)


def _spelling(answer: str) -> str:
    """A spreadsheet turns 007 into 7, and may capitalise a word."""
    return re.sub(r"^0+(?=\d+$)", "", normalise(answer))


def check_sheet_path(path: Path) -> None:
    where = Location(str(path))
    if path.suffix.lower() != ".csv":
        raise RoutekitError("requests to label are written as CSV", "name a .csv file", where)
    if path.exists():
        raise RoutekitError("the file exists, and may hold labels", "name another", where)


def write_sheet(path: Path, chosen: Iterable[Seen], answered: Iterable[Lesson]) -> None:
    """Each request stands in quotation marks. A spreadsheet then never takes one for a formula, a
    number or a date, and unlike a leading apostrophe they are saved as they were."""
    answers = {a.text: "none" if a.route is None else f"id:{a.route}" for a in answered}
    with private_file(path, replace=False) as file:
        file.write("\ufeff")  # Excel reads UTF-8 only with this mark.
        writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
        writer.writerow(("text", "route", "suggestions"))
        for seen in chosen:
            answer = answers.get(seen.text, "")
            writer.writerow((f"“{seen.text}”", answer, numbered(suggestions(seen))))


def read_labels(path: Path, table: Table) -> list[Lesson]:
    """The rows that have a label. Raises all faults at once."""
    answers, faults = Answers(table), []
    lessons: dict[str, tuple[Lesson, Location]] = {}
    for row in read_labelled_rows(path):
        if row.label == "" or row.fields.get("history"):
            continue
        try:
            lesson = _lesson(row, answers)
        except RoutekitError as fault:
            faults.append(RoutekitError(fault.cause, fault.fix, row.location))
            continue
        first, where = lessons.setdefault(text_key(lesson.text), (lesson, row.location))
        if first.route != lesson.route:
            cause = f"this request has another label at {where}"
            faults.append(RoutekitError(cause, "keep one of the two", row.location))
    if faults:
        raise TableError(faults)
    return [lesson for lesson, _ in lessons.values()]


def _lesson(row: Labelled, answers: Answers) -> Lesson:
    text, offered = row.text, _NUMBERED.split(str(row.fields.get("suggestions", "")))[1:]
    if text.startswith("“") and text.endswith("”"):
        text = text[1:-1]
    route = None if row.label is None else answers.route(row.label, offered)
    return Lesson(tidy(text), route, "person")
