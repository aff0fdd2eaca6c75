"""The MCP project's own git and time servers, imported and called as a user would."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server.mcp.clients import User, call, connect, text_of

SEARCH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
GIT, TIME = (shutil.which(f"mcp-server-{name}", path=SEARCH) for name in ("git", "time"))

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(not (GIT and TIME), reason="needs mcp-server-git and mcp-server-time"),
]


async def test_an_agent_finds_and_calls_their_tools(tmp_path, routekit):
    repository = tmp_path / "repository"
    repository.mkdir()

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=repository, text=True)

    git("init", "-q")
    git("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-mfirst")
    (repository / "plan.txt").write_text("tea\n")
    servers = {
        "git": {"command": GIT, "args": ["--repository", str(repository)]},
        "time": {"command": TIME, "args": ["--local-timezone", "UTC"]},
    }
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": servers}))
    imported = routekit("import", "mcp.json", "-o", "routes/tools.yaml", "--trusted")
    assert imported.returncode == 0, imported.stderr

    user, where = User(), {"repo_path": str(repository)}
    async with connect(tmp_path, elicitation_callback=user) as client:

        async def find(text, tool):
            found = await client.call_tool("find_tools", {"text": text, "k": 3})
            names = [each["name"] for each in found.structured_content["tools"]]
            (name,) = (name for name in names if name.endswith(tool))
            return name

        assert len((await client.list_tools()).tools) == 3
        convert = await find("把东京时间下午三点换算成上海时间", "convert_time")
        zones = {"source_timezone": "Asia/Tokyo", "target_timezone": "Asia/Shanghai"}
        assert "T14:00:00+08:00" in text_of(await call(client, convert, time="15:00", **zones))
        refused = await call(client, convert, time="teatime", **zones)
        assert refused.is_error
        assert "time format" in text_of(refused)

        status = await find("what is the status of my working tree", "git_status")
        assert "plan.txt" in text_of(await call(client, status, **where))
        assert user.shown == []

        add = await find("add plan.txt to the staging area", "git_add")
        assert not (await call(client, add, files=["plan.txt"], **where)).is_error
        assert 'files=["plan.txt"]) on the MCP server git' in user.shown[0].replace(
            f', repo_path="{repository}"', ""
        )
        assert git("status", "--short") == "A  plan.txt\n"

        user.answer = user.answer.model_copy(update={"action": "cancel"})
        commit = await find("commit my changes", "git_commit")
        waiting = (await call(client, commit, message="Plan tea", **where)).structured_content
        assert "Plan tea" not in git("log")
        assert routekit("approve", waiting["approval"]["id"]).returncode == 0
        fetched = await client.call_tool("get_result", {"run_id": waiting["run_id"]})
        assert git("rev-parse", "HEAD").strip() in text_of(fetched)
