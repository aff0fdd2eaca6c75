import pytest

from routekit import Router
from routekit.core.request import EVERY_ROUTE
from routekit.matching.encoder.local import LocalEncoder
from routekit.orchestration.record.storage import RunNotFoundError
from routekit.routing.recording import NO_ORIGIN
from routekit.server.mcp.toolbox import Toolbox

ROUTES = [
    {"id": "tides", "description": "Tide times for a harbour."},
    {"id": "inbox", "description": "Read the inbox."},
    {"id": "translate", "description": "Translate a text."},
]


@pytest.mark.parametrize("text", ["when is high water?", "check the tides, and then read my mail"])
def test_finding_tools_encodes_no_text_twice(text, monkeypatch):
    router, heard, hear = Router.load({"routes": ROUTES}), [], LocalEncoder.hear
    decision, tools = router.route(text), router.select_tools(text, 2)
    monkeypatch.setattr(
        LocalEncoder, "hear", lambda one, texts: heard.extend(texts) or hear(one, texts)
    )
    found = Toolbox(router, EVERY_ROUTE, NO_ORIGIN).use("find_tools", {"text": text, "k": 2})
    assert text in heard
    assert len(heard) == len(set(heard))
    assert found.structured_content["decision"] == decision.to_dict()
    names = [tool["name"] for tool in found.structured_content["tools"]]
    assert names == [tool["function"]["name"] for tool in tools]


def test_one_user_cannot_fetch_anothers_result():
    route = {"id": "tides", "keywords": ["tides"], "risk": "read"}
    router = Router.load({"routes": [route]}, mode="rules")
    router.handler("tides")(lambda: "at noon")
    ann, bob = (Toolbox(router, EVERY_ROUTE, NO_ORIGIN, user=user) for user in ("ann", "bob"))
    asked = {"run_id": ann.use("call_tool", {"name": "tides"}).id}
    assert ann.use("get_result", asked).content[0].text == "at noon"
    with pytest.raises(RunNotFoundError):
        bob.use("get_result", asked)
