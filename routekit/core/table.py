"""A validated route table. `table/schema.json` describes each field."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

Kind = Literal["intent", "tool", "skill", "agent", "memory"]
Risk = Literal["read", "write", "dangerous"]
Plan = Mapping[str, Any]
RISK_ORDER: Mapping[str, int] = {"read": 0, "write": 1, "dangerous": 2}
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
"""Stands for an argument in a route's own `questions`."""


@dataclass(frozen=True, slots=True)
class Keyword:
    text: str
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Route:
    id: str
    kind: Kind = "intent"
    group: str | None = None
    description: str = ""
    not_for: str = ""
    keywords: tuple[Keyword, ...] = ()
    patterns: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    model_examples: tuple[str, ...] = ()
    counterexamples: tuple[str, ...] = ()
    priority: float = 1
    risk: Risk = "read"
    risk_stated: bool = False
    parameters: Mapping[str, Any] | None = None
    extract: Mapping[str, str] = field(default_factory=dict)
    synonyms: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    questions: Mapping[str, Any] = field(default_factory=dict)
    handler: Mapping[str, Any] | None = None
    timeout: float = 30
    env: tuple[str, ...] = ()
    paths: Mapping[str, str] = field(default_factory=dict)
    max_memory_megabytes: float = 1024
    max_output_kilobytes: float = 1024
    max_input_characters: int = 1_000_000
    capabilities: tuple[str, ...] = ()
    outputs: Mapping[str, Any] | None = None
    fallback: str | None = None
    fallback_consent: bool = False
    on_empty: str | None = None
    path: str | None = None
    pinned: bool = False
    lint_ignore: tuple[str, ...] = ()
    imported: Mapping[str, Any] | None = None

    @property
    def risky(self) -> bool:
        return self.risk != "read"

    @property
    def delegates(self) -> bool:
        """Whether its handler is an agent or a plan, which work by calling other routes."""
        return not {"agent", "plan"}.isdisjoint(self.handler or ())

    @property
    def service(self) -> str | None:
        """The MCP server that it calls, or else its group."""
        return (self.handler or {}).get("mcp", {}).get("server") or self.group

    @property
    def properties(self) -> Mapping[str, Any]:
        return dict((self.parameters or {}).get("properties", {}))

    @property
    def required(self) -> tuple[str, ...]:
        return tuple((self.parameters or {}).get("required", ()))

    @property
    def all_examples(self) -> tuple[str, ...]:
        return self.examples + self.model_examples


@dataclass(frozen=True, slots=True)
class ChannelWeights:
    """Multipliers on the fitted retrieval channels."""

    dense: float = 1
    ngram: float = 1
    bm25: float = 1


@dataclass(frozen=True, slots=True)
class LLMSettings:
    model: str | None = None
    timeout: float = 10
    concurrency: int = 8
    by_group: bool = False
    when_down: Literal["clarify", "top_candidate"] = "clarify"


@dataclass(frozen=True, slots=True)
class RunSettings:
    max_steps: int = 8
    approval_minutes: float = 60
    llm_timeout: float = 60


@dataclass(frozen=True, slots=True)
class EvalGates:
    min_accuracy: float | None = None
    min_precision: float | None = None
    max_off_topic: float | None = None
    max_llm_share: float | None = None


@dataclass(frozen=True, slots=True)
class TraceSettings:
    text: bool = True
    keep_days: float = 30
    max_megabytes: float = 1024


@dataclass(frozen=True, slots=True)
class Settings:
    encoder: str = "multilingual"
    confidence: float = 0.6
    top_k: int = 5
    default_route: str | None = None
    timezone: str | None = None
    weights: ChannelWeights = ChannelWeights()
    llm: LLMSettings = LLMSettings()
    run: RunSettings = RunSettings()
    eval: EvalGates = EvalGates()
    traces: TraceSettings = TraceSettings()
    lint_ignore: tuple[str, ...] = ()

    def threshold(self, risk: Risk | None) -> float:
        """The least confidence for a route of this risk. A risky one needs twice the odds."""
        plain = self.confidence
        return plain if risk in (None, "read") else round(2 * plain / (1 + plain), 4)


@dataclass(frozen=True)
class Table:
    routes: tuple[Route, ...]
    """Sorted by id, so that the order of files and entries cannot change a decision."""
    settings: Settings = Settings()
    out_of_scope: tuple[str, ...] = ()
    groups: Mapping[str, str] = field(default_factory=dict)
    """Each described group's description."""
    plans: Mapping[str, Plan] = field(default_factory=dict)
    servers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    fingerprint: str = ""
    """A hash of the content: comments, layout and file names do not change it."""
    base: Path = Path()
    """The folder that holds the table's file or folder. Handlers and paths are relative to it."""

    @cached_property
    def by_id(self) -> Mapping[str, Route]:
        return {route.id: route for route in self.routes}

    def path_of(self, route: Route) -> str | None:
        """In full, since the caller that loads a skill may be in any folder."""
        return route.path and os.path.normpath((self.base / route.path).absolute())

    def fallbacks(self, route: Route) -> tuple[str, ...]:
        chain = []
        while route.fallback is not None:
            chain.append(route.fallback)
            route = self.by_id[route.fallback]
        return tuple(chain)
