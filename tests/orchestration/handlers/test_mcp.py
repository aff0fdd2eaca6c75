import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from routekit import RoutekitError
from routekit.orchestration.handlers.mcp.sessions import list_tools
from tests.orchestration.support import eventually, is_gone, tool

SERVER = [sys.executable, str(Path(__file__).with_name("mcp_server.py"))]
ROUTES = [
    tool(name, {"mcp": {"server": "w", "tool": name}}, takes="sku", timeout=timeout)
    for name, timeout in {"stock": 30, "about": 30, "hang": 0.2, "absent": 30}.items()
]


def check_tools(router):
    assert router.call("stock", {"sku": "tea"}).answer == [3, 4]
    assert router.call("stock", {"sku": "mug"}).steps[0].status == "empty"
    assert router.call("stock", {"sku": "bad"}).steps[0].status == "failed"
    assert router.call("absent").steps[0].status == "failed"
    assert router.call("about").answer["given"] == "${WAREHOUSE_KEY}"  # Sent, and then hidden.


def test_stdio_sessions_are_reused_replaced_when_stuck_and_closed(load, tmp_path, monkeypatch):
    monkeypatch.setenv("WAREHOUSE_KEY", "pear-tree")
    monkeypatch.setenv("UNLISTED", "1")
    entry = {"command": SERVER[0], "args": SERVER[1:], "env": {"KEY": "${WAREHOUSE_KEY}"}}
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"w": entry}}))
    router = load(*ROUTES, servers={"w": {"config": "mcp.json"}})
    first = router.call("about").answer
    check_tools(router)
    assert router.call("about").answer == first
    assert first["other"] is None
    assert router.call("hang").steps[0].status == "timed_out"
    second = router.call("about").answer
    assert eventually(lambda: is_gone(first["pid"]))
    os.kill(second["pid"], signal.SIGKILL)
    third = router.call("about").answer
    router.close()
    assert is_gone(third["pid"])


def test_streamable_http(load, tmp_path, monkeypatch):
    monkeypatch.setenv("WAREHOUSE_KEY", "pear-tree")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        process = subprocess.Popen([*SERVER, str(listener.fileno())], pass_fds=[listener.fileno()])
    server = {"url": url, "headers": {"X-Key": "${WAREHOUSE_KEY}"}}
    try:
        router = load(*ROUTES, servers={"w": server})
        check_tools(router)
        name, tools = list_tools("w", server, tmp_path, 30)
        assert (name, [t["name"] for t in tools]) == ("warehouse", ["stock", "about", "hang"])
        assert tools[0]["inputSchema"]["required"] == ["sku"]
    finally:
        process.kill()
        process.wait()
    assert router.call("about").steps[0].status == "failed"


def test_a_server_that_does_not_start_has_had_no_effect(load, tmp_path):
    route = tool("send", {"mcp": {"server": "w", "tool": "send"}}, risk="write")
    router = load(route, servers={"w": {"command": ["false"]}})
    (step,) = router.call("send", pre_approve="send").steps
    assert (step.status, step.unknown_effect) == ("failed", False)
    assert "did not start or cannot be reached (exit status 1)" in step.error
    with pytest.raises(RoutekitError, match="cannot list the tools of `w`"):
        list_tools("w", {"command": ["no-such-program"]}, tmp_path, 5)


def test_each_owner_has_its_own_session_and_a_written_key_is_hidden(load, tmp_path, monkeypatch):
    monkeypatch.setattr("routekit.orchestration.handlers.mcp.sessions._MOST_SESSIONS", 1)
    entry = {"command": SERVER[0], "args": SERVER[1:], "env": {"KEY": "pear-tree"}}
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"w": entry}}))
    router = load(*ROUTES, servers={"w": {"config": "mcp.json"}})
    ann, bob = (router.call("about", owner=owner).answer for owner in ("ann", "bob"))
    assert ann["pid"] != bob["pid"]
    assert ann["given"] == "${KEY}"
    assert eventually(lambda: is_gone(ann["pid"]))
