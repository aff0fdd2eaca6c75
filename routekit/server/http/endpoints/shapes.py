"""What callers get, for the OpenAPI document. Tests hold real replies against these."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from routekit.core.decision import Outcome, Stage
from routekit.core.table import Risk
from routekit.orchestration.handlers.call import StepStatus
from routekit.orchestration.record.state import Status


class Fault(BaseModel):
    error: str
    fix: str


class Candidate(BaseModel):
    route: str
    confidence: float | None


class Decision(BaseModel):
    outcome: Outcome
    route: str | None
    stage: Stage
    confidence: float | None
    risk: Risk | None
    arguments: dict[str, Any]
    missing: list[str]
    confirmed: bool = Field(description="The turn plainly agrees to this call, as it was shown.")
    question: str | None = Field(description="What to say to the user next.")
    fallbacks: list[str]
    candidates: list[Candidate]
    also: list["Decision"] = Field(description="Further requests, each with its `text` too.")
    reason: str
    degraded: list[Literal["encoder", "llm"]]
    llm: dict[str, Any] | None
    trace_id: str | None
    path: str | None = Field(description="The file of a skill.")


class Decisions(BaseModel):
    decisions: list[Decision | Fault]


class Step(BaseModel):
    route: str
    arguments: dict[str, Any]
    status: StepStatus
    result: Any
    error: str
    within: str | None
    unknown_effect: bool


class Approval(BaseModel):
    id: str
    route: str
    arguments: dict[str, Any]
    risk: Risk
    preview: str
    reason: str
    expires: float


class Question(BaseModel):
    text: str
    missing: list[str]
    options: list[str]


class Run(BaseModel):
    id: str
    status: Status
    answer: Any
    partial: bool
    reason: str
    steps: list[Step]
    approval: Approval | None
    question: Question | None
    trace_id: str | None


class Runs(BaseModel):
    runs: list[Run]


class Trace(BaseModel):
    """With the decision's fields and evidence, or with a run's `status` and `events`."""

    model_config = ConfigDict(extra="allow")

    trace_id: str
    kind: Literal["decision", "run", "step"]
    time: str
    text: str | None
    session: str | None
    fingerprint: str
    variant: str | None


class Traces(BaseModel):
    traces: list[Trace]
