"""Runs and values as the results of tools."""

import json
from typing import Any

from mcp.types import CallToolResult, TextContent

from routekit.orchestration.record.state import Run


def of_run(run: Run) -> CallToolResult:
    if run.status not in ("done", "gave_up"):
        return _waiting(run)
    own = next((step for step in run.steps if step.within is None), None)
    # An upstream server's success is not passed on if the run then refused it.
    if own and own.reply and (run.status == "done" or own.reply.get("isError")):
        return CallToolResult.model_validate(own.reply)
    if run.status == "done":
        return of_value(run.answer)
    if any(step.status == "denied" for step in run.steps):
        return of_fault("The user denied the call, so it was not made. Do not try it again.")
    plain = own and own.error and not own.unknown_effect
    return of_fault((own.error if own and plain else run.reason) or "the call failed")


def of_value(value: Any) -> CallToolResult:
    compact = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    result = CallToolResult(content=[TextContent(text=value if type(value) is str else compact)])
    if isinstance(value, dict):
        result.structured_content = value
    return result


def of_fault(message: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=message)], is_error=True)


def _waiting(run: Run) -> CallToolResult:
    """Marked as an error, so that nothing takes a call that has not been made for a success."""
    state: dict[str, Any] = {"status": run.status, "run_id": run.id}
    if run.approval:
        state["approval"] = run.approval.to_dict()
        state["next"] = (
            f"`{run.approval.route}` has not been called. Only the user may approve it: ask them "
            f"to run `routekit approve {run.approval.id}`. Then use get_result; do not call again."
        )
    elif run.question:
        state["question"] = run.question.to_dict()
        state["next"] = f"Ask the user to reply with `routekit answer {run.id}`, then get_result."
    else:
        state["next"] = "It has not ended. Use get_result again shortly."
    result = of_value(state)
    result.is_error = True
    return result
