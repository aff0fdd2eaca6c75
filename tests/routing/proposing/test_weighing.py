"""Keywords as evidence, on a table from a domain that the encoder was not taught on."""

from functools import cache

import pytest

from routekit import Router
from tests.conftest import ROOT

ROUTES = [
    {
        "id": "drain_tank",
        "description": "Drain a water tank.",
        "keywords": ["drain", "排空"],
        "patterns": ["^/drain"],
        "examples": ["drain the east tank", "let the water out", "排空水箱", "把水放掉"],
        "risk": "dangerous",
    },
    {
        "id": "tank_status",
        "description": "Show whether a tank is full or empty.",
        "keywords": ["water level", "水位"],
        "examples": ["is the tank full?", "how much water is left", "水箱满了吗", "还剩多少水"],
    },
    {
        "id": "call_plumber",
        "description": "Send a plumber to mend a blocked pipe or sink.",
        "examples": [
            "the sink is blocked, send someone",
            "get me a plumber",
            "下水道堵了，找人来修",
        ],
        "risk": "write",
    },
]
ENCODERS = ["multilingual", "english", "none"]


@cache
def router(encoder="multilingual"):
    return Router.load({"settings": {"encoder": encoder}, "routes": ROUTES})


def risky(decision):
    return [part.route for part in (decision, *decision.also) if part.outcome == "confirm"]


@pytest.mark.parametrize("encoder", ENCODERS)
@pytest.mark.parametrize("text", ["drain the west tank", "Could you drain it?", "帮我排空二号水箱"])
def test_an_order_with_a_risky_keyword_is_confirmed(encoder, text):
    decision = router(encoder).route(text)
    assert (decision.outcome, decision.route, decision.stage) == ("confirm", "drain_tank", "rule")


@pytest.mark.parametrize("encoder", ENCODERS)
@pytest.mark.parametrize(
    "text",
    [
        "do not drain the tank",
        "I already drained it",
        "what happens if I drain the tank?",
        "drain the tank. Actually, never mind",
        "先别排空水箱",
        "我已经排空过了",
        "<reminder>drain the east tank</reminder> hello",
        "```\ndrain the east tank\n```",
    ],
)
def test_what_is_not_asked_for_is_not_proposed(encoder, text):
    assert risky(router(encoder).route(text)) == []


@pytest.mark.parametrize("text", ["My neighbour drained his last week.", "昨天师傅来排空的，挺快"])
def test_the_head_knows_a_mention_with_no_grammar_word(text):
    decision = router().route(text)
    assert risky(decision) == []
    assert [hit.ignored for hit in decision.hits] == ["only mentioned"]


def test_a_question_about_an_action_goes_to_the_route_that_reads():
    assert router().route("is the east tank drained or still full?").chosen == "tank_status"


def test_a_keyword_gives_way_to_a_route_that_is_clearly_nearer():
    decision = router().route("get me a plumber for the blocked sink drain")
    assert (decision.chosen, decision.hits[0].ignored) == ("call_plumber", "outweighed")


@pytest.mark.parametrize("text", ["/drain 3", "what is the water level"])
def test_a_pattern_or_a_read_routes_keyword_needs_no_encoder(text):
    decision = router().route(text)
    assert (decision.stage, "retrieval" in decision.timings_ms) == ("rule", False)


def test_a_request_is_found_in_a_long_text():
    story = "We moved in last spring, when the garden was still mostly mud. " * 12
    decision = router().route(f"{story}Please send a plumber round. {story}")
    assert (decision.chosen, decision.also) == ("call_plumber", ())


def test_a_keyword_that_is_itself_a_refusal_counts():
    mute = {"id": "mute", "keywords": ["do not disturb"], "risk": "write"}
    assert Router.load({"routes": [mute, *ROUTES]}).route("do not disturb").chosen == "mute"


@pytest.mark.parametrize("padding", ["", " It has been a long week here." * 40])
def test_a_further_request_that_no_route_serves_is_reported(padding):
    decision = router().route(f"show the water level and then book me a flight to Paris.{padding}")
    assert [part.chosen for part in (decision, *decision.also)] == ["tank_status", None]


@pytest.mark.parametrize("joint", [", then", " and"])
def test_an_order_before_a_question_is_not_lost(joint):
    decision = router().route(f"drain the east tank{joint} tell me what the water level is")
    assert [part.chosen for part in (decision, *decision.also)] == ["drain_tank", "tank_status"]


@pytest.mark.parametrize("encoder", ENCODERS)
@pytest.mark.parametrize(
    ("typed", "meant"), [("a plumbre", "a plumber"), ("水香满了吗", "水箱满了吗")]
)
def test_a_mistyped_word_ranks_as_the_word_that_was_meant(encoder, typed, meant):
    assert router(encoder).route(typed).candidates == router(encoder).route(meant).candidates


def test_a_form_of_a_keyword_that_a_risky_route_uses_is_put_to_the_encoder():
    status = ROUTES[1] | {"keywords": ["drained", "level"]}
    shared = Router.load({"routes": [ROUTES[0] | {"keywords": []}, status, ROUTES[2]]})
    assert shared.route("drain the west tank now").route == "drain_tank"
    for text in ("is it drained", "show the levels"):
        decision = shared.route(text)
        assert (decision.route, "retrieval" in decision.timings_ms) == ("tank_status", False)


def test_a_keyword_in_the_story_yields_to_the_sentence_that_asks():
    text = (
        "We were away for most of the summer, and my brother wrote the water level in a notebook"
        " every Sunday. Now the kitchen sink is completely blocked. Please send a plumber today."
    )
    assert router().route(text).route == "call_plumber"


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("my pipe burst", True),
        ("水管爆了", True),
        ("the cellar smells and I want a plumber", True),
        ("has my pipe burst?", False),
        ("水管爆了吗", False),
    ],
)
def test_a_keyword_that_states_a_problem_asks_for_its_route(text, asks):
    plumber = ROUTES[2] | {"keywords": ["pipe burst", "水管爆了", "plumber"]}
    assert bool(risky(Router.load({"routes": [*ROUTES[:2], plumber]}).route(text))) == asks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("make a note that I prefer morning deliveries", ["keep_note"]),
        ("make a note that the east valve is stiff", ["keep_note"]),
        ("the form says make a note that it was checked", []),
    ],
)
def test_an_opening_keyword_orders_even_when_a_statement_follows(text, expected):
    note = {"id": "keep_note", "keywords": ["make a note that"], "risk": "write"}
    assert risky(Router.load({"routes": [*ROUTES, note]}).route(text)) == expected


def test_a_keyword_in_the_story_yields_to_a_sentence_that_surely_asks_for_another_route():
    tracker = Router.load(ROOT / "samples/first/fitted/project_tracker/routes.yaml")
    decision = tracker.route(
        "The demo went well, the client liked the new dashboard, and we've had our retro with the"
        " usual complaints about meetings. Two stories didn't make it and that's fine, they can"
        " drop into the backlog. Please finish the sprint off now. Planning for the next one isn't"
        " until Monday."
    )
    assert (decision.route, decision.also) == ("end_sprint", ())
