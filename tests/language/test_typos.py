from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from routekit.language.lexicons import LEXICONS
from routekit.language.typos import Typos, compile_typos

TABLE = "water the plants, weigh the parcel, unblock the drain, donut, plus plan, plank, plank"
CHINESE = ["浇水", "称重", "一半", "那天", "电子秤"]


@cache
def lexicon(name):
    return LEXICONS[name]()


@pytest.fixture(scope="module")
def mend():
    return Typos(compile_typos([TABLE], CHINESE, lexicon), lexicon).mend


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("watre the plnts", "water the plants"),
        ("weigh the parsel.", "weigh the parcel."),
        ("wateer", "water"),
        ("给花交水吧", "给花浇水吧"),
        ("电子称在哪", "电子秤在哪"),
        ("把parcle浇睡", "把parcel浇水"),
    ],
)
def test_a_slip_is_read_as_the_tables_word(mend, typed, meant):
    assert mend(typed).text == meant


@pytest.mark.parametrize(
    "text",
    [
        "unlock the waiter's planets",
        "dont, pls",
        "parsel-7, parsel_id, a@parsel.com, parsel.txt, parsel2, parselé",
        "farcel",
        "plam",
        "是哪一版",
        "哪天发货",
    ],
)
def test_real_words_refusals_and_ids_stay(mend, text):
    assert mend(text).text == text


@given(st.lists(st.sampled_from(["plnts", "wateer", "watre", "and", "交水"]), min_size=1))
def test_the_end_of_each_word_is_traced_to_where_it_was_typed(mend, words):
    def ends(text):
        return [at for at, each in enumerate(text + " ") if each == " "]

    mended = mend(typed := " ".join(words))
    assert mended.as_typed(ends(mended.text)) == ends(typed)
