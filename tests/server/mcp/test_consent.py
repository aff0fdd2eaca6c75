import pytest
from mcp.types import ElicitResult, ErrorData

from routekit import Router
from tests.server.mcp.clients import YES, User, call, connect, text_of

pytestmark = pytest.mark.anyio


def accepted(**content):
    return ElicitResult(action="accept", content=content)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_only_an_explicit_yes_approves(project, notes, mode):
    user, router = User(), Router.load(project / "routes")
    async with connect(project, mode=mode, elicitation_callback=user) as client:
        for user.answer in (ElicitResult(action="decline"), accepted(approve=False)):
            assert "denied" in text_of(await call(client, "add_note", text="no"))
        unanswered = [accepted(), accepted(approve="true"), accepted(approve=1)]
        unanswered.append(ElicitResult(action="cancel", content={"approve": True}))
        if mode == "legacy":
            unanswered.append(ErrorData(code=-32603, message="no window"))
        for user.answer in unanswered:
            result = await call(client, "add_note", text="no")
            assert result.structured_content["status"] == "needs_approval"
        assert notes() == []

        user.answer, user.shown = YES, []
        assert (await call(client, "add_note", text=1)).is_error
        assert not (await call(client, "天气 / weather", city="Oslo")).is_error
        text = "好" * 2000 + "\u202e\u200b\u2028end"
        assert (await call(client, "add_note", text=text)).structured_content == {"added": text}
        (shown,) = user.shown
        assert shown.splitlines()[1:3] == [
            "Route: add_note (write)",
            'Arguments: {"text": "' + "好" * 2000 + '\\u202e\\u200b\\u2028end"}',
        ]
        assert shown.splitlines()[3].startswith("Will run: handlers:add(")

        (project / "notes.txt").unlink()
        assert not (await call(client, "add_both")).is_error
        assert (sorted(notes()), len(user.shown)) == (["one", "two"], 3)

        def after_a_terminal():
            router.approve(router.list_runs(limit=1)[0].approval.id)
            return YES

        user.answer = after_a_terminal
        with router:
            assert (await call(client, "add_note", text="raced")).structured_content["added"]
        assert notes().count("raced") == 1


async def test_without_elicitation_only_the_command_approves(project, notes, routekit):
    async with connect(project) as client:
        first = await call(client, "add_note", text="milk")
        assert first.is_error
        run, approval = first.structured_content["run_id"], first.structured_content["approval"]
        assert f"routekit approve {approval['id']}" in text_of(first)

        same = {"name": "add_note", "arguments": {"text": "milk"}}
        for tool, arguments in [
            ("approve", {"id": approval["id"]}),
            ("call_tool", {"name": "approve", "arguments": {"id": approval["id"]}}),
            ("call_tool", {**same, "approve": True}),
            ("call_tool", {**same, "pre_approve": ["add_note"]}),
            ("call_tool", same),
            ("get_result", {"run_id": run, "approve": True}),
            ("get_result", {"run_id": approval["id"]}),
        ]:
            assert (await client.call_tool(tool, arguments)).is_error
        unasked = await client.call_tool(
            "call_tool", same, request_state=approval["id"], input_responses={approval["id"]: YES}
        )
        assert "answers no question" in text_of(unasked)
        assert notes() == []

        assert routekit("approve", approval["id"]).returncode == 0
        fetched = await client.call_tool("get_result", {"run_id": run})
        assert (fetched.is_error, fetched.structured_content) == (False, {"added": "milk"})

        second = (await call(client, "add_note", text="tea")).structured_content
        Router.load(project / "routes").deny(second["approval"]["id"])
        fetched = await client.call_tool("get_result", {"run_id": second["run_id"]})
        assert "denied" in text_of(fetched)
    assert notes() == ["milk"]
    audit = Router.load(project / "routes").get_run(run).audit
    assert [entry["event"] for entry in audit] == ["approval", "approval", "intent", "call"]


async def test_the_operator_may_pre_approve_a_write_and_distrust_the_client(project, notes):
    user, options = User(), ("--pre-approve", "add_note", "--no-elicit")
    async with connect(project, *options, elicitation_callback=user) as client:
        await call(client, "add_note", text="milk")
        result = await call(client, "risky_echo", reply={})
    assert result.structured_content["status"] == "needs_approval"
    assert (notes(), user.shown) == (["milk"], [])
