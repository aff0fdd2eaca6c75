import pytest

from routekit.language.reading import read


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("renew B101, no wait, B102", "renew b101 b102"),
        ("renew B101, scratch that, B102", "renew b101 b102"),
        ("come on Monday, sorry, I mean Friday", "come on monday friday"),
        ("续借B101，说错了，是B102", "续借b101 b102"),
        ("renew B101, sorry, I mean return it", "return it"),
        ("续借B101，不对，是归还B101", "归还b101"),
        ("renew B101, no wait", None),
    ],
)
def test_a_correction_leaves_what_was_meant(text, asked):
    rest = read(text).asserted()
    assert (rest and rest.text) == asked


@pytest.mark.parametrize(
    "text",
    [
        "renew B101, I mean it",
        "renew B101, sorry, I mean renew it today",
        "sorry to bother you, renew B101",
        "B101的封面不对，我要换一本",
    ],
)
def test_the_same_words_may_correct_nothing(text):
    reading = read(text)
    assert reading.asserted().text == reading.text
