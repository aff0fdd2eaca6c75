import asyncio

import pytest

from routekit import Router
from routekit.matching.encoder.local import LocalEncoder

SERVERS = {
    "forge": {"create_issue": "Create an issue.", "close_issue": "Close an issue."},
    "tracker": {"create_issue": "Create an issue.", "close_issue": "Close an issue."},
    "sky": {"forecast": "The weather forecast for a city.", "tides": "Tide times for a harbour."},
    "post": {"send_email": "Send an email to someone.", "read_inbox": "Read the inbox."},
    "diary": {"add_event": "Add an event to the calendar.", "translate": "Translate a text."},
}
ROUTES = [
    {
        "id": f"{server}_{name}" if "issue" in name else name,
        "kind": "tool",
        "group": server,
        "description": description,
        "imported": {"from": server, "name": name},
    }
    for server, tools in SERVERS.items()
    for name, description in tools.items()
]
PROSE = "Please read the inbox and send an email to someone about the weather forecast.\n"


@pytest.fixture(params=["none", "multilingual"])
def router(request):
    return Router.load({"settings": {"encoder": request.param}, "routes": ROUTES})


def names(router, *arguments, **options):
    return [tool["function"]["name"] for tool in router.select_tools(*arguments, **options)]


def user(content):
    return {"role": "user", "content": content}


def call(name):
    return {"role": "assistant", "tool_calls": [{"function": {"name": name, "arguments": "{}"}}]}


@pytest.mark.parametrize("server", ["forge", "tracker"])
def test_a_named_service_comes_before_its_twin_even_if_that_is_in_use(router, server):
    text, tool = f"create an issue on {server.title()}", f"{server}_create_issue"
    assert names(router, text, 1) == [tool]
    for used in ("forge_close_issue", "tracker_close_issue"):
        assert set(names(router, [user("close it"), call(used), user(text)], 1)) == {tool, used}


@pytest.mark.parametrize("server", ["forge", "tracker"])
@pytest.mark.parametrize(
    "spelling", ["{}_create_issue", "{}__create_issue", "mcp__{}__create_issue"]
)
def test_a_follow_up_stays_with_the_service_in_use(router, server, spelling):
    messages = [user("file a bug"), call(spelling.format(server)), user("now close the issue")]
    assert names(router, messages, 1) == [f"{server}_close_issue", f"{server}_create_issue"]


def test_a_follow_up_uses_the_text_before_it_and_a_new_subject_does_not(router):
    before = "what is the weather forecast for Oslo"
    assert names(router, "and Bergen?", 1, history=[before]) == ["forecast"]
    assert names(router, [user(before), user("and Bergen?")], 1) == ["forecast"]
    assert names(router, [user(before), user("send an email to Ana")], 1) == ["send_email"]


@pytest.mark.parametrize("lines", [4, 400, 4000])
@pytest.mark.parametrize(
    "layout", ["{request}\n\n{prose}", "<context>{prose}</context>{request}<notes>{prose}</notes>"]
)
def test_what_surrounds_a_request_does_not_drown_it(router, layout, lines):
    text = layout.format(request="Add this event to my calendar", prose=PROSE * lines)
    messages = [{"role": "system", "content": PROSE * lines}, user(text)]
    assert "add_event" in names(router, messages, 2)
    assert names(router, text, 2) != names(router, PROSE, 2)


def test_the_list_holds_still_while_the_model_works(router):
    messages = [user("check the tide times, and then send an email to Ana")]
    first = names(router, messages, 2)
    assert first == ["send_email", "tides"]
    messages += [call("tides"), {"role": "tool", "content": PROSE}, call("made_up")]
    assert names(router, messages, 2) == first
    messages += [user("translate this text")]
    assert names(router, messages, 1) == ["tides", "translate"]
    assert names(router, messages, 1, groups="diary") == ["translate"]
    assert asyncio.run(router.aselect_tools(messages, 1)) == router.select_tools(messages, 1)


def test_the_encoder_runs_once(monkeypatch):
    router, passes, hear = Router.load({"routes": ROUTES}), [], LocalEncoder.hear
    router.select_tools("hello")
    monkeypatch.setattr(LocalEncoder, "hear", lambda *given: passes.append(1) or hear(*given))
    last = "don't close the issue; check the tides, and then send an email"
    router.select_tools([user("file a bug"), call("forge_create_issue"), user(last)])
    router.select_tools("and Bergen?", history=[{"text": "weather in Oslo", "route": "forecast"}])
    assert passes == [1, 1]
