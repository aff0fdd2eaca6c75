"""What `tune` found, for people and for JSON."""

from dataclasses import asdict
from typing import Any

from routekit.cli.views.report.outline import Grid, percent, with_interval
from routekit.cli.views.report.terminal import grid_lines, show_lines
from routekit.evaluation.metrics import Share
from routekit.evaluation.tuning.budget import Delivery
from routekit.evaluation.tuning.tune import Tuning, tuned_values


def show_tuning(tuning: Tuning) -> None:
    now, proposed = tuned_values(tuning.current), tuned_values(tuning.proposed)
    settings = [(name, f"{now[name]:g}", f"{proposed[name]:g}") for name in now]
    before, after = _shares(tuning.before), _shares(tuning.after)
    figures = [(name, percent(before[name]), with_interval(after[name])) for name in before]
    figures.append(("wrong_risky", str(tuning.before.wrong_risky), str(tuning.after.wrong_risky)))
    columns = ("", "now", "proposed")
    fitted = f"Settings for {tuning.budget}, fitted to {tuning.fitted_cases:,} cases"
    held_out = f"On {tuning.held_out_cases:,} held-out cases, with no LLM"
    lines = [
        *grid_lines(Grid(fitted, columns, settings, labels=3)),
        *grid_lines(Grid(held_out, columns, figures, labels=3)),
        *((f"Note: {text}", "yellow") for text in tuning.notes),
    ]
    if tuning.objection:
        lines.append((f"Not to be used: {tuning.objection}", "bold red"))
    elif not tuning.changes:
        lines.append(("The current settings are the best for this budget.", "bold green"))
    show_lines(lines)


def as_data(tuning: Tuning) -> dict[str, Any]:
    return {
        "budget": asdict(tuning.budget),
        "confidence": tuning.proposed.confidence,
        "weights": asdict(tuning.proposed.weights),
        "changes": tuning.changes,
        "fitted_cases": tuning.fitted_cases,
        "held_out": {
            "cases": tuning.held_out_cases,
            "before": _figures(tuning.before),
            "after": _figures(tuning.after),
        },
        "objection": tuning.objection,
        "notes": tuning.notes,
    }


def _shares(delivery: Delivery) -> dict[str, Share]:
    golden = delivery.golden
    return {
        "precision": golden.precision,
        "recall": golden.recall,
        "accuracy": golden.accuracy,
        "llm_share": delivery.unsure,
    }


def _figures(delivery: Delivery) -> dict[str, Any]:
    shares = {name: share.value for name, share in _shares(delivery).items()}
    return shares | {"wrong_risky": delivery.wrong_risky}
