"""A decision and its explanation, for people."""

import json
from typing import TYPE_CHECKING

from rich.text import Text

from routekit.cli.output import STATUS_STYLES, console, visible
from routekit.core.decision import Candidate, Decision, LLMUsage

if TYPE_CHECKING:
    from rich.table import Table

    from routekit.routing.explain import Explanation

_CHANNELS = ("rule", "dense", "ngram", "bm25")
_BAR_WIDTH = 20


def show_decision(decision: Decision) -> None:
    out = console()
    for part in decision.parts:
        out.print(_headline(part))
        for label, value in _details(part, one_of_several=bool(decision.also)):
            out.print(Text.assemble((f"  {label:<10}", "dim"), visible(value)))
        if part.stage != "rule" or len(part.candidates) > 1:
            width = max((len(candidate.route) for candidate in part.candidates), default=0)
            for candidate in part.candidates:
                out.print(_candidate_line(candidate, width))


def show_explanation(explanation: "Explanation") -> None:
    out = console()
    out.print(Text("\nHits" if explanation.hits else "\nNo hits", "bold"))
    for hit in explanation.hits:
        effect = f"ignored: {hit.ignored}" if hit.ignored else f"weight {hit.weight:g}"
        out.print(visible(f"  {hit.route}: {hit.kind} {hit.text} ({effect})"))
    if explanation.sources:
        out.print(Text("\nValues", "bold"))
    for source in explanation.sources:
        origin = f'  {source.name}: from "{source.text}" ({source.start}-{source.end})'
        out.print(Text(visible(origin)))
    out.print(Text(f"\nScores (threshold {explanation.threshold:g})", "bold"))
    out.print(_score_table([each.candidate for each in explanation.standings]), soft_wrap=False)
    out.print(Text("\nRoutes and their nearest examples", "bold"))
    for standing in explanation.standings:
        lines = [(standing.candidate.route, standing.location)]
        lines += [(f"  {text}", location) for text, location in standing.nearest]
        for text, location in lines:
            out.print(Text.assemble("  ", visible(text), "  ", (visible(str(location)), "dim")))
    if explanation.why_not:
        out.print(Text("\n" + visible(explanation.why_not), "bold"))


def _headline(decision: Decision) -> Text:
    facts = [] if decision.stage == "none" else [f"by {decision.stage}"]
    if decision.chosen and decision.confidence is not None:
        facts.append(f"confidence {decision.confidence:.2f}")
    if decision.risk not in (None, "read"):
        facts.append(f"risk {decision.risk}")
    return Text.assemble(
        (f"{decision.outcome:<12}", f"bold {STATUS_STYLES[decision.outcome]}"),
        (visible(decision.route or "no route"), "bold"),
        (f"  ({', '.join(facts)})" if facts else "", "dim"),
    )


def _details(decision: Decision, *, one_of_several: bool) -> list[tuple[str, str]]:
    details = {
        "request": one_of_several and decision.text,
        "reason": decision.reason,
        "arguments": decision.arguments
        and json.dumps(dict(decision.arguments), ensure_ascii=False),
        "missing": ", ".join(decision.missing),
        "confirmed": decision.confirmed and "yes",
        "question": decision.question,
        "path": decision.path,
        "fallbacks": " > ".join(decision.fallbacks),
        "degraded": ", ".join(decision.degraded),
        "llm": decision.llm and _usage(decision.llm),
        "trace": decision.trace_id,
    }
    return [(label, str(value)) for label, value in details.items() if value]


def _usage(usage: LLMUsage) -> str:
    if usage.cached:
        return f"{usage.model}, cached"
    cost = "unknown" if usage.cost is None else f"${usage.cost:f}"
    tokens = usage.input_tokens + usage.output_tokens
    return f"{usage.model}, {tokens} tokens, {usage.latency_ms:.0f} ms, cost {cost}"


def _candidate_line(candidate: Candidate, width: int) -> Text:
    if candidate.confidence is None:
        score, bar = f"rule {candidate.scores.get('rule', 0):g}", ""
    else:
        score, bar = f"{candidate.confidence:.2f}", "█" * round(candidate.confidence * _BAR_WIDTH)
    name = visible(candidate.route).ljust(width if bar else 0)
    return Text.assemble(f"  {score:<10}", name, (f"  {bar}" if bar else "", "cyan"))


def _score_table(candidates: list[Candidate]) -> "Table":
    from rich.table import Table

    channels = [name for name in _CHANNELS if any(name in c.scores for c in candidates)]
    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
    table.add_column("route", overflow="fold")
    for heading in ("confidence", *channels):
        table.add_column(heading, justify="right")
    for candidate in candidates:
        values = [candidate.confidence, *map(candidate.scores.get, channels)]
        cells = ["-" if value is None else f"{value:.2f}" for value in values]
        table.add_row(Text(visible(candidate.route)), *cells)
    return table
