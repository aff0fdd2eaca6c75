"""The recipes of docs/python.md, as they are written there."""

import json
import re

import pytest

from routekit import Router
from tests.conftest import ROOT
from tests.llm_server import KEY, MODEL, Body, LLMServer


@pytest.fixture
def router():
    with Router.load(ROOT / "routes") as router:
        yield router


def recipe(heading, **names):
    page = (ROOT / "docs/python.md").read_text("utf-8")
    exec(re.search(rf"## {heading}\n.*?```python\n(.*?)```", page, re.DOTALL)[1], names)
    return names


def calling(*calls):
    listed = [
        {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": arguments}}
        for n, (name, arguments) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": None, "tool_calls": listed}
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls"}
    return Body({"id": "a", "object": "chat.completion", "created": 0, "choices": [choice]})


@pytest.mark.parametrize("agreed", [True, False])
def test_the_litellm_loop(router, agreed):
    assist, shown, order = recipe("A litellm loop")["assist"], [], '{"order_id": "A1002"}'
    mistakes = [("made_up", "{}"), ("refund_order", "{"), ("refund_order", "7")]
    with LLMServer() as server:
        server.script(
            calling(*mistakes, ("recall_fact", '{"text": "not offered"}')),
            calling(("refund_order", order)),
            "Finished.",
        )
        model = {"model": MODEL, "api_base": server.url, "api_key": KEY}
        answer = assist(router, "refund A1002", lambda p: shown.append(p) or agreed, **model)
    assert answer == "Finished."
    assert server.calls[0].body["tools"] == router.select_tools("refund A1002", 5)
    messages = server.calls[-1].body["messages"]
    *refused, refund = (json.loads(m["content"]) for m in messages if m["role"] == "tool")
    assert [list(result) for result in refused] == [["error"]] * 4
    assert ["A1002" in preview for preview in shown] == [True]
    assert ("error" not in refund) == agreed
    assert router.call("refund_status", json.loads(order)).answer["refunded"] == agreed


def test_the_langgraph_edge(router):
    graph = recipe("A LangGraph conditional edge", router=router)["graph"]

    def reply(text):
        return graph.invoke({"text": text})["reply"]

    assert (
        reply("order status of A1001") == router.call("order_status", {"order_id": "A1001"}).answer
    )
    assert reply("A1002申请退款") == "Shall I refund_order?"
    assert reply("order status") == reply("讲个笑话") == "Could you say more?"


CHORES = "wash dry fold iron sweep mop dust cook bake shop weed mow paint".split()


def test_filtering_for_litellm():
    tools = [
        {"type": "function", "function": {"name": name, "description": f"{name} something"}}
        for name in CHORES
    ]
    messages = [{"role": "user", "content": "paint the fence"}]
    with LLMServer() as server:
        server.script("Done.")
        model = {"model": MODEL, "api_base": server.url, "api_key": KEY}
        recipe("Filtering your own tools")["complete"](messages, tools, **model)
    sent = server.calls[0].body["tools"]
    assert (len(sent), sent[-1]) == (10, tools[-1])


def test_the_langchain_middleware():
    from langchain.agents import create_agent
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.tools import StructuredTool

    offered = []

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **_):
            offered.append([tool.name for tool in tools])
            return self

    def chore(what: str):
        return f"did the {what}"

    tools = [StructuredTool.from_function(chore, name=n, description=f"{n} it") for n in CHORES]
    call = AIMessage("", tool_calls=[{"name": "paint", "args": {"what": "fence"}, "id": "1"}])
    middleware = [recipe("LangChain middleware")["fewer_tools"]]
    agent = create_agent(Model(messages=iter([call, "Done."])), tools, middleware=middleware)
    result = agent.invoke({"messages": [{"role": "user", "content": "paint the fence"}]})
    assert [message.content for message in result["messages"][-2:]] == ["did the fence", "Done."]
    assert (len(offered[0]), offered[0][-1], offered[1]) == (10, "paint", offered[0])
