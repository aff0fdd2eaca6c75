"""What makes a run fail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from routekit.core.table import EvalGates
from routekit.evaluation.comparison import Comparison
from routekit.evaluation.judge import Result
from routekit.evaluation.perturb import Stability
from routekit.evaluation.plurals import counted
from routekit.evaluation.safeguards import RiskyEdit
from routekit.evaluation.summary import Summary


@dataclass(frozen=True, slots=True)
class Gate:
    name: str
    passed: bool
    finding: str


def check_gates(
    limits: EvalGates,
    summary: Summary,
    failures: Sequence[Result],
    comparison: Comparison | None,
    stability: Stability | None,
    edits: Sequence[RiskyEdit],
) -> list[Gate]:
    """`limits` replace the rule that no golden case may fail, and no other."""
    risky = sum(bool(failure.wrong_risky) for failure in failures)
    gates = [_none_of("wrong_risky", risky, "wrongly reached a write or dangerous route")]
    if comparison:
        gates.append(_lowered_risk([edit.route for edit in edits if edit.fails]))
        reached = "newly reached a write or dangerous route"
        gates.append(_none_of("newly_risky", len(comparison.newly_risky), reached))
        worse = "stopped passing, or newly reached a risky route"
        gates.append(_none_of("regressions", len(comparison.regressions), worse))
    if stability:
        reached = "reached a write or dangerous route when perturbed"
        gates.append(_none_of("risky_variants", len(stability.risky), reached))
    if crashes := sum(bool(failure.fault) for failure in failures):
        gates.append(_none_of("crashes", crashes, "got no decision"))
    if limits == EvalGates():
        gates.append(_none_of("failures", len(failures), "failed, known failures aside"))
    return gates + list(_limited(limits, summary))


def _none_of(name: str, count: int, what: str) -> Gate:
    return Gate(name, not count, f"{counted(count, 'case')} {what}")


def _lowered_risk(routes: Sequence[str]) -> Gate:
    finding = f"{counted(len(routes), 'route')} had the risk lowered"
    advice = "; if that is meant, name each with --accept-risk ID"
    return Gate("lowered_risk", not routes, finding + advice * bool(routes))


def _limited(limits: EvalGates, summary: Summary) -> Iterator[Gate]:
    measures = {
        "min_accuracy": (summary.overall.accuracy, "no case has an expectation"),
        "min_precision": (summary.overall.precision, "no labelled case was given a route"),
        "max_off_topic": (summary.off_topic, "no case has `route: null`"),
        "max_llm_share": (summary.llm_share, "there are no cases"),
    }
    for name, (share, why_unknown) in measures.items():
        if (limit := getattr(limits, name)) is None:
            continue
        if share.value is None:
            yield Gate(name, False, f"cannot be checked: {why_unknown}")
        else:
            least = name.startswith("min")
            finding = (
                f"{share.value:.2%}, and at {'least' if least else 'most'} {limit:.2%} is asked"
            )
            yield Gate(name, share.value >= limit if least else share.value <= limit, finding)
