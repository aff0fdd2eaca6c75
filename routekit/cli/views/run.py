"""A run, for people: its steps on stderr as they happen, and its result on stdout."""

import json
import sys
from datetime import datetime
from typing import Any

from rich.text import Text

from routekit.cli.output import STATUS_STYLES, console, note, visible
from routekit.core.table import Table
from routekit.orchestration.handlers.call import signature
from routekit.orchestration.record.journal import Event
from routekit.orchestration.record.state import Approval, Question, Run
from routekit.store.privacy.masking import mask_data, secret_values

_LONGEST_LINE = 160


class LiveSteps:
    """Shows each step as it happens. Secrets are masked, as stderr often goes to a log."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._depths: dict[str, int] = {}
        self._secrets: list[str] = []

    def __call__(self, event: Event) -> None:
        if route := self._table.by_id.get(event.get("route", "")):
            self._secrets += secret_values(route.parameters, event.get("arguments", {}))
        match event["event"]:
            case "call" if route and route.delegates and event["status"] == "ok":
                return  # Its own steps have said so.
            case "think" if not (event.get("reason") or event.get("error")):
                return
            case "intent" | "call" | "refusal" | "strategy" | "think":
                said = {key: event[key] for key in ("arguments", "error", "reason") if key in event}
                line = _event_line(event | mask_data(said, self._secrets), self._depths)
                console(stderr=True).print(line)


def show_run(run: Run) -> None:
    out, aside = console(), console(stderr=True)
    if run.approval:
        out.print(_approval(run.approval))
        name = run.approval.id
        out.print(_labelled("  next", f"routekit approve {name}  or  routekit deny {name}"))
    elif run.question:
        out.print(_labelled(run.status, run.question.text))
        out.print(_labelled("  next", f"routekit answer {run.id} TEXT"))
    else:
        if run.partial:
            out.print(Text("Partial answer, as the task was not finished:", "bold"))
        for text in _answer_lines(run.answer):
            print(visible(text))
        sys.stdout.flush()
        aside.print(_labelled(run.status, run.reason or f"run {run.id}"))


def show_trail(run: Run) -> None:
    out = console()
    out.print(_labelled("task", run.task))
    depths: dict[str, int] = {}
    for event in run.audit:
        time = datetime.fromtimestamp(event["at"]).strftime("%Y-%m-%d %H:%M:%S  ")
        out.print(Text(time, "dim") + _event_line(event, depths))


def show_list(runs: list[Run]) -> None:
    out = console()
    if not runs:
        note("there are no such runs")
    for run in runs:
        name = run.approval.id if run.approval else run.id
        out.print(_labelled(run.status, f"{name:<25}{_short(run.task)}"))


def confirm(approval: Approval) -> bool | None:
    """None leaves the run waiting."""
    console(stderr=True).print(_approval(approval))
    reply = _read("Run it? [y/N] ")
    return None if reply is None else reply.lower() in ("y", "yes", "是")


def ask(question: Question) -> str | None:
    return _read(f"{visible(question.text)} ")


def _read(prompt: str) -> str | None:
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # What was typed earlier is no answer to this.
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return line.strip() if line else None


def _approval(approval: Approval) -> Text:
    """Never shortened: what is not shown cannot be approved."""
    lines = [
        _labelled("needs_approval", approval.reason),
        _labelled("  will run", approval.preview),
        _labelled("  expires", f"{datetime.fromtimestamp(approval.expires):%Y-%m-%d %H:%M}"),
    ]
    return Text("\n").join(lines)


def _event_line(event: Event, depths: dict[str, int]) -> Text:
    """What an agent or a plan does is indented under it. `depths` remembers where each began."""
    depth = depths.get(event["within"], 0) + 1 if "within" in event else 0
    label = event["status"] if event["event"] in ("call", "approval") else event["event"]
    if label == "intent":
        label, depths[event["route"]] = "started", depth
    call = signature(event["route"], event.get("arguments", {})) if "route" in event else ""
    detail = event.get("error") or event.get("reason") or event.get("permission") or ""
    text = "  ".join(_short(part) for part in (call, detail) if part)
    return Text("  " * depth) + _labelled(label, text)


def _answer_lines(answer: Any) -> list[str]:
    if answer is None:
        return []
    text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False, indent=2)
    return text.replace("\r\n", "\n").expandtabs().split("\n")


def _labelled(label: str, text: str) -> Text:
    return Text.assemble((f"{label:<15} ", STATUS_STYLES.get(label, "dim")), visible(text))


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…"
