import json
import sys
from pathlib import Path

import pytest

from routekit import Router
from routekit.orchestration.handlers.mcp.servers import ClientConfig

SERVER = str(Path(__file__).with_name("bare_server.py"))
PROGRAM = f'"command": {json.dumps(sys.executable)}, "args": [{json.dumps(SERVER)}'
VS_CODE = f"""{{
  // Servers, "quoted", for this workspace
  "inputs": [{{"id": "api-key", "type": "promptString", "description": "The wiki's key"}},],
  "servers": {{ /* one,
    only */ "wiki": {{
      {PROGRAM}, "${{workspaceFolder}}${{/}}docs", "http://a//b,]",],
      "envFile": "${{workspaceFolder}}/.env",
      "env": {{"ONE": "${{input:api-key}}"}},
    }},
  }},
}}"""


def server(*arguments, **more):
    return {"command": sys.executable, "args": [SERVER, *arguments], **more}


def started(project, route="about"):
    return json.loads(project.routes[route].description)


def test_vs_code(project, tmp_path, monkeypatch):
    Path("app/.vscode").mkdir(parents=True)
    Path("app/.env").write_text("# keys\nONE=overridden\nexport TWO='b c'\n")
    assert "INPUT_API_KEY is not set" in project.take("app/.vscode/mcp.json", VS_CODE, status=2)
    monkeypatch.setenv("INPUT_API_KEY", "a")
    assert "set INPUT_API_KEY: The wiki's key" in project.run("app/.vscode/mcp.json")
    expected = [[str(tmp_path / "app/docs"), "http://a//b,]"], str(tmp_path / "app"), "a", "b c"]
    assert started(project) == expected
    with Router.load("routes") as router:
        assert router.approve(router.call("about").approval.id).answer == expected


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("input:api-key", "config:python.path", "only VS Code knows ${config:python.path}"),
        ("docs", "C:\\data", "mcp.json:6: invalid JSON"),
        ("/.env", "/.absent", ".absent"),
        ('"command"', '"program"', "give it a `command`"),
    ],
)
def test_what_cannot_be_used_is_named(project, old, new, said):
    Path(".env").touch()
    assert said in project.take("mcp.json", VS_CODE.replace(old, new), status=2)


def test_claude_s_projects(project, tmp_path):
    (other := tmp_path / "other").mkdir()
    own = {"mcpServers": {"a": server("own"), "off": server()}, "disabledMcpServers": ["off"]}
    projects = {str(tmp_path): own, str(other): {"mcpServers": {"b": server()}}, "/bare": {}}
    project.take(".claude.json", {"mcpServers": {"a": server("user")}, "projects": projects})
    assert (list(project.table.servers), started(project)[0]) == (["a"], ["own"])
    project.run(".claude.json", "--server", "b")
    with Router.load("routes") as router:
        assert router.approve(router.call("b_about").approval.id).answer[1] == str(other)


def test_gemini(project, monkeypatch):
    monkeypatch.setenv("MINE", "a")
    servers = {
        "local": server(env={"ONE": "$MINE", "TWO": "${MINE}"}, excludeTools=["other"]),
        "web": {"httpUrl": "https://wiki.example/mcp", "headers": {"X-Key": "$MINE"}},
    }
    project.take("settings.json", {"theme": "x", "mcpServers": servers}, "--server", "local")
    assert (list(project.routes), started(project)[2:]) == (["about"], ["a", "a"])
    web = ClientConfig(Path("settings.json"), Path()).server("web")
    assert web == {"url": "https://wiki.example/mcp", "headers": {"X-Key": "${MINE}"}}


def test_codex(project, monkeypatch):
    monkeypatch.setenv("TWO", "b")
    text = f"""
        model = "any"
        [mcp_servers.local]
        command = '{sys.executable}'
        args = ['{SERVER}']
        env = {{ONE = "a"}}
        env_vars = ["TWO", "UNSET"]
        enabled_tools = ["about"]
        [mcp_servers.web]
        enabled = false
        url = "https://wiki.example/mcp"
        bearer_token_env_var = "WIKI"
        http_headers = {{A = "a"}}
        env_http_headers = {{B = "TWO", C = "UNSET"}}
    """
    project.take("config.toml", text)
    assert (list(project.routes), started(project)[2:]) == (["about"], ["a", "b"])
    headers = ClientConfig(Path("config.toml"), Path()).server("web")["headers"]
    assert headers == {"A": "a", "B": "${TWO}", "Authorization": "Bearer ${WIKI}"}
    assert "invalid TOML" in project.take("config.toml", text + "[", status=2)


def test_a_server_of_the_newer_protocol_alone(project):
    refusing = f"""
import json, os, sys
if not os.path.exists("refused"):
    open("refused", "w").close()
    asked = json.loads(input())
    error = {{"code": -32601, "message": "Method not found"}}
    print(json.dumps({{"jsonrpc": "2.0", "id": asked["id"], "error": error}}), flush=True)
    sys.exit(sys.stdin.read())
os.execv(sys.executable, [sys.executable, {SERVER.replace("bare_", "")!r}])
"""
    project.take("mcp.json", {"mcpServers": {"new": server() | {"args": ["-c", refusing]}}})
    assert set(project.routes) == {"search", "erase"}


def test_a_server_that_fails_shows_its_status_and_masked_last_words(project):
    script = (
        "import os, sys; print('x' * 99999, '\\x1b[2J no module', os.environ['DB'], sys.argv[1:],"
        " file=sys.stderr); sys.exit(3)"
    )
    entry = server(env={"DB": "plum-tree"}) | {"args": ["-c", script, "--token", "hunter22"]}
    said = project.take("mcp.json", {"mcpServers": {"a": entry}}, status=2)
    assert "exit status 3" in said
    assert "no module" in said
    assert not any(text in said for text in ("plum-tree", "hunter22", "\x1b"))
    assert len(said) < 1200
