import pytest
from hypothesis import given
from hypothesis import strategies as st

from routekit import Router, Turn
from routekit.core.errors import RequestError
from tests.routing.dialogues import router

TABLE = {
    "settings": {"encoder": "none", "default_route": "human", "top_k": 2},
    "routes": [
        {"id": "find", "kind": "tool", "group": "orders", "keywords": ["find"], "fallback": "edit"},
        {
            "id": "edit",
            "group": "orders",
            "keywords": ["edit"],
            "risk": "write",
            "fallback": "human",
        },
        {
            "id": "wipe_all",
            "kind": "tool",
            "group": "admin",
            "keywords": ["wipe"],
            "risk": "dangerous",
        },
        {"id": "human", "kind": "agent", "description": "Talk to a person."},
    ],
}
WORDS = """refund 退款 注销 track 物流 invoice A1001 A2002 and then also , ? 再 那 呢 don't 别 it
    yes 2 close my account weather Paris not "  \x1b[31m \ud800 Ａ ﬃ""".split()
TEXTS = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)


@pytest.mark.parametrize(
    ("text", "stage"),
    [("refund me", "rule"), ("把钱还给我", "retrieval"), ("wipe my profile for good", "retrieval")],
)
def test_a_risky_route_is_only_confirmed(text, stage):
    decision = router().route(text)
    assert (decision.outcome, decision.stage) == ("confirm", stage)


@pytest.mark.parametrize(
    "text",
    [
        "do not erase my profile",
        "I never asked to have my data removed",
        "what if I erase my profile permanently",
        'someone wrote "erase my profile permanently"',
        "erase my profile permanently. Actually, don't erase it",
        "千万别把我的账号删掉",
        "假如我销户会怎样",
        "他让我把账号永久删掉",
    ],
)
def test_wording_that_does_not_ask_selects_no_risky_route(text):
    decision = router().route(text)
    assert decision.risk in (None, "read")


def test_a_remark_on_a_risky_route_is_asked_back():
    first = router().route("the only answer is a refund")
    assert (first.outcome, first.candidates[0].route) == ("clarify", "refund")
    assert router().route("the first one", [Turn.after(first)]).chosen == "refund"


def test_a_request_beside_a_remark_stands():
    assert router().route("refunds are slow here, I want my money back").chosen == "refund"


@given(TEXTS, st.lists(TEXTS, max_size=3), st.sampled_from(["read", "write", "dangerous"]))
def test_every_decision_keeps_the_gates_promises(text, earlier, max_risk):
    desk, history = router(mode="lexical"), []
    for turn in earlier:
        history.append(Turn.after(desk.route(turn, history)))
    decision = desk.route(text, history, max_risk=max_risk)
    offered = ["read", "write", "dangerous"][: ["read", "write", "dangerous"].index(max_risk) + 1]
    for part in (decision, *decision.also):
        assert all(desk.table.by_id[c.route].risk in offered for c in part.candidates)
        assert (part.outcome == "confirm") == (part.risk in ("write", "dangerous"))
        assert part.risk in (None, *offered)
        assert part.route or not (part.arguments or part.missing)
        assert part.route in (None, *(candidate.route for candidate in part.candidates[:1]))


@pytest.mark.parametrize(
    "limit",
    [{"allow": ["find"]}, {"groups": "orders"}, {"kinds": ["agent"]}, {"max_risk": "write"}],
)
def test_each_limit_excludes_a_route(limit):
    table = Router.load(TABLE)
    assert table.route("wipe it").outcome == "confirm"
    decision = table.route("wipe it", **limit)
    assert decision.outcome == "no_match"
    assert "wipe" not in str(decision.to_dict())


@pytest.mark.parametrize(
    "text", ["I want my money back", "把钱退给我", "refund my parcel, refund 退款"]
)
def test_a_request_for_an_excluded_route_is_not_forced_on_a_neighbour(text):
    assert router().route(text, allow=["track", "invoice"]).route is None


def test_an_empty_limit_offers_nothing():
    decision = Router.load(TABLE).route("find it", allow=[])
    assert (decision.outcome, decision.route, decision.candidates) == ("no_match", None, ())


@pytest.mark.parametrize(
    "limit", [{"allow": "fnid"}, {"groups": "order"}, {"kinds": "tools"}, {"max_risk": "safe"}]
)
def test_a_misspelt_limit_is_an_error(limit):
    with pytest.raises(RequestError, match="unknown"):
        Router.load(TABLE).route("find it", **limit)


def test_fallbacks_stay_within_the_limits():
    table = Router.load(TABLE)
    assert table.route("find it").fallbacks == ("edit", "human")
    assert table.route("find it", max_risk="read").fallbacks == ("human",)


def test_the_default_route_is_named_but_not_chosen():
    table = Router.load(TABLE)
    decision = table.route("zzqx")
    assert (decision.outcome, decision.route, decision.chosen) == ("no_match", "human", None)
    assert table.route("zzqx", groups="orders").route is None


def test_a_route_named_by_its_id_stays_among_the_candidates():
    routes = [{"id": name, "keywords": ["order"]} for name in ("x1", "x2", "x3")]
    table = {"settings": {"encoder": "none", "top_k": 2}}
    tied = Router.load(table | {"routes": [*routes, {"id": "wipe_all", "description": "Erase."}]})
    candidates = tied.route("order wipe_all").candidates
    assert [candidate.route for candidate in candidates[1:]] == ["wipe_all"]


def test_a_past_action_selects_only_the_route_that_is_for_its_aftermath():
    delete = {"id": "delete", "keywords": ["delete"], "examples": ["delete this file"]}
    restore = {"id": "restore", "examples": ["I accidentally deleted a file", "undelete my notes"]}
    text = "I accidentally deleted my file"
    for routes, expected in (([delete], None), ([delete, restore], "restore")):
        files = Router.load({"routes": [route | {"risk": "write"} for route in routes]})
        assert files.route(text).route == expected


def test_a_mention_still_reaches_a_read_route():
    assert router("routes.yaml").route("how long does the parcel take").route == "track_parcel"


@pytest.mark.parametrize(
    "text", ["the tracking says delivered but it's broken, refund me", "包裹破了，给我退款"]
)
def test_a_tie_is_settled_by_what_is_asked_for(text):
    decision = router("routes.yaml").route(text)
    assert (decision.route, decision.also) == ("refund", ())
