"""Whether a turn is a plain yes to one call, a plain no, or a no with a correction."""

from routekit.language.clauses import clauses
from routekit.language.normalise import normalise
from routekit.language.turns.cues import cue
from routekit.language.turns.phrasing import size, substance, tokens, words
from routekit.language.turns.replies import beside_no, beside_yes, urged
from routekit.routing.conversation.tasks import Task, Utterance, about, is_free_text

WITHDRAWN = "the request was withdrawn"


def agrees(task: Task, said: Utterance) -> bool:
    """A yes may repeat the call, as "yes, renew B101" does, but may add nothing to it."""
    text = said.phrasing.text
    if (rest := beside_yes(text)) is None:
        repeated = any(turn.phrasing.text == text for turn in task.turns)
        verb = urged(text)
        # An English word before "it" may be anything that the request said: "lost it".
        own = tokens(" ".join(_opening(each) for each in (task.route.id, task.route.description)))
        known = verb and (not verb.isascii() or verb.split()[0] in own)
        return bool(known) and not repeated and _only_repeats(task, verb)
    if not rest:
        return True
    if cue("CALL_OFF").search(rest) and not _calls_off(task, rest):
        return False
    if task.is_changed_by(said) or (filled := task.read(said)).further:
        return False
    rest = said.blanked(filled)
    undoes = cue("CALL_OFF").search(about(task.route)) or task.route.risk == "dangerous"
    made = rest if undoes else cue("COMMITTING").sub(" ", rest)
    return any(_only_repeats(task, beside_yes(each), _labels(task)) for each in {rest, made})


def declines(task: Task, said: Utterance) -> bool:
    """A no that gives no new value. "Cancel it" is none where that is what the route does."""
    text = said.phrasing.text
    if beside_no(text) is None or (not cue("NO").search(text) and _calls_off(task, text)):
        return False
    filled = task.read(said)
    if task.is_changed_by(said) and (filled.values or filled.unsettled):
        return False
    rest = beside_no(said.blanked(filled))
    return rest == "" or (not filled.declined and _only_repeats(task, rest, about(task.route)))


def corrects(task: Task, said: Utterance) -> bool:
    """A no that goes on to give the right value: "not the north one, the harbour"."""
    phrasing, filled = said.phrasing, task.read(said)
    starts = [source.start for value, source in filled.sources if source.name in filled.values]
    if phrasing.assents or not starts or filled.further or phrasing.adds or phrasing.enquires:
        return False
    if not task.is_changed_by(said) or (phrasing.withdraws and not task.shown):
        return False
    clause = max(start for start, _ in [(0, 0), *clauses(phrasing.text)] if start <= min(starts))
    if any(cue(name).search(phrasing.text, clause) for name in ("NO", "NEGATION", "CALL_OFF")):
        return False
    rest = said.blanked(filled, units=True)[clause:]
    for keyword in task.route.keywords:
        rest = rest.replace(normalise(keyword.text), " ")
    return size(substance(rest) - task.parameter_words) < 1


def _calls_off(task: Task, text: str) -> bool:
    return words(" ".join(cue("CALL_OFF").findall(text))) <= words(_names(task))


def _names(task: Task) -> str:
    """A route with arguments may have keywords for opposite values, as "lock" and "unlock", so
    another than the request used is no repetition."""
    route, asked = task.route, " ".join(_asked_in(task))
    keywords = [normalise(keyword.text) for keyword in route.keywords]
    slots = task.form.slots.values()
    if slots and (any(s.is_flag for s in slots) or any(keyword in asked for keyword in keywords)):
        keywords = []
    # The description and the examples open with the route's verbs, as in "place a bid".
    sentences = [route.description, *route.examples]
    verbs = list(map(_opening, sentences))
    if any(slot.is_flag or slot.choices for slot in slots):
        verbs = []
    elif slots:  # Its examples may be for opposite values too.
        verbs = verbs[:1] if any(map(is_free_text, slots)) else verbs
    return " ".join([route.id.replace("_", " ").lower(), *keywords, *verbs, asked])


def _opening(text: str) -> str:
    """Its first word, or Chinese character."""
    word = "".join(normalise(text).replace("_", " ").split()[:1])
    return word if word.isascii() else word[:1]


def _asked_in(task: Task) -> list[str]:
    """The turns that made the task, apart from their values and any that refused something."""
    plain = [turn for turn in task.turns if not turn.phrasing.has("NEGATION")]
    return [turn.blanked(task.form.read(turn.typed, turn.phrasing.text)) for turn in plain]


def _only_repeats(task: Task, rest: str | None, more: str = "") -> bool:
    """Word for word: "ok, locked" reports something, where "ok, lock it" agrees."""
    return rest is not None and tokens(rest) <= tokens(f"{_names(task)} {more}")


def _labels(task: Task) -> str:
    """What the question called the values. The description of a choice may name its opposite."""
    slots = [task.form.slots[name] for name in task.arguments]
    plain = [slot for slot in slots if not (slot.choices or slot.is_flag)]
    return " ".join([*(slot.label for slot in slots), *(slot.description for slot in plain)])
