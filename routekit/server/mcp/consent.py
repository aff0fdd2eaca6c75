"""Asking the client's user to approve a call, by elicitation."""

import json

from mcp.types import ClientCapabilities, ElicitRequestFormParams, ElicitResult

from routekit.orchestration.state import Approval

_FORM = {
    "type": "object",
    "properties": {"approve": {"type": "boolean", "title": "Make this call", "default": False}},
    "required": ["approve"],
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
    return ElicitRequestFormParams(message="\n".join(map(_shown, lines)), requested_schema=_FORM)


def verdict(answer: object) -> bool | None:
    """Submitting the form is no yes in itself. None: the user said neither yes nor no."""
    if not isinstance(answer, ElicitResult) or answer.action == "cancel":
        return None
    given = False if answer.action == "decline" else (answer.content or {}).get("approve")
    return given if isinstance(given, bool) else None


def _shown(line: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
