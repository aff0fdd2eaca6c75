import json
from copy import deepcopy

import anyio
import pytest
from mcp.types import ElicitResult

from tests.server.mcp.clients import User, call, connect, text_of
from tests.server.mcp.conftest import TABLE, upstream

pytestmark = pytest.mark.anyio

FOR_SESSION = ElicitResult(action="accept", content={"approve": True, "for_session": True})


@pytest.fixture
def write(project):
    """Writes the table again, with more routes, settings, or other fields for `add_note`."""

    def write(*routes, settings=(), **note):
        table = deepcopy(TABLE)
        table["settings"].update(settings)
        table["routes"][1].update(note)
        table["routes"] += [upstream("pid", "write", id="write_pid"), *routes]
        (project / "routes/table.yaml").write_text(json.dumps(table))

    write()
    return write


async def edited(client, write, name, **note):
    """Edits the table, and waits until the gateway has the route that marks this version."""
    write({"id": name, "keywords": [name]}, **note)
    with anyio.fail_after(90):
        while f'"name":"{name}"' not in text_of(
            await client.call_tool("find_tools", {"text": name})
        ):
            await anyio.sleep(0.2)


async def waiting(client, name, **arguments):
    return (await call(client, name, **arguments)).structured_content["approval"]["id"]


async def test_the_gateway_makes_a_call_that_a_terminal_approves(project, write, routekit):
    write(settings={"traces": {"text": False}})
    async with connect(project) as client:
        held = text_of(await call(client, "pid"))
        first, second = await waiting(client, "write_pid"), await waiting(client, "write_pid")
        assert routekit("approve", first).stdout.strip() == held
        fetched = await client.call_tool("get_result", {"run_id": first.partition("-")[0]})
        assert text_of(fetched) == held
        again = routekit("approve", first)
        assert (again.returncode, "already been used" in again.stderr) == (2, True)
    assert "still open" in routekit("approve", second, "--for-session").stderr
    alone = routekit("approve", second)
    assert (alone.returncode, int(alone.stdout) != int(held)) == (0, True)


async def test_a_terminal_allows_a_write_for_its_session_alone(project, notes, routekit):
    async with connect(project) as client, connect(project) as other:
        approval = await waiting(client, "add_note", text="one")
        assert routekit("approve", approval, "--for-session").returncode == 0
        await call(client, "add_note", text="two")
        assert await waiting(other, "add_note", text="three")
        refused = routekit("approve", await waiting(client, "risky_echo"), "--for-session")
        assert (refused.returncode, "dangerous" in refused.stderr) == (2, True)
    assert notes() == ["one", "two"]


async def test_the_form_allows_a_write_until_it_is_edited(project, write, notes):
    user = User(FOR_SESSION)
    async with connect(project, elicitation_callback=user) as client:
        for _ in range(2):
            await call(client, "add_note", text="a")
            await call(client, "risky_echo", reply={"content": []})
        assert len(user.shown) == 3
        await edited(client, write, "second")
        await call(client, "add_note", text="b")
        assert len(user.shown) == 3
        await edited(client, write, "third", timeout=99)
        await call(client, "add_note", text="c")
        assert (len(user.shown), notes()) == (4, ["a", "a", "b", "c"])


async def test_an_edit_keeps_connections_and_can_end_a_pre_approval(project, write):
    async with connect(project, "--pre-approve", "add_note") as client:
        held = text_of(await call(client, "pid"))
        await edited(client, write, "second", risk="dangerous")
        assert text_of(await call(client, "pid")) == held
        assert await waiting(client, "add_note", text="x")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_client_learns_of_the_servers_and_of_new_ones(project, write, mode):
    told = anyio.Event()

    async def on_message(message):
        if getattr(message, "method", "") == "notifications/tools/list_changed":
            told.set()

    async with connect(project, mode=mode, message_handler=on_message) as client:
        assert (await client.list_tools()).tools[0].description.endswith("tools for: up.")
        skill = {"id": "pdf", "keywords": ["pdf"], "group": "docs", "path": "pdf/SKILL.md"}
        with anyio.fail_after(90):
            if mode == "legacy":
                write(skill)
                await told.wait()
            else:
                async with client.listen(tools_list_changed=True) as events:
                    write(skill)
                    await anext(events)
        assert (await client.list_tools()).tools[0].description.endswith("for: docs, up.")
        found = await client.call_tool("find_tools", {"text": "pdf"})
        assert found.structured_content["tools"][0]["path"] == str(project / "pdf/SKILL.md")


async def test_a_server_outside_the_limits_is_not_named(project):
    async with connect(project, "--allow", "greet") as client:
        assert "tools for:" not in (await client.list_tools()).tools[0].description
