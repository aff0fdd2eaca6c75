"""Statistics of traces, as bars and tables."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from routekit.cli.output import console, visible
from routekit.cli.views.trace import duration

_BAR_WIDTH = 24
_MOST_ROUTES = 20
_MOST_VERSIONS = 8

Summary = dict[str, Any]
Cells = Sequence[str | Text]


def show_stats(summary: Summary) -> None:
    out = console()
    if not summary["over_time"]:
        out.print("There are no traces here.")
        return
    for heading, body in _comparison(summary) if summary["compared"] else _overview(summary):
        out.print(Text(heading, "bold"), body, "", sep="\n", soft_wrap=False)


def _overview(summary: Summary) -> Iterator[tuple[str, RenderableType]]:
    decisions = summary["decisions"]
    yield "Totals", _table((), _totals(summary).items(), numbers=False)
    for name in ("outcomes", "stages", "degraded", "routes"):
        if summary[name]:
            yield name.capitalize(), _bars(summary[name], decisions)
    if summary["runs"]:
        yield "Runs", _bars(summary["runs"], sum(summary["runs"].values()))
    if len(summary["over_time"]) > 1:
        yield "Over time", _over_time(summary["over_time"])
    yield "Table versions", _versions(summary["versions"][-_MOST_VERSIONS:])
    if rise := summary["rising_llm_share"]:
        change = f"{rise['before']:.1%} in the earlier half, {rise['after']:.1%} in the later"
        yield "The LLM's share is rising", f"  {change}: see `routekit learn`"
    if unused := summary["never_chosen"]:
        more = f", and {len(unused) - _MOST_ROUTES:,} more" if len(unused) > _MOST_ROUTES else ""
        yield "Never chosen", _table((), [[", ".join(unused[:_MOST_ROUTES]) + more]])


def _comparison(summary: Summary) -> Iterator[tuple[str, RenderableType]]:
    names, sides = list(summary["compared"]), list(summary["compared"].values())
    totals = list(map(_totals, sides))
    yield "Totals", _table(("", *names), ([key, *(t[key] for t in totals)] for key in totals[0]))
    for section in ("outcomes", "stages", "degraded", "routes"):
        keys = dict.fromkeys(key for side in sides for key in side[section])
        shares = {key: [_share(side, section, key) for side in sides] for key in keys}
        changed = sorted(shares.items(), key=lambda item: min(item[1]) - max(item[1]))
        rows = [
            [key, *(f"{share:.1%}" for share in each), f"{100 * (each[-1] - each[0]):+.1f}"]
            for key, each in changed[:_MOST_ROUTES]
        ]
        if rows:
            yield section.capitalize(), _table(("", *names, "points"), rows)


def _totals(summary: Summary) -> dict[str, str]:
    latencies = {f"latency {name}": duration(ms) for name, ms in summary["latency_ms"].items()}
    return {
        "decisions": f"{summary['decisions']:,}",
        **latencies,
        "LLM tokens": f"{summary['llm']['tokens']:,}",
        "LLM cost": _cost(summary["llm"]),
    }


def _bars(counts: dict[str, int], total: int) -> Table:
    shown = list(counts.items())[:_MOST_ROUTES]
    rows: list[Cells] = [
        [key, f"{n:,}", f"{n / total:.1%}", _bar(n / shown[0][1])] for key, n in shown
    ]
    if len(counts) > len(shown):
        rest = sum(list(counts.values())[len(shown) :])
        rows.append(
            [f"({len(counts) - len(shown):,} more)", f"{rest:,}", f"{rest / total:.1%}", ""]
        )
    return _table((), rows)


def _over_time(periods: list[Summary]) -> Table:
    most = max(period["decisions"] for period in periods) or 1
    rows: Iterable[Cells] = (
        [
            f"{datetime.fromisoformat(period['start']).astimezone():%m-%d %H:%M}",
            *_key_figures(period).values(),
            _bar(period["decisions"] / most / 3),
        ]
        for period in periods
        if period["decisions"] or period["runs"]
    )
    return _table(("from", *_key_figures(periods[0]), ""), rows)


def _versions(versions: list[Summary]) -> Table:
    rows = (
        [f"{each['fingerprint'][:8]} {each['variant'] or ''}", *_key_figures(each).values()]
        for each in versions
    )
    return _table(("version", *_key_figures(versions[0])), rows)


def _key_figures(summary: Summary) -> dict[str, str]:
    routed = _share(summary, "outcomes", "matched") + _share(summary, "outcomes", "confirm")
    return {
        "count": f"{summary['decisions']:,}",
        "routed": f"{routed:.0%}",
        "LLM": f"{summary['llm']['share']:.0%}",
        "cost": _cost(summary["llm"]),
        "degraded": f"{sum(summary['degraded'].values()):,}",
        "p95": duration(summary["latency_ms"]["p95"]),
    }


def _share(summary: Summary, section: str, key: str) -> float:
    return float(summary[section].get(key, 0) / (summary["decisions"] or 1))


def _cost(llm: Summary) -> str:
    known = f"${llm['cost']:,.{2 if llm['cost'] >= 1 else 4}f}" if llm["cost"] else "$0"
    if not llm["unpriced"]:
        return known
    return f"over {known}" if llm["cost"] else "unknown"


def _bar(share: float) -> Text:
    return Text("█" * round(share * _BAR_WIDTH), "cyan", justify="left")


def _table(headings: Sequence[str], rows: Iterable[Cells], *, numbers: bool = True) -> Table:
    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim", show_header=bool(headings))
    for heading in headings:
        table.add_column(Text(visible(heading)))
    for row in rows:
        table.add_row(*(Text(visible(cell)) if isinstance(cell, str) else cell for cell in row))
    for place, column in enumerate(table.columns):
        column.overflow = "fold"
        column.justify = "right" if place and numbers else "left"
    return table
