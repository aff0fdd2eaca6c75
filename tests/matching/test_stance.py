from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from routekit.language.cues import chinese, english, mentions
from routekit.language.normalise import normalise
from routekit.matching.stance import Reading, Stances, asserted


def sentences(*paths):
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("== "):
                expected = line[3:]
            elif line and not line.startswith("#"):
                yield line.replace("\\n", "\n"), expected


def judge(sentence):
    """How the marked words are read as a keyword hit, and whether the gate sees them."""
    marked = normalise(sentence)
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    stances = Stances(text)
    if stances.of(start, end, what_if=False):
        verdict = "denied"
    else:
        verdict = "supposed" if stances.of(start, end, what_if=True) else "asserted"
    return verdict, text[start:end] in asserted(text).text


@pytest.mark.parametrize("language", ["english", "chinese"])
def test_sentences(language):
    cases = sentences(Path(__file__).parent / "stances" / f"{language}.txt")
    wrong = [
        (text, judge(text)) for text, kind in cases if judge(text) != (kind, kind == "asserted")
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("text", "left", "stances"),
    [
        ("please don't erase my profile", "", ("negated",)),
        ("what happens if i close my account?", "", ("hypothetical",)),
        ("如果注销了会怎么样", "", ("hypothetical",)),
        ("退款就不用了", "", ("negated",)),
        ('delete the file "a.txt"', "delete the file", ("quoted",)),
        ("i don't want my money back, just find my package", "just find my package", ("negated",)),
        ('search "never mind" online', "search online", ("quoted",)),
        ("", "", ()),
    ],
)
def test_what_is_left(text, left, stances):
    assert asserted(text) == Reading(left, stances)


def test_a_plain_request_is_returned_as_it_is():
    text = "i can't log in, it's urgent!"
    assert asserted(text).text is text


CUES = [
    cue
    for language in (english, chinese)
    for cue in language.NEGATIONS + language.REPORTS + language.SUPPOSITIONS + mentions.CUES
]
TRIGGERS = sorted({word for cue in CUES for word in cue.triggers.split()})


@given(
    st.lists(st.sampled_from([*TRIGGERS, *",.?'\"“”\n了的", "i", "don't", "退款"])), st.booleans()
)
def test_any_mixture_of_cues_only_loses_text(pieces, spaced):
    text = normalise((" " if spaced else "").join(pieces))
    rest = iter(text)
    assert all(character in rest for character in asserted(text).text.replace(" ", ""))
    assert Stances(text).of(0, 0, what_if=True) is None
