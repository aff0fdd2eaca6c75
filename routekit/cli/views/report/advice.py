"""Advice in words."""

from routekit.evaluation.advice.advise import Advice, new_mistakes
from routekit.evaluation.comparison import Comparison


def remedy(advice: Advice) -> str:
    cause, effect = advice.cause, advice.effect
    if effect is None:
        return cause.fix
    if advice.edit:
        return f"{advice.edit}: {_measured(effect)}"
    return f"{cause.fix} (tried, and not advised: {cause.edit}; it {_measured(effect)})"


def _measured(effect: Comparison) -> str:
    said = f"fixes {len(effect.fixed):,} and breaks {len(effect.broken):,}"
    if mistakes := new_mistakes(effect):
        said += f", and gives {mistakes:,} that had no route a wrong one"
    if effect.newly_risky:
        said += f", and sends {len(effect.newly_risky):,} to a wrong risky route"
    return said
