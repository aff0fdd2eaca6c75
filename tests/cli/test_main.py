import os
import shlex
import subprocess
import sys

import pytest

from tests.conftest import ROOT

COMMAND = [sys.executable, "-u", "-m", "routekit"]


def test_a_misspelt_command_gets_a_suggestion(routekit):
    done = routekit("rout", "hello")
    assert done.returncode == 2
    assert "Did you mean 'route'" in done.stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("routekit ro", ["route"]),
        ("routekit trace st", ["stats"]),
        ("routekit route --ma", ["--max-risk"]),
    ],
)
def test_the_shell_completes_commands_and_options(routekit, line, offered):
    asked = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    assert routekit(env=asked | {"_ROUTEKIT_COMPLETE": "complete_bash"}).stdout.split() == offered


def test_init_writes_everything_though_nobody_reads_its_list(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "init"], cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert b"Traceback" not in done.stderr
    assert (tmp_path / "evals" / "runs.yaml").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("buffering", ["", "1"])
def test_a_full_disk_is_a_fault_and_no_crash(buffering):
    line = (
        shlex.join([sys.executable, "-m", "routekit", "route", "查快递", "--json"]) + " >/dev/full"
    )
    environment = os.environ | {"PYTHONUNBUFFERED": buffering}
    done = subprocess.run(
        line, shell=True, cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (2, "error: [Errno 28] No space left on device\n")


def test_a_closed_input_is_an_empty_one():
    line = shlex.join([*COMMAND, "route", "--batch", "-"]) + " <&-"
    done = subprocess.run(line, shell=True, cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_the_log_reaches_stderr_as_text(routekit, tmp_path):
    (tmp_path / "mcp.json").write_text('{"mcpServers": {"a\\u001b": {"disabled": true}}}')
    done = routekit("import", "mcp.json", "-o", "tools.yaml")
    assert "routekit: left out the disabled servers: a\\x1b\n" in done.stderr
