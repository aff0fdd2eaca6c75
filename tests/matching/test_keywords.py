from hypothesis import given
from hypothesis import strategies as st

from routekit.matching.keywords import Phrases, compile_phrases, phrase_key

FORMS = {"pay": "pay", "pays": "pay", "paid": "pay", "payload": "payload", "my": "my"}
FORMS |= {character: character for character in "退款货+"}
PHRASES = st.lists(st.sampled_from(sorted(FORMS)), min_size=1, max_size=3)


def write(units):
    """The text, spaced only between English words, and the span of each unit."""
    text, spans = "", []
    for unit in units:
        if text[-1:].isascii() and text and unit.isascii():
            text += " "
        spans.append((len(text), len(text) + len(unit)))
        text += unit
    return text, spans


@given(st.lists(PHRASES, max_size=12), st.lists(st.sampled_from(sorted(FORMS)), max_size=30))
def test_the_index_finds_what_trying_every_keyword_everywhere_finds(keywords, request):
    text, spans = write(request)
    expected = {
        (spans[first][0], spans[first + len(keyword) - 1][1], number)
        for number, keyword in enumerate(keywords)
        for first in range(len(request))
        if [FORMS[u] for u in request[first : first + len(keyword)]] == [FORMS[u] for u in keyword]
    }
    values = {}
    for number, keyword in enumerate(keywords):
        values.setdefault(phrase_key(write(keyword)[0]), []).append(number)
    found = Phrases(compile_phrases(values)).find(text)
    assert {(start, end, n) for start, end, numbers in found for n in numbers} == expected
