from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.orchestration.support import tool, write_table
from tests.server.mcp.clients import User, call, text_of
from tests.server.serving import bearer, serving

pytestmark = pytest.mark.anyio

TOKENS = """
tokens:
  - {name: ann, role: run, token: token-of-ann-0123456789}
  - {name: bob, role: run, max_risk: read, token: token-of-bob-0123456789}
  - {name: eve, role: run, token: token-of-eve-0123456789}
  - {name: kim, role: route, token: token-of-kim-0123456789}
  - {name: boss, role: approve, token: token-of-boss-0123456789}
"""


def token(name):
    return f"token-of-{name}-0123456789"


@asynccontextmanager
async def connect(server, name, headers=None, **options):
    headers = bearer(token(name)) | (headers or {})
    async with httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http:
        transport = streamable_http_client(f"{server.url}/mcp", http_client=http)
        async with Client(transport, **options) as client:
            yield client


async def test_each_token_has_its_own_view_and_none_approves_its_own_call(project, notes):
    (project / "tokens.yaml").write_text(TOKENS)
    user = User()
    with serving(project, "--allow-run", "--tokens", "tokens.yaml") as server:
        assert server.post("/mcp").status_code == 401
        for mode in ("auto", "legacy"):
            async with connect(server, "ann", mode=mode, elicitation_callback=user) as ann:
                assert text_of(await call(ann, "天气 / weather", city="Oslo")) == "Sunny in Oslo"
                waiting = (await call(ann, "add_note", text="milk")).structured_content
        assert (waiting["status"], notes(), user.shown) == ("needs_approval", [], [])
        approve = f"/v1/approvals/{waiting['approval']['id']}/approve"
        assert server.post(approve, token("boss")).status_code == 200

        fetch = ("get_result", {"run_id": waiting["run_id"]})
        async with connect(server, "ann") as ann, connect(server, "eve") as eve:
            assert (await ann.call_tool(*fetch)).structured_content == {"added": "milk"}
            assert "there is no run" in text_of(await eve.call_tool(*fetch))

        async with connect(server, "bob") as bob:
            assert "add_note" not in text_of(await bob.call_tool("find_tools", {"text": "note"}))
            assert "unknown route" in text_of(await call(bob, "add_note", text="tea"))

        async with connect(server, "kim") as kim:
            assert [tool.name for tool in (await kim.list_tools()).tools] == ["find_tools"]
            assert "unknown tool" in text_of(await call(kim, "天气 / weather", city="Oslo"))
            with server.reloading():
                (project / "routes/more.yaml").write_text("routes: [{id: tea, keywords: [tea]}]")
            found = await kim.call_tool("find_tools", {"text": "tea"})
            assert found.structured_content["decision"]["route"] == "tea"
        assert server.metric("routekit_decisions_total", token("boss")) == 2
    assert notes() == ["milk"]


async def test_callers_of_one_token_share_no_memory_unless_they_name_one_user(tmp_path):
    (tmp_path / "tokens.yaml").write_text(TOKENS)
    routes = (tool(action, {"memory": {"action": action}}) for action in ("remember", "recall"))
    options = ("-t", write_table(tmp_path, *routes), "--allow-run", "--tokens", "tokens.yaml")
    with serving(tmp_path, *options) as server:

        def answer(route, text, **caller):
            body = {"route": route, "arguments": {"text": text}} | caller
            return server.post("/v1/runs", token("ann"), **body).json()["answer"]

        answer("remember", "green tea", user="u1")
        answer("remember", "black tea", session="a")
        assert answer("recall", "tea", session="a") == ["black tea"]
        assert answer("recall", "tea", session="b") == []
        assert answer("recall", "tea") is None
        asked = {"name": "recall", "arguments": {"text": "tea"}}
        async with connect(server, "ann") as client:
            assert "name the `user`" in text_of(await client.call_tool("call_tool", asked))
        async with connect(server, "ann", {"Routekit-User": "u1"}) as client:
            assert text_of(await client.call_tool("call_tool", asked)) == '["green tea"]'
