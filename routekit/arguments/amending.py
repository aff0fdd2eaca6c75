"""A reply that adds to or amends the arguments of earlier turns."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime, time
from typing import Any

from routekit.arguments.reader import Findings
from routekit.arguments.resolving.steps import Step, step_in
from routekit.arguments.slot import Slot
from routekit.language.values.found import Earlier
from routekit.language.values.neighbours import Neighbours


def read_reply(
    read: Callable[[Sequence[str], Earlier], Findings],
    text: str,
    slots: Mapping[str, Slot],
    period: tuple[Slot, Slot] | None,
    asked: Sequence[str],
    earlier: Mapping[str, Any],
) -> Findings:
    """`read` reads the text, given the parameters that it is likely for and what it is near to."""
    near, around = _anchors(slots, earlier), Neighbours(text)
    # A second thought is about the new value, and seldom about the one that it replaces.
    asked = [n for n in asked if not (n in earlier and slots[n].says("OLD_NAME"))] or asked
    findings = read(asked, near)
    refused = [name for name, values in findings.declined.items() if earlier.get(name) in values]
    if len(refused) == 1 and refused != list(asked):  # "Not west, central" is for that one.
        findings = read(asked := refused, near)
    if (own := _anchors(slots, earlier, {*findings.values, *findings.unsettled})) != near:
        findings = read(asked, near := own)
    if step := step_in(text, slots, earlier, findings.values):
        _take_step(findings, step)
    elif period:
        first, last = period
        start = first.moment(earlier.get(first.name))
        if start and last.name in findings.values and first.name not in findings.values:
            findings = read(asked, Earlier(start.date(), near.clock))
        start, end = (s.moment({**earlier, **findings.values}.get(s.name)) for s in period)
        if start and end and end < start and last.name not in findings.values:
            findings.unsettled.add(last.name)
    _amend_lists(findings, around, earlier)
    wanted = slots.get(asked[0]) if asked and asked[0] not in earlier else None
    if wanted and wanted.kind == "date" and near.day and not findings.spans:
        for same in around.all("SAME_DAY")[:1]:
            findings.values[wanted.name] = wanted.written(datetime.combine(near.day, time()))
            findings.cite(wanted.name, findings.values[wanted.name], *same.span())
    return findings


def _anchors(
    slots: Mapping[str, Slot], earlier: Mapping[str, Any], first: Collection[str] = ()
) -> Earlier:
    """The time and the day that a reply is near to: those of the `first` parameters, if any."""
    ordered = sorted(slots.values(), key=lambda slot: slot.name not in first)
    times, days = (
        [at for s in ordered if s.kind == kind and (at := s.moment(earlier.get(s.name)))]
        for kind in ("time", "date")
    )
    clock = times[0] - datetime.combine(times[0], time()) if times else None
    return Earlier(clock=clock, day=days[0].date() if days else None)


def _take_step(findings: Findings, step: Step) -> None:
    """What else the reply gives stands, if it was not read from the step's own words."""
    low, high = step.span
    for _, source in findings.sources:
        if source.start < high and low < source.end:
            findings.values.pop(source.name, None)
    findings.spans.add(step.span)
    for name, value in step.values.items():
        if value is None:
            findings.unsettled.add(name)
        else:
            findings.values[name] = value
            findings.cite(name, value, low, high)


def _amend_lists(findings: Findings, around: Neighbours, earlier: Mapping[str, Any]) -> None:
    """ "Add olives too", "no onions" and "drop the ham" leave the other items in place."""
    for name, items in earlier.items():
        given, refused = findings.values.get(name), findings.declined.get(name, [])
        if not (isinstance(items, list) and (given or refused)):
            continue
        given = given or []
        if around.holds("REMOVES"):
            refused = refused + [item for item in given if item in items]
        if not (refused or around.holds("EXTENDS")):
            continue
        now = [item for item in items if item not in refused]
        now += [item for item in given if item not in items]
        if now and not (refused and around.holds("SPARES")):
            findings.values[name] = now
        else:
            findings.values.pop(name, None)
            findings.unsettled.add(name)
