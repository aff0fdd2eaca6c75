import socket
import subprocess
import sys

import pytest

WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(fastapi=None, prometheus_client=None)
from routekit.cli.main import main
main()
"""


@pytest.mark.parametrize(
    ("argument", "status", "said"), [("--help", 0, "serve"), ("serve", 2, "pip install '.[serve]'")]
)
def test_without_the_extra(argument, status, said):
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA, argument]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert result.returncode == status
    assert said in result.stdout + result.stderr


def test_a_broken_table_stops_the_start(routekit, tmp_path):
    (tmp_path / "routes.yaml").write_text("routes:\n  - id: a\n    keywrds: [b]\n")
    result = routekit("serve", "-t", "routes.yaml", "--port", 0)
    assert result.returncode == 2
    assert "error: routes.yaml:3: " in result.stderr


def test_a_port_in_use_is_named(routekit):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = routekit("serve", "--port", port)
    assert result.returncode == 2
    assert f"cannot listen on 127.0.0.1:{port}" in result.stderr
