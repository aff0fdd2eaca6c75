"""Traces, for people."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from rich.tree import Tree

from routekit.cli.output import STATUS_STYLES, console, visible
from routekit.store.traces.query import Trace

_EVENT_HEADLINE = ("event", "at", "route", "status", "ms", "llm", "within")


def show_trace(trace: Trace) -> None:
    tree = Tree(_line(trace.kind, trace.id, local_time(trace.at)), guide_style="dim")
    tree.add(_line("request", "(not kept)" if trace.text is None else trace.text))
    version = " ".join(filter(None, (trace.fingerprint[:8], trace.variant)))
    tree.add(_line("table", trace.table, version))
    caller = trace.context and trace.context["traceparent"]
    _add_facts(tree, {"session": trace.session, "caller": caller, "offered": trace.scope})
    if trace.history:
        history = tree.add(_line("history"))
        for turn in trace.history:
            history.add(_line("", turn["text"], turn["route"] or "no route"))
    if trace.decision:
        _add_decision(tree, trace.decision)
    begun: dict[str, Tree] = {}
    for event in trace.events:
        _add_event(tree, event, trace.at, begun)
    console().print(tree, soft_wrap=False)


def show_list(traces: Iterable[Trace]) -> int:
    """Returns how many there were."""
    out, count = console(), 0
    for trace in traces:
        count += 1
        route = visible(trace.chosen or "-")
        request = visible(trace.text or "")
        line = Text.assemble(
            f"{trace.id}  ",
            (f"{local_time(trace.at)}  ", "dim"),
            (f"{trace.outcome:<14} ", STATUS_STYLES.get(trace.outcome, "")),
            (f"{trace.stage or trace.kind:<10}", "dim"),
            (set_cell_size(route, max(20, cell_len(route))), "bold"),
            f" {request[:80]}{'…' * (len(request) > 80)}",
        )
        out.print(line)
    return count


def local_time(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M:%S}"


def duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return ""
    return f"{milliseconds:,.{0 if milliseconds >= 100 else 2}f} ms"


def _add_decision(tree: Tree, decision: dict[str, Any]) -> None:
    timings = dict(decision["timings_ms"])
    total = timings.pop("total", None) or sum(timings.values()) or None
    if decision["hits"] or "rules" in timings:
        took = duration(timings.pop("rules", None))
        rules = tree.add(_line("rules", "" if decision["hits"] else "no hits", took))
        for hit in decision["hits"]:
            effect = f"ignored: {hit['ignored']}" if hit["ignored"] else f"weight {hit['weight']:g}"
            rules.add(_line("", f"{hit['route']}: {hit['kind']} {hit['text']}", effect))
    if decision["candidates"]:
        took = duration(timings.pop("retrieval", None))
        _add_candidates(tree.add(_line("candidates", "", took)), decision["candidates"])
    if decision["llm"]:
        timings.pop("llm", None)
        tree.add(_usage(decision["llm"]))
    for name, milliseconds in timings.items():
        tree.add(_line(name, "", duration(milliseconds)))
    _add_outcome(tree, decision, total)
    for part in decision["also"]:
        # Its timings are those of the whole text, which are shown above.
        _add_decision(tree.add(_line("also", part["text"])), part | {"timings_ms": {}})


def _add_candidates(tree: Tree, candidates: list[dict[str, Any]]) -> None:
    names = [visible(candidate["route"]) for candidate in candidates]
    width = min(32, max(map(cell_len, names)))
    for name, candidate in zip(names, candidates, strict=True):
        confidence = "" if candidate["confidence"] is None else f"  {candidate['confidence']:.2f}"
        scores = ", ".join(f"{key} {score:.2f}" for key, score in candidate["scores"].items())
        tree.add(_line("", set_cell_size(name, max(width, cell_len(name))) + confidence, scores))


def _add_outcome(tree: Tree, decision: dict[str, Any], total: float | None) -> None:
    facts = [
        decision["stage"] != "none" and f"by {decision['stage']}",
        decision["risk"] not in (None, "read") and f"risk {decision['risk']}",
        total and f"{duration(total)} in all",
    ]
    aside = ", ".join(str(fact) for fact in facts if fact)
    outcome = tree.add(_line(decision["outcome"], decision["route"] or "no route", aside))
    details = ("reason", "arguments", "missing", "fallbacks", "degraded")
    _add_facts(outcome, {name: decision[name] for name in details})


def _add_event(tree: Tree, event: dict[str, Any], start: float, begun: dict[str, Tree]) -> None:
    """What an agent or a plan did goes under the node at which it was `begun`."""
    tree = begun.get(event.get("within", ""), tree)
    when = f"at {event['at'] - start:.2f} s"
    if event["event"] == "decision":
        decision = event["decision"]
        _add_decision(tree.add(_line("decision", decision["text"], when)), decision)
    elif event["event"] != "started":
        aside = ", ".join(filter(None, (when, duration(event.get("ms")))))
        line = _line(event["event"], event.get("route", ""), aside, event.get("status", ""))
        node = tree.add(line)
        if event["event"] == "intent":
            begun[event["route"]] = node
        if "llm" in event:
            node.add(_usage(event["llm"]))
        _add_facts(node, {key: event[key] for key in event if key not in _EVENT_HEADLINE})


def _add_facts(tree: Tree, facts: dict[str, Any]) -> None:
    for name, value in facts.items():
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = ", ".join(value)
        if value not in (None, "", {}):
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            tree.add(_line(name, text))


def _usage(usage: dict[str, Any]) -> Text:
    cost = "unknown" if usage["cost"] is None else f"${usage['cost']:f}"
    facts = (
        f"calls {usage['calls']}, repairs {usage['repairs']}, tokens {usage['input_tokens']} in"
        f" and {usage['output_tokens']} out, cost {cost}, {duration(usage['latency_ms'])}"
    )
    return _line("llm", usage["model"], "from the cache" if usage["cached"] else facts)


def _line(label: str, text: str = "", aside: str = "", status: str = "") -> Text:
    parts = (
        (label, f"bold {STATUS_STYLES.get(label, '')}"),
        (text, ""),
        (status, STATUS_STYLES.get(status, "")),
        (aside and f"({aside})", "dim"),
    )
    return Text("  ").join(Text(visible(part), style) for part, style in parts if part)
