"""An evaluation from start to finish."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from routekit.core.cases import Case
from routekit.core.table import EvalGates, Table
from routekit.evaluation.advice.advise import Advice, advise
from routekit.evaluation.comparison import Comparison, compare
from routekit.evaluation.gates import Gate, check_gates
from routekit.evaluation.judge import Result
from routekit.evaluation.perturb import Stability, perturb
from routekit.evaluation.safeguards import RiskyEdit, risky_edits
from routekit.evaluation.sameness import copied_examples
from routekit.evaluation.summary import Summary, summarise
from routekit.evaluation.table_changes import TableChange, table_changes
from routekit.evaluation.trial import Latency, Track, measure_latency, try_cases, untracked
from routekit.llm.endpoint import chat_model
from routekit.routing.cascade import Mode
from routekit.routing.compiling.compiled import CompiledTable
from routekit.routing.router import BaseRouter


@dataclass(frozen=True, slots=True)
class Trial:
    """The cases, routed in one mode."""

    mode: Mode
    results: list[Result]
    summary: Summary
    latency: Latency | None


@dataclass(frozen=True)
class Report:
    name: str
    table: Table
    trial: Trial
    """The one that is judged."""
    beside: list[Trial]
    failures: list[Result]
    """Wrong risky selections first. Known failures are not among them."""
    copied: list[Case]
    comparison: Comparison | None
    risky_edits: list[RiskyEdit]
    stability: Stability | None
    gates: list[Gate]
    table_changes: list[TableChange]
    advice: list[Advice]
    """None is given for a comparison, which is about what changed."""

    @property
    def passed(self) -> bool:
        return all(gate.passed for gate in self.gates)

    @property
    def wrong_risky(self) -> list[Result]:
        return [result for result in self.trial.results if result.wrong_risky]

    @property
    def known_failures(self) -> list[Result]:
        return [result for result in self.trial.results if result.known and not result.passed]

    @property
    def now_passing(self) -> list[Result]:
        return [result for result in self.trial.results if result.known and result.passed]

    @property
    def unnamed_risky(self) -> list[Result]:
        """Cases that only forbid routes, and reached a risky one that they do not forbid."""
        return [r for r in self.trial.results if r.unexpected_risky and not r.wrong_risky]


def evaluate(
    compiled: CompiledTable,
    cases: Sequence[Case],
    *,
    mode: Mode | Literal["all"] = "hybrid",
    llm: str | None = None,
    limits: EvalGates | None = None,
    baseline: CompiledTable | None = None,
    accept_risk: Sequence[str] = (),
    with_advice: bool = False,
    perturb_seed: int | None = None,
    track: Track = untracked,
) -> Report:
    """Routes and judges `cases`. No trace is recorded and no handler is touched."""
    edits = risky_edits(baseline.table, compiled, accept_risk) if baseline else []
    judged: Mode = "hybrid" if mode == "all" else mode
    router = BaseRouter(compiled, mode=judged, llm=llm)
    trial = _trial(router, judged, cases, track)
    beside = [
        _trial(BaseRouter(compiled, mode=other, llm=llm), other, cases, track)
        for other in (_other_modes(compiled.table, llm) if mode == "all" else ())
    ]
    comparison = stability = None
    if baseline:
        name = baseline.source.name
        before = try_cases(BaseRouter(baseline, mode=judged, llm=llm), cases, track, name)
        comparison = compare(name, before, trial.results)
    if perturb_seed is not None:
        stability = perturb(router, trial.results, perturb_seed, track)
    excused = comparison.inherited if comparison else ()
    failures = [r for r in trial.results if not (r.passed or r.known or r in excused)]
    failures.sort(key=lambda failure: not failure.wrong_risky)
    limits = limits or compiled.table.settings.eval
    advice = []
    if with_advice and failures and not baseline:
        trying = judged in ("hybrid", "retrieval")
        with_llm = bool(chat_model(compiled.table.settings.llm.model, llm))
        advice = advise(compiled, trial.results, with_llm=with_llm, trying=trying, track=track)
    return Report(
        name=compiled.source.name,
        table=compiled.table,
        trial=trial,
        beside=beside,
        failures=failures,
        copied=copied_examples(compiled.table, cases),
        comparison=comparison,
        risky_edits=edits,
        stability=stability,
        gates=check_gates(limits, trial.summary, failures, comparison, stability, edits),
        table_changes=table_changes(baseline, compiled) if baseline else [],
        advice=advice,
    )


def _trial(router: BaseRouter, mode: Mode, cases: Sequence[Case], track: Track) -> Trial:
    results = try_cases(router, cases, track, mode)
    summary = summarise(results, router.table.settings.top_k, with_llm=bool(router.llm_model))
    return Trial(mode, results, summary, measure_latency(router, results))


def _other_modes(table: Table, llm: str | None) -> list[Mode]:
    modes: list[Mode] = ["retrieval", "lexical", "rules"]
    return [*modes, "llm"] if chat_model(table.settings.llm.model, llm) else modes
