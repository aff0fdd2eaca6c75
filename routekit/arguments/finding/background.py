"""Values that a text holds without asking for them: in a paste, a quotation or a remark."""

from bisect import bisect_right
from functools import cached_property

from routekit.arguments.finding.mention import Mention
from routekit.arguments.slot import Slot
from routekit.language import grammar
from routekit.language.clauses import Span, clauses
from routekit.language.reading import Reading
from routekit.language.values.neighbours import Neighbours

_PASTES = ("tag", "mail", "code", "log")
_LONGEST_CLAUSE = 300


class Background:
    def __init__(self, around: Neighbours) -> None:
        self._around = around

    @cached_property
    def _reading(self) -> Reading:
        return Reading(self._around.text)

    def own(self, slot: Slot, mentions: list[Mention], *, risky: bool) -> list[Mention]:
        """Those in the user's own words. Failing any, a code or an address may be a borrowed one,
        but what a risky call acts on never comes from a paste."""
        if not (mentions and (self._pastes or self._quotations)):
            return mentions
        unpasted = [each for each in mentions if not _inside(self._pastes, each.span)]
        own = [each for each in unpasted if not _inside(self._quotations, each.span)]
        is_code = slot.kind in ("other", "email", "uri") and not (slot.choices or slot.is_flag)
        if own or not (is_code or slot.pattern):
            return own
        return unpasted or [each for each in mentions if each.context or not risky]

    def is_remark(self, start: int, end: int) -> bool:
        """Whether its clause only tells how things are or were, while another one asks."""
        return _inside(self._remarks, (start, end), whole=True)

    def clause(self, position: int) -> Span:
        return self._clauses[max(bisect_right(self._clauses, (position + 1,)) - 1, 0)]

    @cached_property
    def _clauses(self) -> list[Span]:
        return clauses(self._around.text)

    @cached_property
    def _pastes(self) -> list[Span]:
        pastes = [each[:2] for each in self._reading.surroundings if each.kind in _PASTES]
        return pastes if pastes and self._reading.own.strip() else []

    @cached_property
    def _quotations(self) -> list[Span]:
        """Without their marks. A value that fills one is only set off by it."""
        quoted = [(start + 1, end - 1) for start, end in grammar.quotations(self._reading.own)]
        whole = len(quoted) == 1 and quoted[0] == (1, len(self._around.text) - 1)
        return [] if whole else quoted

    @cached_property
    def _remarks(self) -> list[Span]:
        if len(self._clauses) < 2:
            return []
        remarks, asks = [], False
        for start, end in self._clauses:
            said = self._around.text[start:end][:_LONGEST_CLAUSE]
            words = Neighbours(said)
            tells = words.holds("TELLS") or not grammar.is_request(said)
            if tells and not (grammar.is_worded_as_request(said) or words.holds("INTENDS")):
                remarks.append((start, end))
            else:
                asks = asks or bool(grammar.content_words(self._reading.own[start:end]))
        return remarks if asks else []


def _inside(spans: list[Span], span: Span, *, whole: bool = False) -> bool:
    """Whether one of the ordered spans holds it. To fill that span counts only with `whole`."""
    place = bisect_right(spans, (span[0] + 1,)) - 1
    return place >= 0 and span[1] <= spans[place][1] and (whole or span != spans[place])
