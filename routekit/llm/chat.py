"""A chat completion, asked for in the strictest form that the provider accepts."""

from collections.abc import Mapping, Sequence
from typing import Any

from routekit.llm.budget import Budget
from routekit.llm.endpoint import Model
from routekit.llm.failures import CallError, filtered
from routekit.llm.schemas import concrete
from routekit.llm.transport import transport

_FORMATS = ("json_schema", "json_object", None)
_SHORTEST_SECRET = 8


class Chat:
    """Learns what the provider refuses by trying: litellm's table of abilities is often wrong."""

    def __init__(self, model: Model) -> None:
        transport()
        self._model = model
        self._format = 0
        self._takes_schemas = False
        self._options: dict[str, Any] = {"temperature": 0, **model.parameters}

    def complete(
        self,
        messages: Sequence[Mapping[str, str]],
        schema: Mapping[str, Any] | None,
        budget: Budget,
    ) -> str:
        first = level = max(self._format, 0 if schema else 1)
        options, lasting = self._options, True
        while True:
            asked = _response_format(_FORMATS[level], schema) | options
            try:
                text = self._call(budget, messages=[dict(m) for m in messages], **asked)
            except CallError as error:
                if (mended := _mended(options, error)) != options:
                    options = mended
                elif error.refused not in (None, "content") and _FORMATS[level]:
                    # A schema that is too large for it says nothing of the next one.
                    lasting &= error.refused != "schema" and not self._takes_schemas
                    level += 1
                else:
                    raise
            else:  # Only a success shows that the options were what it refused.
                self._options = options
                self._takes_schemas |= level == 0
                if level > first and lasting:
                    self._format = level
                return text

    def _call(self, budget: Budget, **arguments: Any) -> str:
        try:
            response = transport().call("acompletion", self._model, budget.remaining(), **arguments)
        except CallError as error:
            budget.add_call(0, 0, 0 if error.refused else None)
            raise
        usage = getattr(response, "usage", None)
        tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
        # This has the listed price, or the one that the user or a gateway gave; if none, 0.
        budget.add_call(*tokens, response._hidden_params.get("response_cost") or None)
        if not response.choices:
            raise CallError("its reply has no choices")
        if response.choices[0].finish_reason == "content_filter":
            raise filtered()
        return self._without_key(str(response.choices[0].message.content or ""))

    def _without_key(self, text: str) -> str:
        """A faulty gateway may give its error, key and all, as the model's words."""
        key = self._model.endpoint.key or ""
        return text.replace(key, "***") if len(key) >= _SHORTEST_SECRET else text


def _mended(options: dict[str, Any], error: CallError) -> dict[str, Any]:
    if error.refused == "temperature":
        return {name: value for name, value in options.items() if name != "temperature"}
    if error.refused == "thinking":  # DashScope's Qwen3 models think only in a streamed call.
        return options | {"extra_body": {"enable_thinking": False, **options.get("extra_body", {})}}
    return options


def _response_format(kind: str | None, schema: Mapping[str, Any] | None) -> dict[str, Any]:
    if kind == "json_schema":
        described = {"name": "reply", "schema": concrete(schema or {})}
        return {"response_format": {"type": kind, "json_schema": described}}
    return {"response_format": {"type": kind}} if kind else {}
