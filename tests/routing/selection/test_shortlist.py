import pytest

from routekit import RoutekitError, Router
from routekit.evaluation.negation import negations
from routekit.language.reading import read
from tests.conftest import ROOT
from tests.llm_server import llm_server  # noqa: F401


@pytest.fixture(scope="module")
def shops():
    return {}


@pytest.fixture
def shop(shops):
    """Loaded once, but inside a test's own home."""
    return shops.get("router") or shops.setdefault("router", Router.load(ROOT / "routes"))


def selected(router, *arguments, **options):
    tools = router.select_tools(*arguments, **options)
    return [router.route_of_tool(tool["function"]["name"]) for tool in tools]


def small_router(**extra):
    routes = [
        {"id": "weather", "keywords": ["weather"], "description": "The weather forecast."},
        {"id": "news", "description": "Read the headlines."},
        {"id": "help", "description": "Reach a person.", "pinned": True},
        {"id": "wipe", "keywords": ["wipe"], "risk": "dangerous", "pinned": True},
    ]
    return Router.load({"settings": {"encoder": "none"}, "routes": routes}, **extra)


@pytest.mark.parametrize("k", [1, 3, 8, 20])
def test_there_are_k_even_when_a_rule_decides(shop, k):
    decision = shop.route("我要退款")
    assert decision.stage == "rule"
    routes = selected(shop, "我要退款", k)
    assert (routes[0], len(routes), len(set(routes))) == (decision.route, k, k)


def test_the_rest_are_real_candidates(shop):
    assert "refund_status" in selected(shop, "我要退款", 3)
    assert len(selected(shop, "hello")) == shop.table.settings.top_k
    assert len(selected(shop, "hello", 1000)) == len(shop.table.routes)


@pytest.mark.parametrize(
    ("text", "routes"),
    [
        ("查下物流，再开张发票", {"track_parcel", "issue_invoice"}),
        (
            "Where is my parcel? Also translate this into French, and then reset my password",
            {"track_parcel", "translate_text", "reset_password"},
        ),
    ],
)
def test_each_request_in_a_text_is_covered(shop, text, routes):
    assert set(selected(shop, text, len(routes))) == routes


def test_a_follow_up_keeps_its_route(shop):
    history = [{"text": "where is the parcel for A1001", "route": "track_parcel"}]
    assert selected(shop, "and A1002?", 1, history=history) == ["track_parcel"]


def test_limits_are_kept_and_k_is_still_filled(shop):
    risks = [shop.table.by_id[r].risk for r in selected(shop, "我要退款", 14, max_risk="read")]
    assert risks == ["read"] * 14
    assert set(selected(shop, "refund me", allow=["send_email"])) == {"send_email"}
    assert selected(shop, "refund me", allow=[]) == []
    assert {shop.table.by_id[r].kind for r in selected(shop, "hi", kinds="memory")} == {"memory"}


@pytest.mark.parametrize(
    ("text", "refused", "first"),
    [
        ("don't refund it, just tell me where the parcel is", "refund_order", "track_parcel"),
        ("不要退款，帮我查一下物流", "refund_order", "track_parcel"),
        ("do not wipe my profile from your system", "delete_account", None),
        ("delete my account. No, don't delete it", "delete_account", None),
        ("don't cancel the order, I want a refund", "cancel_order", "refund_order"),
    ],
)
def test_a_risky_route_that_is_negated_is_never_offered(shop, text, refused, first):
    routes = selected(shop, text, 1000)
    assert refused not in routes
    assert {route.id for route in shop.table.routes if not route.risky} <= set(routes)
    assert first in (None, routes[0])


def test_no_negated_example_offers_its_own_risky_route(shop):
    cases = [
        (route.id, text)
        for route in shop.table.routes
        for example in (route.examples if route.risky else ())
        for text in negations(example)
        if read(text).asserted() is None
    ]
    assert len(cases) > 50
    assert [case for case in cases if case[0] in selected(shop, case[1], 12)] == []


def test_pinned_routes_come_after_the_k():
    router = small_router()
    assert selected(router, "weather", 1) == ["weather", "help", "wipe"]
    assert selected(router, "weather", 1, max_risk="read") == ["weather", "help"]
    assert selected(router, "weather, and don't wipe anything", 1) == ["weather", "help"]
    assert selected(router, " ") == ["help", "wipe"]


def test_no_llm_is_asked(llm_server):  # noqa: F811
    router = small_router()
    assert router.llm_model
    assert len(selected(router, "something vague", 4)) == 4
    assert llm_server.calls == []


@pytest.mark.parametrize("k", [0, -1, 2.5, "3", True])
def test_a_bad_k_is_refused(k):
    with pytest.raises(RoutekitError, match="give a whole number"):
        small_router().select_tools("weather", k)


def test_a_route_that_is_asked_for_in_the_negative_is_offered():
    text = "I don't want these emails any more"
    routes = [
        {"id": "unsubscribe", "risk": "write", "examples": [text, "don't email me again"]},
        {"id": "send_email", "risk": "write", "examples": ["email this to Ana"]},
    ]
    assert selected(Router.load({"routes": routes}), text) == ["unsubscribe"]
