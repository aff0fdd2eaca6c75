import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from routekit import Router
from routekit.importers.conversion.secrets import Secrets

SERVER = str(Path(__file__).with_name("server.py"))


def test_a_config_gives_every_page_of_every_server_and_keeps_its_secrets(project):
    def server(**env):
        return {"command": sys.executable, "args": [SERVER, "--token", "hunter2"], "env": env}

    servers = {
        "home": server(API_KEY="sesame"),
        "work": server(SECOND="shred"),
        "off": {"command": "no-such-program", "disabled": True},
        "down": {"command": "no-such-program"},
    }
    summary = project.take("mcp.json", {"mcpServers": servers}, "--trusted", status=2)
    assert "cannot list the tools of `down`" in summary
    assert {route.id: (route.group, route.risk) for route in project.table.routes} == {
        "home_search": ("home", "read"),
        "erase": ("home", "dangerous"),
        "work_search": ("work", "read"),
        "shred": ("work", "dangerous"),
    }
    assert project.table.servers["home"] == {"config": "mcp.json", "name": "home"}
    assert not any(secret in project.text + summary for secret in ("hunter2", "sesame"))
    with Router.load("routes") as router:
        assert router.call("home_search", {"query": "x"}).answer.startswith("key ")
    assert "did you mean `home`" in project.run("mcp.json", "--server", "hom", status=2)


def test_a_command(project):
    summary = project.run("--command", shlex.join([sys.executable, SERVER, "--api-key=hunter2"]))
    command = [sys.executable, SERVER, "--api-key=${NOTES_API_KEY}"]
    assert project.table.servers == {"notes": {"command": command}}
    assert project.routes["search"].risk == "dangerous"
    assert "set NOTES_API_KEY" in summary


def test_a_url(project):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        number = listening.fileno()
        command = [sys.executable, SERVER, "--socket", str(number)]
        with subprocess.Popen(command, pass_fds=[number]) as server:
            try:
                summary = project.run(
                    f"http://127.0.0.1:{listening.getsockname()[1]}/mcp?k=hunter2"
                )
            finally:
                server.kill()
    assert set(project.routes) == {"search", "erase"}
    assert project.table.servers == {"notes": {"url": "${NOTES_URL}"}}
    assert "hunter2" not in project.text + summary


@pytest.mark.parametrize(
    "line",
    [
        "--password hunter2",
        "-p hunter2",
        "-phunter2",
        "-e DB_PASS=hunter2",
        "--header 'X-Id: hunter2'",
        """--config '{"a":"hunter2"}'""",
        "postgresql://me:hunter2@localhost/db",
        "me:hunter2@localhost",
        "--url=https://mcp.example/s/hunter2Ab/mcp",
        "https://mcp.example/mcp?profile=hunter2",
        "sk-hunter2",
        "a1b2hunter2c3d4e5",
    ],
)
def test_a_secret_in_a_command_becomes_a_variable(line):
    secrets = Secrets("db")
    written = " ".join(secrets.command(["server", *shlex.split(line)]))
    assert "hunter2" not in written + repr(secrets.variables)
    [variable] = secrets.variables
    assert f"${{{variable}}}" in written


@pytest.mark.parametrize(
    "line",
    [
        "npx -y @example/context7-mcp@1.2.3 ./data",
        "uvx mcp-server-git --repository . --port=8080 --token ${MY_TOKEN}",
        "npx proxy https://mcp.example/v1/mcp",
    ],
)
def test_a_harmless_command_stays_as_it_is(line):
    assert Secrets("db").command(line.split()) == line.split()


def test_servers_with_chinese_names_do_not_share_variables():
    assert Secrets("地图").reference("key", "") != Secrets("天气").reference("key", "")
