"""A report as plain data, for JSON."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from routekit.cli.views.report.advice import remedy
from routekit.core.cases import Case
from routekit.evaluation.advice.advise import Advice
from routekit.evaluation.comparison import Change, Comparison
from routekit.evaluation.judge import Result
from routekit.evaluation.metrics import Share, calibration_error, reliability
from routekit.evaluation.perturb import Stability
from routekit.evaluation.report import Report, Trial
from routekit.evaluation.safeguards import RiskyEdit
from routekit.evaluation.thinness import thin_routes

Data = dict[str, Any]


def as_data(report: Report) -> Data:
    summary = report.trial.summary
    return {
        "passed": report.passed,
        "table": report.name,
        "mode": report.trial.mode,
        **_figures(report.trial),
        "gates": [asdict(gate) for gate in report.gates],
        "advice": list(map(_advice, report.advice)),
        "thin_routes": list(thin_routes(report.table)),
        "table_changes": [
            {"part": c.subject, "finding": c.finding} | asdict(c.location)
            for c in report.table_changes
        ],
        "wrong_risky": _results(report.wrong_risky),
        "failures": _results(report.failures),
        "known_failures": _results(report.known_failures),
        "now_passing": _results(report.now_passing),
        "unnamed_risky": _results(report.unnamed_risky),
        "copied_from_table": [_case(case) for case in report.copied],
        "routes": {
            route: {"cases": s.recall.total, **_values(precision=s.precision, recall=s.recall)}
            for route, s in summary.routes.items()
        },
        "tags": {
            tag: {
                "cases": s.accuracy.total,
                **_values(accuracy=s.accuracy, precision=s.precision, recall=s.recall),
            }
            for tag, s in summary.tags.items()
        },
        "confused": [
            {"expected": expected, "chosen": chosen, "cases": count}
            for (expected, chosen), count in summary.confused
        ],
        "reliability": [asdict(part) for part in reliability(summary.scored)],
        "modes": {trial.mode: _figures(trial) for trial in (report.trial, *report.beside)},
        "against": report.comparison and _comparison(report.comparison),
        "risky_edits": [_edit(edit) for edit in report.risky_edits],
        "stability": report.stability and _stability(report.stability),
    }


def _figures(trial: Trial) -> Data:
    summary, overall = trial.summary, trial.summary.overall
    return {
        "cases": len(trial.results),
        "golden": overall.accuracy.total,
        "accuracy": overall.accuracy.value,
        "accuracy_interval": overall.accuracy.interval(),
        "top_k": {str(k): share.value for k, share in summary.top_k.items()},
        **_values(
            precision=overall.precision,
            recall=overall.recall,
            off_topic_accepted=summary.off_topic,
            llm_share=summary.llm_share,
        ),
        "wrong_risky_count": summary.wrong_risky,
        "stages": _values(**summary.stages),
        "fuzzy_outcomes": summary.fuzzy_outcomes,
        "calibration_error": calibration_error(summary.scored),
        "latency_ms": trial.latency and asdict(trial.latency),
    }


def _advice(advice: Advice) -> Data:
    cause, effect = advice.cause, advice.effect
    counts = ("fixed", "broken", "newly_risky")
    return {
        "kind": cause.kind,
        **asdict(cause.location),
        "finding": cause.finding,
        "fix": remedy(advice),
        "cases": [_case(result.case) for result in cause.cases],
        "effect": effect and {name: len(getattr(effect, name)) for name in counts},
        "applies": bool(advice.edit),
    }


def _comparison(comparison: Comparison) -> Data:
    return {
        "table": comparison.against,
        "accuracy": comparison.accuracy_before.value,
        "regressions": len(comparison.regressions),
    } | {
        name: [_contrast(change.before, change.after) for change in getattr(comparison, name)]
        for name in ("newly_risky", "broken", "fixed", "changed")
    }


def _edit(edit: RiskyEdit) -> Data:
    facts = {name: getattr(edit, name) for name in ("route", "kind", "finding", "accepted")}
    return facts | asdict(edit.location)


def _stability(stability: Stability) -> Data:
    return {
        "seed": stability.seed,
        "variants": len(stability.variants),
        "stable": stability.overall.value,
        "kinds": {
            k: {"variants": s.total, "stable": s.value} for k, s in stability.by_kind.items()
        },
    } | {
        name: [
            {"kind": v.kind, "original": v.original.case.text, **_contrast(v.original, v.result)}
            for v in variants
        ]
        for name, variants in (("risky", stability.risky), ("unstable", stability.drifted))
    }


def _values(**shares: Share) -> Data:
    return {name: share.value for name, share in shares.items()}


def _case(case: Case) -> Data:
    return {"file": case.location.file, "line": case.location.line, "text": case.text}


def _results(results: Iterable[Result]) -> list[Data]:
    return [
        {
            **_case(result.case),
            "expected": [*result.case.routes, *result.accepted],
            "chosen": result.chosen,
            "reason": "; ".join(result.problems),
            "decision": result.decision.to_dict(),
        }
        for result in results
    ]


def _contrast(before: Result, after: Result) -> Data:
    decisions = {"before": before.decision.to_dict(), "after": after.decision.to_dict()}
    return _case(after.case) | decisions | {"difference": Change(before, after).describe()}
