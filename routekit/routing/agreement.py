"""Whether a turn is a plain yes or a plain no to one call."""

from routekit.language.turns.cues import cue
from routekit.language.turns.replies import beside_no, beside_yes
from routekit.language.turns.wording import words
from routekit.routing.tasks import Task, Utterance, about


def agrees(task: Task, said: Utterance) -> bool:
    """A yes may repeat the call, as "yes, renew B101" does, but may add nothing to it."""
    text = said.wording.text
    if (rest := beside_yes(text)) is None:
        return False
    if not rest:
        return True
    if cue("CALL_OFF").search(rest) and not _calls_off(task, rest):
        return False
    if task.is_changed_by(said) or (filled := task.read(said)).further:
        return False
    return _only_repeats(task, beside_yes(said.blanked(filled)))


def declines(task: Task, said: Utterance) -> bool:
    """A no that gives no new value. "Cancel it" is none where that is what the route does."""
    text = said.wording.text
    if beside_no(text) is None or (not cue("NO").search(text) and _calls_off(task, text)):
        return False
    filled = task.read(said)
    if task.is_changed_by(said) and (filled.values or filled.unsettled):
        return False
    rest = beside_no(said.blanked(filled))
    return rest == "" or (not filled.declined and _only_repeats(task, rest, about(task.route)))


def _calls_off(task: Task, text: str) -> bool:
    return words(" ".join(cue("CALL_OFF").findall(text))) <= words(_names(task))


def _names(task: Task) -> str:
    """A route with arguments may have keywords for opposite values, as "lock" and "unlock"."""
    route = task.route
    keywords = [keyword.text for keyword in route.keywords if not task.form.slots]
    return " ".join([route.id.replace("_", " ").lower(), *keywords, *_asked_in(task)])


def _asked_in(task: Task) -> list[str]:
    """The turns that made the task, apart from their values and any that refused something."""
    plain = [turn for turn in task.turns if not turn.wording.has("NEGATION")]
    return [turn.blanked(task.form.read(turn.typed, turn.wording.text)) for turn in plain]


def _only_repeats(task: Task, rest: str | None, more: str = "") -> bool:
    return rest is not None and words(rest) <= words(f"{_names(task)} {more}")
