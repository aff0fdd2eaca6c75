"""What callers send. These models both check it and describe it in the OpenAPI document."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from routekit.cases.fields import CASE_KEYS
from routekit.core.decision import Outcome, Stage
from routekit.core.table import Kind, Risk
from routekit.orchestration.record.state import Status

MOST_IN_A_BATCH = 1000

_EXPECTATIONS = CASE_KEYS - {"text", "history", "now"}

Session = Annotated[
    str | None, Field(max_length=200, description="The store keeps this session's turns.")
]


class Body(BaseModel):
    # A misspelt key that was ignored would lift a limit or a filter.
    model_config = ConfigDict(extra="forbid")


class Limits(Body):
    """These narrow what the token permits."""

    allow: list[str] | None = None
    groups: list[str] | None = None
    kinds: list[Kind] | None = None
    max_risk: Risk = "dangerous"


class RouteRequest(Limits):
    """A case may be sent whole: what it expects is ignored."""

    text: str = Field(examples=["where is my parcel"])
    history: list[Any] | None = Field(
        None,
        description="Earlier turns, oldest first.",
        examples=[[{"text": "weather in Paris", "route": "weather"}]],
    )
    now: str | None = Field(
        None,
        description="What relative dates count from, in ISO 8601. The default is the present.",
        examples=["2027-03-10T09:00:00+08:00"],
    )
    session: Session = None

    @model_validator(mode="before")
    @classmethod
    def _without_expectations(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError('send an object, such as {"text": "where is my parcel"}')
        return {key: value for key, value in given.items() if key not in _EXPECTATIONS}


def _text_as_request(given: Any) -> Any:
    return {"text": given} if isinstance(given, str) else given


class BatchRequest(Body):
    requests: list[
        Annotated[
            RouteRequest,
            BeforeValidator(_text_as_request, json_schema_input_type=RouteRequest | str),
        ]
    ] = Field(max_length=MOST_IN_A_BATCH)


class RunRequest(Limits):
    task: str = Field("", description="It may be left out beside `plan` or `route`.")
    arguments: dict[str, Any] | None = None
    plan: str | None = None
    route: str | None = Field(None, description="Call this one route, without routing the task.")
    user: str = Field("", max_length=200, description="Whose memory the run uses.")
    now: str | None = Field(None, description="What relative dates count from, in ISO 8601.")
    session: Session = None


class Answer(Body):
    text: str = ""
    arguments: dict[str, Any] | None = None


class RunQuery(Body):
    reveal: bool = Field(False, description="For an approver: the exact call that is waiting.")


class RunsQuery(Body):
    status: Status | None = None
    limit: int = Field(20, ge=1, le=200)


class TracesQuery(Body):
    session: str | None = None
    route: str | None = None
    outcome: Literal[Outcome, Status] | None = None
    stage: Stage | None = None
    text: str | None = Field(None, description="Part of the request.")
    since: float | None = Field(None, description="Unix time.", allow_inf_nan=False)
    until: float | None = Field(None, description="Unix time.", allow_inf_nan=False)
    limit: int = Field(20, ge=1, le=1000)
