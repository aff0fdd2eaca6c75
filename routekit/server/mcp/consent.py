"""Asking the client's user to approve a call, by elicitation."""

import json
from typing import Literal

from mcp.types import ClientCapabilities, ElicitRequestFormParams, ElicitResult

from routekit.orchestration.record.state import Approval

Verdict = Literal["deny", "once", "for the session"]

_ONCE = {"approve": {"type": "boolean", "title": "Make this call", "default": False}}
_AGAIN = {
    "for_session": {
        "type": "boolean",
        "title": "Also allow this tool, with any arguments, for the rest of the session",
        "default": False,
    }
}


def can_ask(capabilities: ClientCapabilities | None) -> bool:
    """A client that names no mode of elicitation has forms."""
    modes = capabilities.elicitation if capabilities else None
    return modes is not None and (modes.form is not None or modes.url is None)


def question(approval: Approval) -> ElicitRequestFormParams:
    """Never shortened. The model wrote the arguments, so they cannot add lines or hide text."""
    lines = [
        f"Approval is needed: {approval.reason}.",
        f"Route: {approval.route} ({approval.risk})",
        f"Arguments: {json.dumps(approval.arguments, ensure_ascii=False)}",
        f"Will run: {approval.preview}",
    ]
    boxes = _ONCE | _AGAIN if approval.risk == "write" else _ONCE
    form = {"type": "object", "properties": boxes, "required": ["approve"]}
    return ElicitRequestFormParams(message="\n".join(map(_shown, lines)), requested_schema=form)


def verdict(answer: object) -> Verdict | None:
    """Submitting the form is no yes in itself. None: the user said neither yes nor no."""
    if not isinstance(answer, ElicitResult) or answer.action == "cancel":
        return None
    ticked = answer.content or {}
    if answer.action == "decline" or ticked.get("approve") is False:
        return "deny"
    if ticked.get("approve") is not True:
        return None
    return "for the session" if ticked.get("for_session") is True else "once"


def _shown(line: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
