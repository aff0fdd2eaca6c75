"""Describes traces as spans. The OpenTelemetry GenAI attribute names are all here."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

_PROVIDERS = {
    "azure": "azure.ai.openai",
    "azure_ai": "azure.ai.inference",
    "bedrock": "aws.bedrock",
    "cohere_chat": "cohere",
    "gemini": "gcp.gemini",
    "mistral": "mistral_ai",
    "vertex_ai": "gcp.vertex_ai",
    "watsonx": "ibm.watsonx.ai",
    "xai": "x_ai",
}
"""OpenTelemetry's well-known names, where litellm's differ."""
_FAILURES = ("failed", "timed_out", "gave_up")


@dataclass(frozen=True, slots=True)
class Span:
    name: str
    start: float
    end: float
    attributes: dict[str, Any]
    content: dict[str, Any] = field(default_factory=dict)
    """Attributes that hold users' text, which is sent only on opt-in."""
    children: list["Span"] = field(default_factory=list)
    kind: Literal["INTERNAL", "CLIENT"] = "INTERNAL"


def decision_span(decision: dict[str, Any], end: float) -> Span:
    stages = dict(decision["timings_ms"])
    start = end - (stages.pop("total", 0) or sum(stages.values())) / 1000
    children = []
    if "retrieval" in stages:
        began = start + sum(list(stages.values())[: list(stages).index("retrieval")]) / 1000
        named = {"gen_ai.operation.name": "retrieval"}
        children.append(Span("retrieval", began, began + stages["retrieval"] / 1000, named))
    parts = (decision, *decision["also"])
    children += [_chat_span(part["llm"], end) for part in parts if part["llm"]]
    facts = ("trace_id", "outcome", "route", "stage", "confidence", "risk", "degraded")
    attributes = {f"routekit.{name}": decision[name] for name in facts}
    attributes["routekit.candidates"] = [each["route"] for each in decision["candidates"]]
    attributes["routekit.also"] = [part["route"] for part in decision["also"] if part["route"]]
    content = {f"routekit.{name}": decision[name] for name in ("text", "reason")}
    content["routekit.arguments"] = _json(decision["arguments"])
    return Span("routekit.route", start, end, attributes, content, children)


def run_span(trace_id: str, task: str | None, events: list[dict[str, Any]]) -> Span:
    """One stretch of a run, from its start or resumption to its end or pause."""
    status = events[-1]["status"]
    attributes = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": "routekit",
        "routekit.trace_id": trace_id,
        **_status(status),
    }
    children = list(map(_event_span, events[1:-1]))
    start, end = events[0]["at"], events[-1]["at"]
    return Span("invoke_agent routekit", start, end, attributes, {"routekit.text": task}, children)


def origin_attributes(fingerprint: str, variant: str, session: str) -> dict[str, str]:
    return {
        "routekit.table.fingerprint": fingerprint,
        "routekit.table.variant": variant,
        "gen_ai.conversation.id": session,
    }


def _event_span(event: dict[str, Any]) -> Span:
    end, route = event["at"], event.get("route")
    if event["event"] == "decision":
        return decision_span(event["decision"], end)
    start = end - event.get("ms", 0) / 1000
    children = [_chat_span(event["llm"], end)] if "llm" in event else []
    attributes = {"routekit.route": route, **_status(event.get("status"))}
    if event["event"] != "call":
        return Span(f"routekit.{event['event']}", start, end, attributes, {}, children)
    attributes |= {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": route}
    content = {f"gen_ai.tool.call.{key}": _json(event.get(key)) for key in ("arguments", "result")}
    return Span(f"execute_tool {route}", start, end, attributes, content, children)


def _chat_span(usage: dict[str, Any], end: float) -> Span:
    provider, _, model = usage["model"].partition("/")
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": _PROVIDERS.get(provider, provider) if model else None,
        "gen_ai.request.model": model or provider,
        "gen_ai.usage.input_tokens": usage["input_tokens"],
        "gen_ai.usage.output_tokens": usage["output_tokens"],
        **{f"routekit.llm.{name}": usage[name] for name in ("calls", "repairs", "cost", "cached")},
    }
    start = end - usage["latency_ms"] / 1000
    return Span(f"chat {model or provider}", start, end, attributes, kind="CLIENT")


def _status(status: str | None) -> dict[str, Any]:
    return {"routekit.status": status, "error.type": status if status in _FAILURES else None}


def _json(value: Any) -> str | None:
    return json.dumps(value, ensure_ascii=False) if value else None
