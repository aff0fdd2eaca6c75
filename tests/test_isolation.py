"""The everyday commands open no connection, and need nothing that Windows lacks."""

import subprocess
import sys

from routekit import Router

GUARDED_MAIN = """
import os, sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("network use:", arguments, file=sys.stderr, flush=True)
        os._exit(99)

sys.addaudithook(refuse)
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"]))
from routekit.cli.main import main
main()
"""


def test_route_lint_eval_and_trace(tmp_path):
    (tmp_path / "routes.yaml").write_text(
        "routes:\n"
        "  - {id: parcel, keywords: [快递], examples: [where is my package, 东西寄到哪儿了]}\n"
        "  - {id: weather, examples: [will it rain, 明天冷不冷]}\n",
        "utf-8",
    )
    (tmp_path / "cases.jsonl").write_text('{"text": "will it rain today", "route": "weather"}')
    Router.load(tmp_path / "routes.yaml").route("fetch the encoder")
    for command in (
        ["route", "has it shipped"],
        ["lint"],
        ["eval", "cases.jsonl"],
        ["trace", "last"],
    ):
        table = [] if command[0] == "trace" else ["-t", "routes.yaml"]
        result = subprocess.run(
            [sys.executable, "-c", GUARDED_MAIN, *command, *table],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert result.returncode == 0, (command, result.stderr)
