"""A run, as plain data that any process can store and resume."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal, Self

from routekit.core.request import EVERY_ROUTE, Scope
from routekit.core.table import Risk
from routekit.orchestration.handlers.call import StepStatus

Status = Literal["running", "done", "gave_up", "needs_approval", "needs_input"]


@dataclass
class Step:
    key: str
    """Its place in the run, which is the same each time that the run is resumed."""
    route: str
    arguments: dict[str, Any]
    status: StepStatus | None = None
    """None from when the call starts until it ends."""
    result: Any = None
    error: str = ""
    within: str | None = None
    """The agent or plan route that made the call."""
    risky: bool = False
    invalid: bool = False
    """The arguments were refused, so the handler did not run."""
    unknown_effect: bool = False
    reply: dict[str, Any] | None = None
    """An MCP tool's result as it came. Kept for a direct call only."""

    def to_dict(self) -> dict[str, Any]:
        return _only(self, "route arguments status result error within unknown_effect")


@dataclass
class Approval:
    id: str
    key: str
    route: str
    arguments: dict[str, Any]
    risk: Risk
    preview: str
    reason: str
    digest: str
    """Of the route's definition, the arguments and the preview."""
    expires: float
    state: Literal["pending", "granted", "denied", "used", "void"] = "pending"

    def to_dict(self) -> dict[str, Any]:
        return _only(self, "id route arguments risk preview reason expires")


@dataclass
class Question:
    key: str
    text: str
    missing: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return _only(self, "text missing options")


@dataclass
class Run:
    id: str
    task: str
    table: str | None = None
    """The table's path; None for one that was given as a dict."""
    project: str = ""
    owner: str = ""
    user: str = ""
    shared: bool = False
    """Several people call as this owner, so one who names no user is a stranger."""
    session: str | None = None
    scope: Scope = EVERY_ROUTE
    arguments: dict[str, Any] = field(default_factory=dict)
    plan: str | None = None
    route: str | None = None
    """Set for one direct call."""
    pre_approved: list[str] = field(default_factory=list)
    now: str | None = None
    """What relative dates count from, in ISO 8601, if not from the present."""

    status: Status = "running"
    answer: Any = None
    partial: bool = False
    """The answer is only what was known when the run had to stop."""
    reason: str = ""
    question: Question | None = None
    steps: list[Step] = field(default_factory=list)
    approvals: list[Approval] = field(default_factory=list)
    audit: list[dict[str, Any]] = field(default_factory=list)

    notes: dict[str, Any] = field(default_factory=dict)
    """By key: each decision and model reply, so that none is sought twice."""
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By the key of its question: the `text` and `arguments` of each answer from the user."""
    spent: list[str] = field(default_factory=list)
    """The keys that have taken a step from the budget."""
    secrets: list[str] = field(default_factory=list)
    """Those that it held when it was last stored, for a reader that does not have the table."""
    used_llm: bool = False
    trace_id: str | None = None
    revision: int = 0

    @property
    def moment(self) -> datetime | None:
        return datetime.fromisoformat(self.now) if self.now else None

    @property
    def approval(self) -> Approval | None:
        return next((each for each in self.approvals if each.state == "pending"), None)

    def all_arguments(self) -> Iterator[tuple[str | None, dict[str, Any]]]:
        """All that were given, proposed or used, each with its route if that is known."""
        yield None, self.arguments
        yield from ((None, answer["arguments"]) for answer in self.answers.values())
        yield from calls_in([self.notes, self.audit])

    def to_dict(self) -> dict[str, Any]:
        return _only(self, "id status answer partial reason") | {
            "steps": [step.to_dict() for step in self.steps if step.status],
            "approval": self.approval and self.approval.to_dict(),
            "question": self.question and self.question.to_dict(),
            "trace_id": self.trace_id,
        }

    def to_stored(self) -> dict[str, Any]:
        scope = {f.name: getattr(self.scope, f.name) for f in fields(Scope)}
        return vars(self) | {
            "scope": {k: sorted(v) if isinstance(v, frozenset) else v for k, v in scope.items()},
            "question": self.question and vars(self.question),
            "steps": [vars(step) for step in self.steps],
            "approvals": [vars(approval) for approval in self.approvals],
        }

    @classmethod
    def from_stored(cls, state: dict[str, Any]) -> Self:
        scope: Any = {k: frozenset(v) if type(v) is list else v for k, v in state["scope"].items()}
        parts: dict[str, Any] = {
            "scope": Scope(**scope),
            "question": state["question"] and Question(**state["question"]),
            "steps": [Step(**step) for step in state["steps"]],
            "approvals": [Approval(**approval) for approval in state["approvals"]],
        }
        return cls(**state | parts)


def calls_in(value: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """The route and arguments of each call in a decision, a plan, a model's reply or the like."""
    match value:
        case {"route": str(route), "arguments": dict(arguments)}:
            yield route, arguments
        case dict():
            yield from calls_in(list(value.values()))
        case list():
            for item in value:
                yield from calls_in(item)


def _only(source: object, names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names.split()}
