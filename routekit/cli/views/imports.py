"""The summary of an import."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

from routekit.cli.output import visible
from routekit.core.errors import RoutekitError
from routekit.evaluation.plurals import counted
from routekit.evaluation.thinness import drafting_hint
from routekit.importers.writing.merge import Change, Outcome
from routekit.table.reader import load_table

_WIDTH = 240


def show_outcomes(outcomes: Sequence[Outcome], output: Path, *, trusted: bool) -> None:
    lines = [line for outcome in outcomes for line in _lines(outcome)]
    if dangerous := sum(outcome.dangerous for outcome in outcomes):
        lines.append(
            f"{dangerous} marked dangerous: each needs approval before it runs. Review them in "
            f"{output}, and set `risk: read` or `risk: write` where that is true, or set many at "
            "once, as in `risks: [{server: NAME, tools: ['get_*'], risk: read}]`. Importing again "
            "keeps your edits."
        )
        if not trusted:
            lines.append("If you trust the source, --trusted lets its own hints lower the risk.")
    for line in lines:
        print(visible(line))


def offer_drafting(table: Path) -> None:
    with suppress(RoutekitError):  # Another of the table's files may have a fault of its own.
        if hint := drafting_hint(load_table(table)[0], str(table)):
            print(visible(f"{hint}."))


def _lines(outcome: Outcome) -> Iterator[str]:
    catalogue = outcome.catalogue
    heading = f"{outcome.name}: {counted(len(catalogue.routes), catalogue.noun)}"
    if outcome.again:
        changed = len({change.route for change in outcome.changes})
        yield f"{heading}; {len(outcome.added)} new, {changed} changed upstream"
        yield from (f"  + {r['id']} ({r.get('risk', 'read')})" for r in outcome.added)
    else:
        risks = Counter(route.get("risk", "read") for route in outcome.added)
        yield f"{heading} ({', '.join(f'{n} {risk}' for risk, n in sorted(risks.items()))})"
    for change in outcome.changes:
        yield from (f"  ~ {change.route}: {line}" for line in _change(change))
    yield from (f"  - {route}: gone upstream, and removed" for route in outcome.pruned)
    yield from (f"  - {route}: gone upstream; kept (see --prune)" for route in outcome.gone)
    if outcome.unwanted:
        yield f"  left out, since you removed them: {', '.join(outcome.unwanted)}"
    if outcome.to_review:
        yield f"  changed since you lowered their risk, so check it: {', '.join(outcome.to_review)}"
    yield from (f"  note: {note}" for note in dict.fromkeys(catalogue.notes))
    yield from (f"  before running, set {v}: {what}" for v, what in catalogue.variables.items())


def _change(change: Change) -> Iterator[str]:
    if change.field in ("examples", "out_of_scope"):
        if change.theirs:
            yield f"{change.field}: added {_shown(change.theirs)}"
        else:
            fate = "kept (see --prune)" if change.kept else "removed"
            yield f"{change.field}: {_shown(change.ours)} is gone upstream; {fate}"
        return
    for path, ours, theirs in _differences(change.field, change.ours, change.theirs):
        if isinstance(ours, str) and isinstance(theirs, str):
            # A change at the end of a long text must not be cut off.
            alike = takewhile(bool, map(eq, ours, theirs))
            start = max(sum(alike) - _WIDTH // 4, 0)
            ours, theirs = ("…" * bool(start) + text[start:] for text in (ours, theirs))
        if change.kept:
            yield f"{path}: kept your {_shown(ours)}; upstream now has {_shown(theirs)}"
        else:
            yield f"{path}: {_shown(ours)} -> {_shown(theirs)}"


def _differences(path: str, ours: Any, theirs: Any) -> Iterable[tuple[str, Any, Any]]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours | theirs:
            yield from _differences(f"{path}.{key}", ours.get(key), theirs.get(key))
    elif ours != theirs:
        yield path, ours, theirs


def _shown(value: Any) -> str:
    text = "nothing" if value is None else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _WIDTH else f"{text[:_WIDTH]}…"
