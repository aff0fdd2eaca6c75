"""A report in a terminal, where the end is what stays on the screen."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.cells import cell_len
from rich.markup import escape
from rich.progress import track
from rich.segment import Segment, Segments
from rich.style import Style

from routekit.cli.output import console, visible
from routekit.cli.views.report.outline import Grid, Listing, details, headline, listings, overview
from routekit.evaluation.report import Report

Item = TypeVar("Item")

_BRIEF_ROWS = 15


def show_progress(items: Iterable[Item], total: int, title: str) -> Iterable[Item]:
    out = console(stderr=True)
    if not out.is_terminal:
        return items
    # The title is read as markup whatever the console's setting.
    return track(items, escape(visible(title)), total, console=out, transient=True)


def show_report(report: Report, *, full: bool) -> None:
    """Unless `full`, only the lists of failures are complete."""
    limit = None if full else _BRIEF_ROWS
    lines = [line for listing in listings(report) for line in _listing(listing, limit)]
    lines += [line for grid in details(report) for line in grid_lines(grid, limit)]
    lines += [line for grid in overview(report) for line in grid_lines(grid)]
    lines.append((headline(report), "bold green" if report.passed else "bold red"))
    lines += [(f"  {g.name}: {g.finding}", "red") for g in report.gates if not g.passed]
    show_lines(lines)


def show_lines(lines: Iterable[tuple[str, str]]) -> None:
    """Each line with its style."""
    segments = [Segment(visible(line) + "\n", Style.parse(style)) for line, style in lines]
    console().print(Segments(segments), crop=False)


def grid_lines(grid: Grid, limit: int | None = None) -> Iterator[tuple[str, str]]:
    rows = [list(map(visible, row)) for row in (grid.columns, *grid.rows[:limit]) if row]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    yield grid.title, "bold"
    for number, row in enumerate(rows):
        cells = []
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            cells.append(cell + gap if place < grid.labels else gap + cell)
        yield "  " + "  ".join(cells).rstrip(), "dim" if grid.columns and not number else ""
    yield from _ending(len(grid.rows), limit)


def _listing(listing: Listing, limit: int | None) -> Iterator[tuple[str, str]]:
    limit = None if listing.alarming else limit
    yield f"{listing.title} ({len(listing.entries):,})", "bold red" if listing.alarming else "bold"
    for entry in listing.entries[:limit]:
        yield f"  {entry.location}: {entry.text}", ""
        if entry.finding:
            yield f"    {entry.finding}", "red" if listing.alarming else "yellow"
        if entry.reason:
            yield f"    {entry.reason}", "dim"
    yield from _ending(len(listing.entries), limit)


def _ending(rows: int, limit: int | None) -> Iterator[tuple[str, str]]:
    if limit is not None and rows > limit:
        yield f"  and {rows - limit:,} more, which --full shows", "dim"
    yield "", ""
