"""What "it" stands for: the thing that the turn before named, for a route of another kind."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from routekit.arguments.form import Filled, Form
from routekit.arguments.slot import Slot
from routekit.core.table import Route
from routekit.language.turns.cues import cue
from routekit.language.turns.phrasing import content, size, substance, words
from routekit.routing.conversation.tasks import Task, Utterance, about, is_free_text, named


class Topic(NamedTuple):
    said: Utterance
    task: Task | None = None


def referred_to(
    topics: Sequence[Topic], route: Route, form: Form, said: Utterance, filled: Filled
) -> Filled:
    """`filled`, with each value that the turn refers to and that only one thing can be."""
    if not topics or any(topic.task and topic.task.route is route for topic in topics):
        return filled
    given = {*filled.values, *filled.declined}
    if form.slots.keys() <= given:
        return filled
    found: dict[str, Any] = {}
    slots = [s for s in _referring(topics, route, form, said, filled) if s.name not in given]
    for slot in slots:
        values = [each for topic in topics for each in _values_in(topic, form, slot, slots)]
        used = [*filled.values.values(), *found.values()]
        if values and all(value == values[0] for value in values) and values[0] not in used:
            found[slot.name] = values[0]
    return replace(filled, values=form.valid(found, filled.values)) if found else filled


def _referring(
    topics: Sequence[Topic], route: Route, form: Form, said: Utterance, filled: Filled
) -> list[Slot]:
    """The parameters that the turn may leave to the conversation."""
    phrasing, task = said.phrasing, topics[-1].task
    follows = task and (phrasing.amends if task.shown else route.risky and not task.route.risky)
    if not (follows or phrasing.has_pronoun or phrasing.has("THAT_DAY")):
        return []
    rest = said.without(filled, units=True)
    own = form.read(said.typed, phrasing.text).unsettled
    slots = [slot for slot in form.slots.values() if slot.name not in own]
    days = [slot for slot in slots if slot.kind == "date" and phrasing.has("THAT_DAY")]
    # A code that no parameter took may be what the turn is about.
    if said.means_another(filled) or any(map(str.isdigit, rest)):
        return days
    things = [slot for slot in slots if _names_a_thing(slot)]
    required = [slot for slot in things if slot.name in route.required]
    if phrasing.has_pronoun:
        return days + (required or things)
    noun = cue("DEFINITE").search(phrasing.text)
    if (
        follows
        and task
        and noun
        and words(noun[0]) <= words(about(task.route)) & words(about(route))
    ):
        return days + required
    known = content(" ".join([about(route), *(slot.description for slot in slots)]))
    if (
        follows
        and (phrasing.amends or phrasing.has("SEQUEL"))
        and size(substance(rest) - known) < 1
    ):
        return days + required
    return days


def _names_a_thing(slot: Slot) -> bool:
    """An amount, a time or a text belongs to the request that gave it."""
    if slot.kind == "number":
        return named(slot, "CODE_NAME")
    if is_free_text(slot):
        return not named(slot, "PROSE_NAME")
    return slot.kind in ("other", "email", "uri") and not slot.is_flag


def _values_in(topic: Topic, form: Form, slot: Slot, rivals: Sequence[Slot]) -> list[Any]:
    """The argument of the same name or else, as a lookup may have no parameters, what fits."""
    task, texts = topic.task, [topic.said.typed]
    if task:
        slots = task.form.slots
        given = {name: v for name, v in task.arguments.items() if v != slots[name].default}
        # Two routes' `id` need not be of the same thing.
        if slot.name in given and (slot.label != "id" or slot.shape):
            value = given[slot.name]
            return [[value] if slot.many and not isinstance(value, list) else value]
        named_there = [value for value in given.values() if isinstance(value, str)]
        texts = [", ".join(named_there), *(texts if len(task.turns) == 1 else ())]
    if is_free_text(slot) or slot.kind == "number":
        return []
    for text in texts:
        read = form.read(text, asked=[slot.name]).as_one_request()
        if (value := read.values.get(slot.name)) is not None:
            others = (each for each in rivals if each is not slot and not is_free_text(each))
            return [] if any(form.valid({each.name: value}) for each in others) else [value]
        if slot.name in read.unsettled:
            break
    return []
