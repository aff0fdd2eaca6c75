import pytest

from routekit import Router
from routekit.matching.retrieval.corpus import corpus_of

TWIN = {"kind": "tool", "description": "Open an issue."}


def load(*routes):
    return Router.load({"settings": {"encoder": "none"}, "routes": list(routes)})


def nearest(router, text):
    return router.cascade.retrieval.retrieve(text).ranking.candidates[0].route


def taking(**properties):
    return {"parameters": {"type": "object", "properties": properties}}


@pytest.mark.parametrize(("first", "second"), [("forge", "tracker"), ("tracker", "forge")])
def test_a_group_tells_twins_apart_and_an_edit_to_it_refits(first, second):
    router = load({"id": "one", "group": first, **TWIN}, {"id": "two", "group": second, **TWIN})
    assert [nearest(router, f"open an issue on {name}") for name in (first, second)] == [
        "one",
        "two",
    ]


@pytest.mark.parametrize("schema", [{"dueDate": True}, {"by": {"description": "Its due date."}}])
def test_parameters_tell_twins_apart_and_an_edit_to_them_refits(schema):
    for chosen, other in ("ab", "ba"):
        router = load({"id": chosen, **TWIN, **taking(**schema)}, {"id": other, **TWIN})
        assert nearest(router, "open an issue with a due date") == chosen


def test_what_tells_no_route_apart_is_not_indexed():
    plain = [{"id": "book", "examples": ["a table for two"]}, {"id": "menu", "keywords": ["menu"]}]
    fuller = [route | {"group": "dining"} | taking(day={"type": "string"}) for route in plain]
    assert corpus_of(load(*fuller).table) == corpus_of(load(*plain).table)
