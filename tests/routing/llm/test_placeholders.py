import json

import pytest

from routekit import Router
from routekit.matching.encoder.remote import RemoteEncoder
from tests.llm_server import llm_server  # noqa: F401

PARAMETERS = {
    "required": ["login", "digits"],
    "properties": {"login": {"type": "string"}, "digits": {"type": "integer"}},
}
TABLE = {
    "settings": {"encoder": "none"},
    "routes": [
        {"id": "sign_in", "keywords": ["sign in"], "risk": "read", "parameters": PARAMETERS},
        {"id": "fetch", "keywords": ["fetch"], "risk": "read"},
    ],
}
CALL = {"route": "sign_in", "arguments": {"login": "[secret-1]", "digits": "[secret-2]"}}


def sent(server):
    return json.dumps([call.body for call in server.calls], ensure_ascii=False)


@pytest.mark.parametrize("typed", ["Zebra<77\\x", "Ｚｅｂｒａ<77\\x"])
def test_the_model_gets_placeholders_and_the_arguments_get_the_values(llm_server, typed):  # noqa: F811
    llm_server.script(CALL)
    decision = Router.load(TABLE).route(f"sign in, password: {typed} and my pin is 4821")
    assert decision.arguments == {"login": "Zebra<77\\x", "digits": 4821}
    assert "password: [secret-1] and my pin is [secret-2]" in sent(llm_server)
    assert not any(part in sent(llm_server) for part in ("Zebra", "4821"))


def test_a_repair_and_the_history_show_no_secret(llm_server):  # noqa: F811
    swapped = {"route": "sign_in", "arguments": {"digits": "[secret-1]"}}
    llm_server.script(swapped, CALL | {"arguments": {"login": "[secret-9]"}}, CALL)
    history = [{"text": "my pin is 4821", "route": None}]
    decision = Router.load(TABLE).route("sign in, password: Zebra77x", history)
    assert decision.arguments == {"login": "Zebra77x", "digits": 4821}
    assert len(llm_server.calls) == 3
    assert not any(part in sent(llm_server) for part in ("Zebra", "4821"))


def test_a_run_hides_what_was_asked_and_what_was_fetched(llm_server):  # noqa: F811
    router, calls = Router.load(TABLE), []
    router.handler("fetch")(lambda: {"token": "Zebra77x"})
    router.handler("sign_in")(lambda **given: calls.append(given) or "in")
    using = CALL | {"arguments": {"login": "[secret-2]", "digits": "[secret-1]"}}
    llm_server.script({"route": "fetch"}, using, {"answer": "done"})
    assert router.run("fetch a token and sign in, my pin is 4821").status == "done"
    assert calls == [{"login": "Zebra77x", "digits": 4821}]
    assert not any(part in sent(llm_server) for part in ("Zebra", "4821"))


def test_a_remote_encoder_gets_no_secret(llm_server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("ROUTEKIT_ENCODER_API_BASE", llm_server.url)
    RemoteEncoder("openai/scripted").encode(["my password is zebra77x"])
    assert [call.body["input"] for call in llm_server.embedding_calls] == [
        ["my password is [masked]"]
    ]
