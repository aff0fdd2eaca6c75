import json
import subprocess
import sys

import anyio
import pytest

from routekit import Router
from routekit.store.traces.query import TraceFilter, find_trace
from tests.orchestration.support import eventually, is_gone
from tests.server.mcp.clients import User, call, connect, text_of

pytestmark = pytest.mark.anyio

IMAGE = {"type": "image", "data": "aGVsbG8=", "mimeType": "image/png"}


def words(text):
    return {"type": "text", "text": text}


def wire(result):
    fields = {"content", "structured_content", "is_error"}
    return result.model_dump(mode="json", by_alias=True, exclude_none=True, include=fields)


async def test_finding_and_calling(project):
    router = Router.load(project / "routes")
    async with connect(project) as client:
        *own, pinned = (await client.list_tools()).tools
        assert [tool.name for tool in own] == ["find_tools", "call_tool", "get_result"]
        assert pinned.annotations.read_only_hint
        assert text_of(await client.call_tool(pinned.name, {"city": "北京"})) == "Sunny in 北京"
        assert text_of(await call(client, "天气 / weather", city="Oslo")) == "Sunny in Oslo"
        assert text_of(await call(client, pinned.name, city="Rome")) == "Sunny in Rome"

        earlier = [{"text": "weather in Oslo", "route": "天气 / weather"}]
        for text, history in [("note this", []), ("zzz", []), ("", []), ("and Rome?", earlier)]:
            result = await client.call_tool("find_tools", {"text": text, "history": history})
            decision = result.structured_content["decision"]
            assert json.loads(text_of(result)) == result.structured_content
            assert decision | {"trace_id": None} == router.route(text, history).to_dict()

        assert not (await client.call_tool("find_tools", {"text": "note", "k": None})).is_error

        long = f"<context>{'hello there. ' * 1000}</context>note this"
        for given in ({"text": long}, {"messages": [{"role": "user", "content": long}]}):
            result = await client.call_tool("find_tools", given)
            assert result.structured_content["tools"][0]["name"] == "add_note"

        result = await client.call_tool("find_tools", {"text": "hello there, a note", "k": 2})
        note, greet, _ = result.structured_content["tools"]
        assert (note["name"], note["risk"]) == ("add_note", "write")
        assert note["inputSchema"]["required"] == ["text"]
        assert (greet["name"], greet["callable"]) == ("greet", False)

        for tool, arguments, fault in [
            ("find_tools", {}, "no `text` and no `messages`"),
            ("find_tools", {"text": "a", "k": 0}, "`k`"),
            ("find_tools", {"messages": [{"content": "a"}]}, "no `role`"),
            ("call_tool", {"name": "add_notes"}, "add_note`"),
            ("call_tool", {"name": "greet"}, "no handler"),
            ("call_tool", {"name": "add_note", "arguments": {"text": 1}}, "not of type 'string'"),
            ("get_result", {"run_id": "nothing"}, "there is no run"),
            ("add_note", {"text": "not pinned"}, "unknown tool"),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            assert fault in text_of(result)
    assert find_trace(decision["trace_id"], TraceFilter()).text == "and Rome?"


async def test_limits_hide_and_refuse_routes(project, notes):
    stranger = Router.load(project / "routes").call("add_note", {"text": "x"})
    user = User()
    async with connect(project, "--allow", "greet", elicitation_callback=user) as client:
        assert len((await client.list_tools()).tools) == 3
        found = await client.call_tool("find_tools", {"text": "note the weather", "k": 50})
        assert [tool["name"] for tool in found.structured_content["tools"]] == ["greet"]
        assert "add_note" not in text_of(found)
        assert "unknown route" in text_of(await call(client, "add_note", text="x"))
        assert "add_note" not in text_of(await call(client, "add_not", text="x"))
        assert "no run" in text_of(await client.call_tool("get_result", {"run_id": stranger.id}))
    assert (notes(), user.shown) == ([], [])


async def test_upstream_results_pass_through_whole(project, routekit):
    replies = [
        {"content": [words('{ "price": 1.10 }\n')], "isError": False},
        {"content": [words("a"), IMAGE], "structuredContent": {"result": 1}, "isError": False},
        {"content": [], "isError": False},
        {"content": [words("e" * 3000), IMAGE], "structuredContent": {"n": 7}, "isError": True},
    ]
    async with connect(project) as client:
        for reply in replies:
            assert wire(await call(client, "echo", reply=reply)) == reply
        large = await call(client, "echo", reply={"content": [words("x" * 9000)]})
        assert large.is_error
        assert "larger than the limit" in text_of(large)

        waiting = (await call(client, "risky_echo", reply=replies[1])).structured_content
        assert routekit("approve", waiting["approval"]["id"]).returncode == 0
        fetched = await client.call_tool("get_result", {"run_id": waiting["run_id"]})
        assert wire(fetched) == replies[1]


async def test_a_cancelled_request_starts_no_further_call(project, notes):
    async with connect(project, "--pre-approve", "add_note") as client:
        async with anyio.create_task_group() as group:
            group.start_soon(call, client, "add_later")
            assert await anyio.to_thread.run_sync(eventually, (project / "waiting").exists)
            group.cancel_scope.cancel()
        await client.call_tool("find_tools", {"text": ""})  # By now the server has heard.
        (project / "waiting").unlink()
    (run,) = Router.load(project / "routes").list_runs()
    assert (run.status, notes()) == ("gave_up", [])
    assert "cancelled" in run.reason


@pytest.mark.parametrize("leaving", ["end of input", "signal during a call"])
def test_only_protocol_is_printed_and_upstream_is_closed(project, leaving):
    (project / "careless").touch()
    command = [sys.executable, "-m", "routekit", "mcp"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=project, encoding="utf-8", **pipes) as server:

        def send(method, params, **more):
            message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
            print(json.dumps(message), file=server.stdin, flush=True)

        def ask(method, **params):
            send(method, params, id=1)
            return json.loads(server.stdout.readline())["result"]

        who = {"name": "test", "version": "1"}
        ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=who)
        send("notifications/initialized", {})
        weather = {"name": "天气 / weather", "arguments": {"city": "Oslo"}}
        assert not ask("tools/call", name="call_tool", arguments=weather)["isError"]
        reply = ask("tools/call", name="call_tool", arguments={"name": "pid"})
        if leaving == "end of input":
            server.stdin.close()
        else:
            send("tools/call", {"name": "call_tool", "arguments": {"name": "hang"}}, id=2)
            assert eventually((project / "hanging").exists)
            server.terminate()
        assert server.wait(30) == (0 if leaving == "end of input" else 143)
        assert all(json.loads(line)["jsonrpc"] for line in server.stdout)
        assert "Traceback" not in server.stderr.read()
    assert is_gone(int(reply["content"][0]["text"]))


@pytest.mark.parametrize(
    "arguments", [("-t", "nowhere"), ("--allow", "absent"), ("--pre-approve", "risky_echo")]
)
def test_a_bad_start_says_why_on_stderr(project, routekit, arguments):
    result = routekit("mcp", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert arguments[1] in result.stderr
