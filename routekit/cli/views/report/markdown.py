"""A report as a pull-request comment."""

import re
from collections.abc import Iterable, Iterator, Sequence

from routekit.cli.output import visible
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

# GitHub refuses a comment of over 65,536 characters, and a report has at most 22 tables.
_TABLE_CHARACTERS = 2700
_CELL_CHARACTERS = 200
_INERT = re.compile(r"(?:[A-Za-z0-9 ,%()-]|(?<=[0-9])\.(?=[0-9])){1,200}")


def as_markdown(report: Report, *, full: bool = False) -> str:
    lines = [f"## routekit eval. {headline(report)}", ""]
    lines += [f"- **{gate.name}**: {gate.finding}" for gate in report.gates if not gate.passed]
    advice = suggestions(report)
    found = [advice] * bool(advice.entries) + listings(report, full=full)
    for listing in found:
        if listing.alarming:
            lines += ["", f"### {_title(listing)}", "", *_listing(listing)]
    for grid in overview(report, full=full):
        lines += ["", f"### {grid.title}", "", *_grid(grid)]
    folded = [(_title(listing), _listing(listing)) for listing in found if not listing.alarming]
    folded += [(grid.title, _grid(grid)) for grid in details(report, full=full)]
    for title, table in folded:
        lines += ["", f"<details><summary>{title}</summary>", "", *table, "", "</details>"]
    return "\n".join(lines) + "\n"


def _title(listing: Listing) -> str:
    return f"{listing.title} ({len(listing.entries):,})"


def _listing(listing: Listing) -> Iterator[str]:
    rows = [map(_literal, (str(e.location), e.text, e.finding, e.reason)) for e in listing.entries]
    return _table(listing.columns, ["---"] * 4, rows)


def _grid(grid: Grid) -> Iterator[str]:
    columns = grid.columns or ("", "")
    rules = ["---" if number < grid.labels else "--:" for number in range(len(columns))]
    rows = [(*map(_label, row[: grid.labels]), *row[grid.labels :]) for row in grid.rows]
    return _table(columns, rules, rows)


def _table(
    columns: Sequence[str], rules: Sequence[str], rows: Sequence[Iterable[str]]
) -> Iterator[str]:
    size = 0
    for number, row in enumerate((columns, rules, *rows)):
        line = f"| {' | '.join(row)} |"
        size += len(line)
        if size > _TABLE_CHARACTERS:
            yield f"\n{len(rows) + 2 - number:,} more are in the other formats."
            return
        yield line


def _label(text: str) -> str:
    return text if _INERT.fullmatch(text) else _literal(text)


def _literal(text: str) -> str:
    """A code span: elsewhere, even escaped, GitHub makes links of addresses and notifies @names."""
    text = visible(text)
    if len(text) > _CELL_CHARACTERS:
        text = text[:_CELL_CHARACTERS] + "…"
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    # Renderers disagree on a bar that follows a backslash, and some would end the cell there.
    text = text.replace("\\|", "\\\u200b|").replace("|", "\\|")
    return f"{fence} {text} {fence}" if text.strip() else ""
