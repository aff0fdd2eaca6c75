"""A report in a terminal, where the end is what stays on the screen."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.cells import cell_len, set_cell_size
from rich.markup import escape
from rich.progress import track
from rich.segment import Segment, Segments
from rich.style import Style

from routekit.cli.output import console, visible
from routekit.cli.views.report.outline import (
    Grid,
    Listing,
    details,
    headline,
    listings,
    overview,
    suggestions,
)
from routekit.evaluation.report import Report

Item = TypeVar("Item")

Line = tuple[str, str]
"""Its text and its style."""

_SCREEN = 70
_BRIEF_ADVICE = 5
_WIDEST = 200
_GAP = ("", "")


def show_progress(items: Iterable[Item], total: int, title: str) -> Iterable[Item]:
    out = console(stderr=True)
    if not out.is_terminal:
        return items
    # The title is read as markup whatever the console's setting.
    return track(items, escape(visible(title)), total, console=out, transient=True)


def show_report(report: Report, *, full: bool, apply: str) -> None:
    """Unless `full`, it fits a screen. `apply` is the command that makes the advised edits."""
    found, advice = listings(report, full=full), suggestions(report)
    ending = [line for grid in overview(report, full=full) for line in grid_lines(grid)]
    ending.append((headline(report), "bold green" if report.passed else "bold red"))
    ending += [(f"  {g.name}: {g.finding}", "red") for g in report.gates if not g.passed]
    footer = []
    if any(each.edit for each in report.advice):
        footer = [(f"  `{apply}` makes the measured changes that are advised.", "bold")]
    grids = [line for grid in details(report, full=full) for line in grid_lines(grid)]
    lines = _advice(advice, None if full else _BRIEF_ADVICE, footer)
    cases = [line for listing in found for line in _listing(listing)]
    if not full:
        room = _SCREEN - len(lines) - len(ending)
        if len(cases) + len(grids) > room:
            grids = [("--full shows every case, and the figures by route and tag.", "dim"), _GAP]
            cases = cases if len(cases) + len(grids) <= room else _within(found, room - len(grids))
        cases = [(_cut(text), style) for text, style in cases]
    show_lines([*lines, *cases, *grids, *ending])


def show_lines(lines: Iterable[Line]) -> None:
    segments = [Segment(visible(line) + "\n", Style.parse(style)) for line, style in lines]
    console().print(Segments(segments), crop=False)


def grid_lines(grid: Grid) -> Iterator[Line]:
    rows = [list(map(visible, row)) for row in (grid.columns, *grid.rows) if row]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    yield grid.title, "bold"
    for number, row in enumerate(rows):
        cells = []
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            cells.append(cell + gap if place < grid.labels else gap + cell)
        yield "  " + "  ".join(cells).rstrip(), "dim" if grid.columns and not number else ""
    yield _GAP


def _advice(advice: Listing, limit: int | None, footer: list[Line]) -> list[Line]:
    shown = advice.entries[:limit]
    lines = [(_title(advice, len(shown)), "bold")]
    for entry in shown:
        lines += [
            (f"  {entry.location}: {entry.text}", ""),
            (_cut(f"    such as {entry.reason}"), "dim"),
            (f"    {entry.finding}", "green"),
        ]
    return [*lines, *footer, _GAP] if shown else []


def _within(found: list[Listing], room: int) -> list[Line]:
    """The lists share the lines. The gravest are served first, and the alarming get more."""
    counts = [0] * len(found)
    room -= 1  # For the names of the lists that get none.
    for turn in range(max(room, 0)):
        for number, listing in enumerate(found):
            cost = 2 if counts[number] else 4
            due = listing.alarming or turn % 2 == 0
            if due and cost <= room and counts[number] < len(listing.entries):
                counts[number] += 1
                room -= cost
    shares = list(zip(found, counts, strict=True))
    lines = [line for listing, count in shares if count for line in _listing(listing, count)]
    if unshown := [_title(listing, None) for listing, count in shares if not count]:
        lines.append((f"Also: {'; '.join(unshown)}", "bold"))
    return lines


def _listing(listing: Listing, limit: int | None = None) -> Iterator[Line]:
    yield _title(listing, limit), "bold red" if listing.alarming else "bold"
    for entry in listing.entries[:limit]:
        yield f"  {entry.location}: {entry.text}", ""
        if entry.finding:
            yield f"    {entry.finding}", "red" if listing.alarming else "yellow"
        if entry.reason and limit is None:
            yield f"    {entry.reason}", "dim"
    yield _GAP


def _title(listing: Listing, shown: int | None) -> str:
    count = len(listing.entries)
    part = f"{shown} of " if shown is not None and shown < count else ""
    return f"{listing.title} ({part}{count:,})"


def _cut(text: str) -> str:
    text = visible(text)
    return text if cell_len(text) <= _WIDEST else set_cell_size(text, _WIDEST - 1) + "…"
