from hypothesis import given, settings
from hypothesis import strategies as st

from routekit.core.table import Route
from routekit.language.reading import read
from routekit.lint.crowds import Crowds
from routekit.lint.entries import entries
from routekit.routing.compiling.compiled import compile_table
from routekit.routing.proposing.rules import leaders

COMMON, RARE = ["order", "orders", "退款"], ["parcel", "invoice", "late order", "发票", "bill"]
KEYWORD = st.fixed_dictionaries(
    {"text": st.sampled_from(COMMON * 5 + RARE), "weight": st.integers(1, 3)}
)
ROUTE = st.fixed_dictionaries(
    {
        "keywords": st.lists(KEYWORD, min_size=1, max_size=3),
        "patterns": st.sampled_from([[], ["A[0-9]+"]]),
        "priority": st.integers(1, 2),
        "risk": st.sampled_from(["read", "read", "write"]),
    }
)
TEXT = st.lists(st.sampled_from([*COMMON, *RARE, "A1", "don't", "what if I"]), max_size=4)


def compiled(routes):
    numbered = [route | {"id": f"r{number}"} for number, route in enumerate(routes)]
    return compile_table({"settings": {"encoder": "none"}, "routes": numbered})


@settings(max_examples=25)
@given(st.lists(ROUTE, min_size=30, max_size=40), st.lists(TEXT, min_size=5, max_size=10))
def test_a_stand_in_gives_the_leaders_that_every_hit_gives(routes, texts):
    table = compiled(routes)
    crowds = Crowds(table)
    for text in map(" ".join, texts):
        expected = leaders(table.rules.scores(table.rules.hits(read(text))))
        for route in table.table.by_id:
            found = sorted(crowds.leaders(text, route))
            assert (found[:1], route in found) == (expected[:1], route in expected)


def test_only_texts_with_a_shared_keyword_are_thinned_out():
    crowds = Crowds(compiled([{"keywords": ["order"]}] * 10))
    texts = [f"{word} {number}" for number in range(100) for word in ("order", "parcel")]
    listed = entries(Route("any", examples=tuple(texts)), "examples")
    kept = [entry.text.split()[0] for entry in crowds.sample(listed)]
    assert (kept.count("order"), kept.count("parcel")) == (25, 100)
