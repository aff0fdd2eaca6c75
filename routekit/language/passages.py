"""The parts of a request that retrieval ranks. As one vector, a long text drowns its request."""

from collections.abc import Sequence

from routekit.language.clauses import Span, clauses, holding
from routekit.language.grammar import content_words, is_order, is_worded_as_request
from routekit.language.reading import UNASKED, Passage, Reading

_ONE_THOUGHT_BYTES = 160
_READ_AT_ONCE_BYTES = 500
"""About what the encoder's 128 tokens hold."""
_MOST_SENTENCES = 8


def passages(reading: Reading, keywords: Sequence[Span] = ()) -> list[Passage]:
    """The whole, if the encoder can hold it; then its sentences, or what it asserts."""
    whole = reading.passage()
    if not whole.pieces:  # Nothing but a paste.
        return [Passage(reading.text, ())]
    size, found = len(whole.text.encode()), [whole]
    if size > _ONE_THOUGHT_BYTES and len(reading.sentences) > 1:
        cut = reading.marked(UNASKED)
        sentences = (reading.passage(span, cut) for span in _telling(reading, keywords))
        found = found[: size <= _READ_AT_ONCE_BYTES]
        found += [each for each in sentences if content_words(each.text)]
    elif reading.marks and (rest := reading.asserted()):
        found.append(rest)
    return found or [whole]


def _telling(reading: Reading, keywords: Sequence[Span]) -> list[Span]:
    """Of many sentences, those with a keyword, the first and the last, and those that ask."""
    spans = reading.sentences
    if len(spans) <= _MOST_SENTENCES:
        return spans
    keyed = set(holding(spans, sorted(start for start, _ in keywords)))

    def worth(span: Span) -> int:
        text = reading.own[slice(*span)]
        orders = [clause for a, b in clauses(text) if is_order(clause := text[a:b])]
        plainly = "?" in text or any(map(is_worded_as_request, orders))
        return (
            4 * (span in keyed) + 3 * plainly + 2 * (span in (spans[0], spans[-1])) + bool(orders)
        )

    return sorted(sorted(spans, key=worth, reverse=True)[:_MOST_SENTENCES])
