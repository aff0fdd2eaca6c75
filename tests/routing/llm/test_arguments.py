import pytest
from jsonschema import Draft202012Validator

from routekit import Router
from tests.llm_server import Slow, Status, llm_server  # noqa: F401

REFUND = {
    "id": "refund",
    "risk": "dangerous",
    "keywords": ["refund"],
    "examples": ["give me my money back"],
    "extract": {"order": r"A\d{4}"},
    "parameters": {
        "type": "object",
        "required": ["order", "amount"],
        "properties": {
            "order": {"type": "string"},
            "amount": {"$ref": "#/$defs/money"},
            "currency": {"type": "string", "default": "EUR"},
        },
        "$defs": {"money": {"type": "number", "minimum": 0}},
    },
}
SIGN_IN = {
    "id": "sign_in",
    "examples": ["let me in"],
    "parameters": {"properties": {"phrase": {"type": "string", "writeOnly": True}}},
}
BY_RULE, BY_LLM = "refund A1001, the usual sum", "my money for A1001 please"


def route(text, **settings):
    settings = {"encoder": "none", "confidence": 1, **settings}
    return Router.load({"settings": settings, "routes": [REFUND, SIGN_IN]}).route(text)


def gives(**arguments):
    return {"route": "refund", "arguments": arguments, "reason": "asked for"}


@pytest.fixture(autouse=True)
def server(request):
    return request.getfixturevalue("llm_server")


@pytest.mark.parametrize(("text", "stage"), [(BY_RULE, "rule"), (BY_LLM, "llm")])
def test_one_call_adds_to_what_was_extracted(text, stage, server):
    server.script(gives(order="A9999", amount=12, currency="USD"))
    decision = route(text)
    assert decision.arguments == {"order": "A1001", "amount": 12, "currency": "USD"}
    assert (decision.stage, decision.missing, len(server.calls)) == (stage, (), 1)


@pytest.mark.parametrize(("text", "wrong"), [(BY_RULE, {"amount": -1}), (BY_LLM, {"admin": 1})])
def test_the_schema_sent_lets_the_model_leave_values_out(text, wrong, server):
    server.script(gives())
    route(text)
    validator = Draft202012Validator(server.calls[0].schema)
    assert validator.is_valid(gives())
    assert validator.is_valid(gives(amount=12))
    assert not validator.is_valid(gives(**wrong))


@pytest.mark.parametrize("text", [BY_RULE, BY_LLM])
def test_each_repair_is_validated_again(text, server):
    server.script(gives(amount="all"), gives(amount=12, admin=True), gives(amount=12))
    decision = route(text)
    assert decision.arguments == {"order": "A1001", "amount": 12, "currency": "EUR"}
    assert "'all' is not of type 'number'" in server.calls[1].prompt
    assert "not a declared argument" in server.calls[2].prompt
    assert (decision.llm.calls, decision.llm.repairs) == (3, 2)


@pytest.mark.parametrize("text", [BY_RULE, BY_LLM])
@pytest.mark.parametrize("amount", ["all", True, -1, float("nan"), float("inf")])
def test_after_two_repairs_only_valid_values_remain(text, amount, server):
    server.script(gives(amount=amount, currency="USD", admin=True))
    decision = route(text)
    assert decision.arguments == {"order": "A1001", "currency": "USD"}
    assert (decision.missing, len(server.calls)) == (("amount",), 3)


@pytest.mark.parametrize("filler", [None, "", " ", "unknown", "N/A", "<order>", "order", "未知"])
def test_a_filler_is_not_a_value(filler, server):
    server.script(gives(order=filler, amount=12))
    assert route("refund the usual sum").missing == ("order",)
    assert len(server.calls) == 1


def test_unless_the_user_said_it(server):
    server.script(gives(order="N/A", amount=12))
    assert route("refund the usual sum for n/a").arguments["order"] == "N/A"


def test_the_route_stands_when_the_model_is_down(server):
    server.script(Status(503))
    decision = route(BY_RULE)
    assert (decision.outcome, decision.missing) == ("confirm", ("amount",))
    assert decision.degraded == ("llm",)


def test_the_choice_and_its_arguments_share_one_deadline(server):
    server.script(Slow(0.4, gives(amount="all")), Slow(0.4, gives(amount=12)))
    decision = route(BY_LLM, llm={"timeout": 0.7})
    assert (decision.route, decision.missing) == ("refund", ("amount",))
    assert decision.degraded == ("llm",)


def stored(home):
    return b"".join(file.read_bytes() for file in home.glob("store/llm_cache.db*"))


def test_arguments_are_cached_but_the_request_is_not(server, home):
    server.script(gives(amount=12, currency="USD"))
    expected = {"order": "A1001", "amount": 12, "currency": "USD"}
    assert [route(BY_LLM).arguments for _ in range(2)] == [expected] * 2
    assert len(server.calls) == 1
    assert b"USD" in stored(home)
    assert b"my money" not in stored(home)


@pytest.mark.parametrize("name", ["sign_in", "refund", None])
def test_a_secret_is_not_cached(name, server, home):
    arguments = {} if name == "refund" else {"phrase": "sesame"}
    server.script({"route": name, "arguments": arguments, "reason": "said sesame"})
    text = "let me in with sesame"
    kept = [route(text).arguments.get("phrase") for _ in range(2)]
    assert kept == ["sesame" if name == "sign_in" else None] * 2
    assert b"sesame" not in stored(home)


def test_nor_is_a_credential_that_no_schema_marks(server, home):
    server.script(gives(amount=12, currency="hunter2hunter2"))
    assert route(BY_LLM + ", password: hunter2hunter2").route == "refund"
    assert b"hunter2" not in stored(home)


def test_nor_are_values_when_traces_keep_no_text(server, home):
    server.script(gives(amount=12, currency="USD"))
    assert route(BY_LLM, traces={"text": False}).arguments["currency"] == "USD"
    assert b"USD" not in stored(home)


@pytest.mark.parametrize(
    ("reply", "calls"), [({"route": "refund"}, 1), (gives(amount=12) | {"route": "sign_in"}, 3)]
)
def test_no_arguments_need_no_repair_and_another_routes_are_not_taken(reply, calls, server):
    server.script(reply)
    assert (route(BY_RULE).missing, len(server.calls)) == (("amount",), calls)


def test_a_value_that_the_text_rules_out_is_not_taken_from_the_model(server):
    server.script(gives(order="A1001", amount=12))
    decision = route("refund every order except A1001")
    assert (decision.arguments["amount"], decision.missing) == (12, ("order",))
