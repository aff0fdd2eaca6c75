import subprocess
import sys

import pytest

TABLE = """
settings: {encoder: none}
servers: {clock: {command: [mcp-server-time]}}
routes: [{id: now, keywords: [time], risk: read, handler: {mcp: {server: clock, tool: now}}}]
"""
WITHOUT_THE_SDK = "import sys; sys.modules['mcp'] = None; import routekit.cli.main as m; m.main()"


def routekit(folder, *arguments):
    (folder / "routes").mkdir()
    (folder / "routes" / "table.yaml").write_text(TABLE)
    command = [sys.executable, "-c", WITHOUT_THE_SDK, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, input="")


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        (["mcp"], "mcp"),
        (["run", "time", "--json"], "mcp"),
        (["import", "--command", "mcp-server-time", "-o", "routes/clock.yaml"], "mcp"),
        (["serve"], "serve"),
    ],
)
def test_what_needs_an_extra_names_it(arguments, extra, tmp_path):
    result = routekit(tmp_path, *arguments)
    assert result.returncode
    assert f"pip install '.[{extra}]'" in result.stdout + result.stderr


def test_routing_needs_no_extra(tmp_path):
    assert routekit(tmp_path, "route", "-q", "time").stdout == "now\n"
