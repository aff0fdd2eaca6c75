from hypothesis import given
from hypothesis import strategies as st

from routekit.language.normalise import normalise
from routekit.language.spelling import Spelling

NOISE = st.text(" \n\tAbßﬃＡ１註銷，…\u200b\ufeff", max_size=12)


@given(NOISE, NOISE)
def test_a_span_is_traced_through_any_folding(before, after):
    typed = f"{before}Q後Ｚ{after}"
    text = normalise(typed)
    start = text.index("q后z")
    assert Spelling(typed, text).typed(start, start + 3) == "Q後Ｚ"
    assert Spelling(typed, text).value(start, start + 3) == "Q後Z"


def test_spaced_out_chinese_does_not_cost_the_letter_case():
    typed = "打 开 ReadMe.MD 臺 北"
    spelling = Spelling(typed, normalise(typed))
    assert (spelling.value(3, 12), spelling.value(13, 15)) == ("ReadMe.MD", "臺北")
    assert spelling.with_capitals() == "打开 ReadMe.MD 台北"


def test_a_terminal_escape_does_not_cost_the_letter_case():
    typed = "\x1b[31mtrack\x1b[0m A1001"
    assert Spelling(typed, normalise(typed)).value(6, 11) == "A1001"
