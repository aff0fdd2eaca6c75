"""What a report says to people, and in which order. Terminal, Markdown and HTML only lay it out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from routekit.core.errors import Location
from routekit.evaluation.comparison import Change
from routekit.evaluation.judge import Result, describe
from routekit.evaluation.metrics import Share, calibration_error
from routekit.evaluation.perturb import Variant
from routekit.evaluation.report import Report, Trial
from routekit.evaluation.safeguards import RiskyEdit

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


def listings(report: Report) -> list[Listing]:
    """The cases worth a look, gravest first."""
    comparison, stability = report.comparison, report.stability
    newly = comparison.newly_risky if comparison else []
    broken = comparison.broken if comparison else []
    listed = {change.after for change in (*newly, *broken)}
    inherited = comparison.inherited if comparison else set()

    def rest(results: Iterable[Result]) -> list[Entry]:
        entries = [_failure(result) for result in results if result not in listed]
        listed.update(results)
        return entries

    edits = report.risky_edits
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
        Listing("Broken", _changes(broken), True),
        Listing("Failures", rest(report.failures), True),
        _edits("Accepted edits to risky routes", [edit for edit in edits if edit.accepted]),
        Listing("Fixed", _changes(comparison.fixed if comparison else [])),
        Listing("Changed", _changes(comparison.changed if comparison else [])),
        Listing("Risky routes that the case does not name", _decided(report.unnamed_risky)),
        Listing("Known failures that now pass: remove the mark", _decided(report.now_passing)),
        Listing("Known failures", rest(report.known_failures)),
        Listing(
            "Cases that are also in the table",
            [Entry(case.location, case.text) for case in report.copied],
        ),
        Listing("Unstable variants", _variants(stability.drifted if stability else [])),
    ]
    return [listing for listing in found if listing.entries]


def details(report: Report) -> list[Grid]:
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


def overview(report: Report) -> list[Grid]:
    grids = [Grid("Summary", (), list(_figures(report)), labels=2)]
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


def _figures(report: Report) -> Iterator[tuple[str, str]]:
    summary, latency = report.trial.summary, report.trial.latency
    overall = summary.overall
    yield "mode", _MODES[report.trial.mode]
    if overall.accuracy.total:
        yield "accuracy", with_interval(overall.accuracy)
    if comparison := report.comparison:
        counts = (
            f"{len(comparison.fixed):,} fixed, {len(comparison.broken):,} broken, "
            f"{len(comparison.changed):,} changed, {len(comparison.newly_risky):,} newly risky"
        )
        before = comparison.accuracy_before
        yield "against", comparison.against + (f", at {percent(before)}" if before.total else "")
        yield "changes", counts
        if comparison.inherited:
            yield "risky as before", f"{len(comparison.inherited):,} of the unlabelled requests"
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
    return Entry(result.case.location, result.case.text, finding, result.decision.reason)


def _decided(results: Iterable[Result]) -> list[Entry]:
    return [Entry(r.case.location, r.case.text, f"got {describe(r.decision)}") for r in results]


def _changes(changes: Iterable[Change]) -> list[Entry]:
    return [_contrast(change.before, change.after) for change in changes]


def _variants(variants: Iterable[Variant]) -> list[Entry]:
    return [_contrast(v.original, v.result, f"{v.kind}: ") for v in variants]


def _contrast(before: Result, after: Result, prefix: str = "") -> Entry:
    old, new = describe(before.decision), describe(after.decision)
    finding = f"{prefix}was {old}, now {new}"
    return Entry(after.case.location, after.case.text, finding, after.decision.reason)
