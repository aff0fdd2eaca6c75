"""What `learn` proposes, for a terminal and as JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from routekit.cli.output import visible
from routekit.cli.views.diff import show_diff
from routekit.cli.views.report.outline import percent
from routekit.evaluation.comparison import Change, Comparison
from routekit.evaluation.judge import describe
from routekit.learning.change import Effect
from routekit.learning.labelling import numbered, suggestions
from routekit.learning.study import Report

_ORIGINS = {"person": "labelled", "llm": "settled by the LLM", "draft": "drafted by the LLM"}
_CASES_SHOWN = 10
_TEXTS_SHOWN = 5


def show_report(report: Report, *, offer_labelling: bool) -> None:
    show_diff(report.changes.diff())
    sections = [
        _summary(report),
        _golden(report.effect),
        _held(report),
        _to_label(report) if offer_labelling else (),
        _clusters(report),
    ]
    texts = ("\n".join(map(visible, section)) for section in sections)
    print("\n" * bool(report.changes.texts) + "\n\n".join(filter(None, texts)))


def report_dict(report: Report) -> dict[str, Any]:
    effect, golden = report.effect, None
    if effect and effect.golden:
        golden = {
            "cases": effect.accuracy.total,
            "before": effect.golden.accuracy_before.value,
            "after": effect.accuracy.value,
        } | {
            name: [change.after.case.text for change in changes]
            for name, changes in _moved(effect.golden).items()
        }
    return {
        "requests": report.requests,
        "left_out": report.left_out,
        "added": list(map(asdict, report.added)),
        "held": list(map(asdict, report.held)),
        "undrafted": report.undrafted,
        "to_label": [
            {"text": seen.text, "times": seen.times, "suggestions": suggestions(seen)}
            for seen in report.to_label
        ],
        "clusters": list(map(asdict, report.clusters)),
        "golden": golden,
        "diff": report.changes.diff(),
    }


def _summary(report: Report) -> Iterator[str]:
    if report.requests:
        yield f"Distinct requests: {report.requests:,}"
    elif not (report.added or report.left_out):
        yield "There is nothing to learn from: no requests were found, and no labels."
    if report.left_out:
        yield f"Left out: {'; '.join(f'{n:,} {why}' for why, n in report.left_out.most_common())}"
    origins = Counter(_ORIGINS[lesson.origin] for lesson in report.added)
    yield f"New examples: {', '.join(f'{n:,} {how}' for how, n in origins.items()) or 'none'}"
    if report.effect and (local := report.effect.now_local).total:
        yield f"Decided with no LLM afterwards: {local.count} of the {local.total} that it settled"


def _golden(effect: Effect | None) -> Iterator[str]:
    if effect is None:
        return
    if effect.golden is None:
        yield "There is no golden set to measure the change on: add cases to evals/."
        return
    before, after = percent(effect.golden.accuracy_before), percent(effect.accuracy)
    moved = _moved(effect.golden)
    counts = ", ".join(f"{len(cases)} {name.replace('_', ' ')}" for name, cases in moved.items())
    yield f"Golden set, with no LLM: {before} -> {after} of {effect.accuracy.total:,} ({counts})"
    for name in ("newly_risky", "broken"):
        for change in moved[name][:_CASES_SHOWN]:
            case, now = change.after.case, describe(change.after.decision)
            yield f"  {name.replace('_', ' ')}: {case.location}: {case.text} -> {now}"


def _moved(comparison: Comparison) -> dict[str, list[Change]]:
    return {name: getattr(comparison, name) for name in ("fixed", "broken", "newly_risky")}


def _held(report: Report) -> Iterator[str]:
    if report.held or report.undrafted:
        yield "Held back from risky routes; --allow-risky ID lets a model's examples in:"
        yield from (f"  {lesson.route}: {lesson.text}" for lesson in report.held)
    if report.undrafted:
        yield f"  not drafted for: {', '.join(report.undrafted)}"


def _to_label(report: Report) -> Iterator[str]:
    if report.to_label:
        yield "Worth labelling, with --ask or --sheet FILE:"
    for seen in report.to_label:
        yield f"  {seen.text}    {numbered(suggestions(seen))}"


def _clusters(report: Report) -> Iterator[str]:
    for cluster in report.clusters:
        yield f"Perhaps a new route, from {cluster.requests} unmatched requests:"
        yield from (f"  - {text}" for text in cluster.texts[:_TEXTS_SHOWN])
