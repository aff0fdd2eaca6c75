"""What a report says to people, and in which order. Terminal, Markdown and HTML only lay it out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from routekit.cli.views.report.advice import remedy
from routekit.core.errors import Location
from routekit.evaluation.comparison import Change
from routekit.evaluation.judge import Result, describe
from routekit.evaluation.metrics import Share, calibration_error
from routekit.evaluation.perturb import Variant
from routekit.evaluation.plurals import counted
from routekit.evaluation.report import Report, Trial
from routekit.evaluation.safeguards import RiskyEdit
from routekit.evaluation.thinness import drafting_command, thin_routes

NO_ROUTE = "(no route)"
_CONFUSED_PAIRS = 10
_MODES = {
    "hybrid": "hybrid",
    "retrieval": "retrieval (no LLM)",
    "lexical": "lexical (no LLM, no encoder)",
    "rules": "rules alone",
    "llm": "llm alone",
}


@dataclass(frozen=True, slots=True)
class Entry:
    location: Location
    text: str
    """A case's request, or a route's id."""
    finding: str = ""
    reason: str = ""
    risky: Sequence[str] = ()
    """The write and dangerous routes that it reached and does not name, as `route (risk)`."""


@dataclass(frozen=True, slots=True)
class Listing:
    title: str
    entries: list[Entry]
    alarming: bool = False
    columns: Sequence[str] = ("case", "request", "result", "why")


@dataclass(frozen=True, slots=True)
class Grid:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1
    """How many columns hold names. The rest hold figures."""


def headline(report: Report) -> str:
    accuracy, cases = report.trial.summary.overall.accuracy, len(report.trial.results)
    passed = f"{accuracy.count:,} of {accuracy.total:,} golden cases right"
    passed += f" ({percent(accuracy)})" if accuracy.total else ""
    fuzzy = f", {cases - accuracy.total:,} fuzzy" if cases > accuracy.total else ""
    return f"{'Passed' if report.passed else 'Failed'}: {passed}{fuzzy}"


def suggestions(report: Report) -> Listing:
    entries = [
        Entry(each.cause.location, each.cause.finding, remedy(each), _instance(each.cause.cases[0]))
        for each in report.advice
    ]
    return Listing("What to change", entries, True, ("where", "cause", "change", "for example"))


def listings(report: Report, *, full: bool) -> list[Listing]:
    """The cases worth a look, gravest first. Unless `full`, a comparison has only what changed."""
    comparison, stability = report.comparison, report.stability
    newly = comparison.newly_risky if comparison else []
    broken = comparison.broken if comparison else []
    listed = {change.after for change in (*newly, *broken)}
    inherited = comparison.inherited if comparison else set()

    def rest(results: Iterable[Result]) -> list[Entry]:
        entries = [_failure(result) for result in results if result not in listed]
        listed.update(results)
        return entries if standing else []

    edits = report.risky_edits
    in_table = [Entry(each.location, each.subject, each.finding) for each in report.table_changes]
    standing = full or not comparison
    found = [
        _edits("Lowered risk", [edit for edit in edits if edit.fails], True),
        _edits(
            "Handlers and limits of risky routes to review",
            [edit for edit in edits if not (edit.fails or edit.accepted)],
            True,
        ),
        Listing("Newly reaching a risky route", _changes(newly), True),
        Listing(
            "Wrong risky selections",
            rest([result for result in report.wrong_risky if result not in inherited]),
            True,
        ),
        Listing("Risky when perturbed", _variants(stability.risky if stability else []), True),
        Listing(
            "Risky routes that the case does not name",
            _decided(report.unnamed_risky) if standing else [],
            True,
        ),
        Listing("Broken", _changes(broken), True),
        Listing("Failures", rest(report.failures), True),
        _edits("Accepted edits to risky routes", [edit for edit in edits if edit.accepted]),
        Listing("Changes to the table", in_table, columns=("where", "part", "change", "")),
        Listing("Fixed", _changes(comparison.fixed if comparison else [])),
        Listing("Changed", _changes(comparison.changed if comparison else [])),
        Listing(
            "Known failures that now pass: remove the mark",
            _decided(report.now_passing) if standing else [],
        ),
        Listing("Known failures", rest(report.known_failures)),
        Listing(
            "Cases that are also in the table",
            [Entry(case.location, case.text) for case in report.copied if standing],
        ),
        Listing("Unstable variants", _variants(stability.drifted if stability else [])),
    ]
    return [listing for listing in found if listing.entries]


def details(report: Report, *, full: bool) -> list[Grid]:
    if report.comparison and not full:
        return []
    summary = report.trial.summary
    routes = sorted(
        summary.routes.items(), key=lambda item: _weakest(item[1].precision, item[1].recall)
    )
    grids = [
        Grid(
            "Most confused",
            ("expected", "chosen", "cases"),
            [
                (expected or NO_ROUTE, chosen or NO_ROUTE, f"{count:,}")
                for (expected, chosen), count in summary.confused[:_CONFUSED_PAIRS]
            ],
            labels=2,
        ),
        Grid(
            "Routes, weakest first",
            ("route", "cases", "precision", "recall"),
            [
                (n, f"{s.recall.total:,}", percent(s.precision), percent(s.recall))
                for n, s in routes
            ],
        ),
        Grid(
            "Tags",
            ("tag", "cases", "accuracy", "precision", "recall"),
            [
                (tag, f"{s.accuracy.total:,}", *map(percent, (s.accuracy, s.precision, s.recall)))
                for tag, s in summary.tags.items()
            ],
        ),
    ]
    return [grid for grid in grids if grid.rows]


def overview(report: Report, *, full: bool) -> list[Grid]:
    rows: list[Sequence[str]] = [*_verdict(report)]
    if full or not report.comparison:
        rows += _figures(report)
    grids = [Grid("Summary", (), rows, labels=2)]
    if report.stability:
        rows = [(k, f"{s.total:,}", percent(s)) for k, s in report.stability.by_kind.items()]
        grids.append(Grid("Stability", ("variant", "cases", "stable"), rows))
    if report.beside:
        columns = ("mode", "accuracy", "precision", "off-topic", "risky", "p50 ms")
        grids.append(Grid("Modes", columns, list(map(_mode, (report.trial, *report.beside)))))
    return grids


def percent(share: Share) -> str:
    return "-" if share.value is None else f"{share.value:.1%}"


def with_interval(share: Share) -> str:
    low, high = share.interval()
    return f"{percent(share)} (95% interval {low:.1%} to {high:.1%})"


def _verdict(report: Report) -> Iterator[tuple[str, str]]:
    accuracy = report.trial.summary.overall.accuracy
    yield "mode", _MODES[report.trial.mode]
    if accuracy.total:
        yield "accuracy", with_interval(accuracy)
    if not (comparison := report.comparison):
        return
    before, worse = comparison.accuracy_before, [*comparison.newly_risky, *comparison.broken]
    yield "against", comparison.against + (f", at {percent(before)}" if before.total else "")
    yield (
        "changes",
        f"{len(comparison.fixed):,} fixed, {counted(len(comparison.regressions), 'regression')} "
        f"({len(comparison.newly_risky):,} newly risky), {len(comparison.changed):,} changed",
    )
    if old := set(report.failures) - {change.after for change in worse}:
        risky = sum(bool(result.wrong_risky) for result in old)
        yield "failing as before", f"{len(old):,} ({risky:,} wrong risky), which --full lists"
    if comparison.inherited:
        yield "risky as before", f"{len(comparison.inherited):,} of the unlabelled requests"


def _figures(report: Report) -> Iterator[tuple[str, str]]:
    summary, latency = report.trial.summary, report.trial.latency
    overall = summary.overall
    if summary.top_k[1].total:
        yield "top-k", ", ".join(f"top-{k} {percent(s)}" for k, s in summary.top_k.items())
    for name, share, whole in (
        ("precision", overall.precision, "routes chosen"),
        ("recall", overall.recall, "routes expected"),
        ("off-topic accepted", summary.off_topic, "cases with no route"),
        ("left to an LLM", summary.llm_share, "cases"),
    ):
        if share.total:
            yield name, f"{percent(share)} ({share.count:,} of {share.total:,} {whole})"
    yield "decided by", ", ".join(f"{name} {percent(s)}" for name, s in summary.stages.items())
    if summary.fuzzy_outcomes:
        yield "fuzzy cases", ", ".join(f"{n:,} {o}" for o, n in summary.fuzzy_outcomes.items())
    if (error := calibration_error(summary.scored)) is not None:
        yield "calibration error", f"{error:.3f} (over {len(summary.scored):,} confidences)"
    if latency:
        yield "latency", f"p50 {latency.p50:.2f}, p95 {latency.p95:.2f}, p99 {latency.p99:.2f} ms"
    if thin := len(thin_routes(report.table)):
        command = drafting_command(report.name)
        yield "thin routes", f"{thin:,} of {len(report.table.routes):,}: see `{command}`"


def _mode(trial: Trial) -> tuple[str, ...]:
    summary = trial.summary
    shares = (summary.overall.accuracy, summary.overall.precision, summary.off_topic)
    median = f"{trial.latency.p50:.2f}" if trial.latency else "-"
    return _MODES[trial.mode], *map(percent, shares), f"{summary.wrong_risky:,}", median


def _weakest(*shares: Share) -> float:
    return min(share.value for share in shares if share.value is not None)


def _edits(title: str, edits: Iterable[RiskyEdit], alarming: bool = False) -> Listing:
    entries = [Entry(edit.location, edit.route, edit.finding) for edit in edits]
    return Listing(title, entries, alarming, ("where", "route", "edit", ""))


def _failure(result: Result) -> Entry:
    finding = "; ".join(result.problems) + " (a known failure)" * result.known
    return _entry(result, finding, result.decision.reason)


def _entry(result: Result, finding: str, reason: str = "") -> Entry:
    risks = {part.route: part.risk for part in result.parts}
    risky = [f"{route} ({risks[route]})" for route in result.unexpected_risky]
    return Entry(result.case.location, result.case.text, finding, reason, risky)


def _instance(result: Result) -> str:
    return f"{result.case.location}: {result.case.text}"


def _decided(results: Iterable[Result]) -> list[Entry]:
    return [_entry(r, f"got {describe(r.decision)}") for r in results]


def _changes(changes: Iterable[Change]) -> list[Entry]:
    return [_contrast(change.before, change.after) for change in changes]


def _variants(variants: Iterable[Variant]) -> list[Entry]:
    return [_contrast(v.original, v.result, f"{v.kind}: ") for v in variants]


def _contrast(before: Result, after: Result, prefix: str = "") -> Entry:
    return _entry(after, prefix + Change(before, after).describe(), after.decision.reason)
