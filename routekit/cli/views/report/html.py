"""A report as one HTML file, with no script and nothing to fetch."""

from collections import Counter
from dataclasses import dataclass

import jinja2

from routekit.cli.output import visible
from routekit.cli.views.report import outline
from routekit.evaluation.metrics import precision_coverage, reliability
from routekit.evaluation.report import Report
from routekit.evaluation.summary import Pair

_HEAT_MAP_ROUTES = 30
_CURVE_POINTS = 300


@dataclass(frozen=True, slots=True)
class HeatMap:
    names: list[str]
    rows: list[list[tuple[int, float]]]
    """For each expected and chosen route: the cases, and their share of those that expect it."""
    left_out: int


def as_html(report: Report, *, full: bool = False) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["visible"] = lambda value: visible(str(value))
    scored, threshold = report.trial.summary.scored, report.table.settings.confidence
    points = precision_coverage(scored)
    return templates.get_template("report.html").render(
        report=report,
        headline=outline.headline(report),
        advice=outline.suggestions(report),
        charts=full or not report.comparison,
        listings=outline.listings(report, full=full),
        overview=outline.overview(report, full=full),
        details=outline.details(report, full=full),
        heat_map=_heat_map(report.trial.summary.confusion),
        bins=reliability(scored),
        curve=points[:: -(len(points) // _CURVE_POINTS + 1)][::-1],
        threshold=threshold,
        in_use=next((p for p in reversed(points) if p.threshold >= threshold), None),
    )


def _heat_map(confusion: Counter[Pair]) -> HeatMap:
    """Of a large table, the routes that are most often mixed up."""
    mistakes: Counter[str] = Counter()
    expecting: Counter[str | None] = Counter()
    for (expected, chosen), count in confusion.items():
        expecting[expected] += count
        for route in filter(None, (expected, chosen)):
            mistakes[route] += count * (chosen not in (expected, None))
    shown = [*sorted(route for route, _ in mistakes.most_common(_HEAT_MAP_ROUTES)), None]
    return HeatMap(
        [route or outline.NO_ROUTE for route in shown],
        [
            [(n := confusion[row, column], n and n / expecting[row]) for column in shown]
            for row in shown
        ],
        len(mistakes) + 1 - len(shown),
    )
