"""What `learn` proposes, for a terminal and as JSON."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any, TypeVar

from routekit.cli.output import note, visible
from routekit.cli.views.diff import show_diff
from routekit.cli.views.report.outline import percent
from routekit.cli.views.report.terminal import show_progress
from routekit.evaluation.comparison import Change, Comparison
from routekit.learning.change import Effect
from routekit.learning.labelling import numbered, suggestions
from routekit.learning.lessons import Lesson
from routekit.learning.study import Report

_ORIGINS = {"person": "labelled", "llm": "settled by the LLM", "draft": "drafted by the LLM"}
_CASES_SHOWN = 10
_TEXTS_SHOWN = 5
_LONG_JOB = 1000

Item = TypeVar("Item")


def show_steps(items: Iterable[Item], total: int, title: str) -> Iterator[Item]:
    """A bar in a terminal, and in a log a line for each tenth of a long or slow job."""
    in_log = not sys.stderr.isatty() and (title == "drafting" or total >= _LONG_JOB)
    for done, item in enumerate(show_progress(items, total, title) if total else (), 1):
        yield item
        if in_log and 10 * done // total > 10 * (done - 1) // total:
            note(f"{title}: {done:,} of {total:,}")


def show_report(report: Report, *, offer_labelling: bool) -> None:
    show_diff(report.changes.diff())
    sections = [
        _rejected(report),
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
        "advised": list(map(str, report.edits)),
        "held": list(map(asdict, report.held)),
        "undrafted": report.drafts.unanswered if report.drafts else [],
        "rejected": [
            {"text": r.lesson.text, "route": r.lesson.route, "reason": r.reason}
            | {"rival": r.rival, "rule": r.rule}
            for r in report.rejected
        ],
        "llm": report.drafts and report.drafts.usage and report.drafts.usage.to_dict(),
        "to_label": [
            {"text": seen.text, "times": seen.times, "suggestions": suggestions(seen)}
            for seen in report.to_label
        ],
        "clusters": list(map(asdict, report.clusters)),
        "golden": golden,
        "diff": report.changes.diff(),
    }


def _summary(report: Report) -> Iterator[str]:
    drafts = report.drafts
    if report.requests:
        yield f"Distinct requests: {report.requests:,}"
    elif drafts and not drafts.lessons:
        yield "There is nothing to draft: no route is thin, and the table has near-misses."
    elif not (report.added or report.left_out or report.edits):
        yield "There is nothing to learn from: no requests were found, and no labels."
    if report.left_out:
        yield f"Left out: {'; '.join(f'{n:,} {why}' for why, n in report.left_out.most_common())}"
    origins = Counter(map(_origin, report.added))
    yield f"New examples: {', '.join(f'{n:,} {how}' for how, n in origins.items()) or 'none'}"
    yield from (f"Advised by the golden set: {edit}" for edit in report.edits)
    if drafts and drafts.unanswered:
        yield f"The LLM drafted nothing for {', '.join(drafts.unanswered)}: run again to ask anew."
    if drafts and (usage := drafts.usage) and usage.calls:
        cost = "" if usage.cost is None else f", ${usage.cost:.2f}"
        tokens = f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out"
        yield f"LLM calls: {usage.calls:,} ({tokens}{cost}). The replies are kept for a week."
    if report.effect and (local := report.effect.now_local).total:
        yield f"Decided with no LLM afterwards: {local.count} of the {local.total} that it settled"


def _origin(lesson: Lesson) -> str:
    near_miss = lesson.origin == "draft" and lesson.route is None
    return "drafted as near-misses" if near_miss else _ORIGINS[lesson.origin]


def _rejected(report: Report) -> Iterator[str]:
    if report.rejected:
        yield "Drafts left out (--json lists them all):"
    for each in report.rejected[:_CASES_SHOWN]:
        why = each.reason + f" ({each.rival})" * bool(each.rival)
        if each.rule:
            why = f"`{each.rule}` at {each.location} takes it for {each.rival}"
        yield f"  {each.lesson.route or 'near-miss'}: {each.lesson.text}: {why}"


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
            case = change.after.case
            yield f"  {name.replace('_', ' ')}: {case.location}: {case.text}: {change.describe()}"


def _moved(comparison: Comparison) -> dict[str, list[Change]]:
    return {name: getattr(comparison, name) for name in ("fixed", "broken", "newly_risky")}


def _held(report: Report) -> Iterator[str]:
    if report.held:
        yield "Held back from risky routes; --allow-risky ID lets a model's examples in:"
        yield from (f"  {lesson.route}: {lesson.text}" for lesson in report.held)


def _to_label(report: Report) -> Iterator[str]:
    if report.to_label:
        yield "Worth labelling, with --ask or --sheet FILE:"
    for seen in report.to_label:
        yield f"  {seen.text}    {numbered(suggestions(seen))}"


def _clusters(report: Report) -> Iterator[str]:
    for cluster in report.clusters:
        yield f"Perhaps a new route, from {cluster.requests} unmatched requests:"
        yield from (f"  - {text}" for text in cluster.texts[:_TEXTS_SHOWN])
