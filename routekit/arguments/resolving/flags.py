"""Parameters that are true or false: named and not denied, or switched on or off."""

from collections.abc import Collection, Iterator

from routekit.arguments.assigning.naming import Parameters
from routekit.arguments.finding.mention import Mention
from routekit.arguments.slot import Slot
from routekit.language.values.neighbours import Neighbours, listed, term_set, terms, truth


def flag_mentions(
    around: Neighbours,
    slot: Slot,
    parameters: Parameters,
    synonyms: list[Mention],
    asked: Collection[str],
) -> list[Mention]:
    """`synonyms` are where the table's own words for true or false occur."""
    if synonyms:
        return [
            Mention(each.start, each.end, each.value != _denied(around, each.start, each.end))
            for each in synonyms
        ]
    if list(asked)[:1] == [slot.name] and (value := truth(around.text)) is not None:
        return [Mention(0, len(around.text), value)]
    negative = not listed("NEGATIVE_NAME").isdisjoint(slot.label.split())
    own = slot.name_terms - term_set(" ".join(listed("SWITCH_NAME") | listed("NEGATIVE_NAME")))
    switch = not own - parameters.route_terms
    alone = sum(each.is_flag for each in parameters.slots.values()) == 1
    if switch and alone and (switched := list(_switched(around))):
        return [Mention(*span, on != negative) for span, on in switched]
    found = []
    for start, end in _named(around, slot, own, parameters):
        denied = _denied(around, start, end)
        # The route's own words say what is asked for, not that the flag is set.
        if denied or not switch or around.before("AFFIRMED_BEFORE", start):
            found.append(Mention(start, end, denied == negative))
    return found


def _switched(around: Neighbours) -> Iterator[tuple[tuple[int, int], bool]]:
    for name in ("ON", "OFF"):
        for match in around.all(name):
            if not around.before("REFUSED_BEFORE", match.start()):
                yield match.span(), name == "ON"


def _named(
    around: Neighbours, slot: Slot, own: frozenset[str], parameters: Parameters
) -> list[tuple[int, int]]:
    """Where the text has the flag's name, or else the words that only its description has."""
    described = slot.description_terms - parameters.route_terms
    said = terms(around.text)
    for words in (own - parameters.route_terms or own, described):
        words = frozenset(
            word for word in words if word in own or len(parameters.by_term[word]) == 1
        )
        words = frozenset(w for w in words if [*parameters.by_term[w].values()].count(0) < 2)
        hits = [each for each in said if each[2] in words]
        # Pairs of Chinese characters overlap, so a word is a third of a description's pairs.
        share = 2 if all(word.isascii() for word in words) else 3
        if hits and share * len({term for _, _, term in hits}) >= len(words):
            spans = [hits[0][:2]]
            for start, end, _ in hits[1:]:
                if start <= spans[-1][1] + 12 and not around.holds(
                    "BREAK", spans[-1][1], start + 1
                ):
                    start = spans.pop()[0]
                spans.append((start, end))
            return spans
    return []


def _denied(around: Neighbours, start: int, end: int) -> bool:
    low, _ = around.clause(start, end)
    return bool(around.before("DENIED_BEFORE", start, low) or around.after("DENIED_AFTER", end))
