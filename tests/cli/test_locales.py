"""The command under a real Chinese locale, in a folder with a Chinese name."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    not Path("/usr/share/i18n/locales/zh_CN").exists(), reason="the locale sources are missing"
)

TABLE = """
settings: {encoder: none}
routes:
  - id: function
    keywords: [函数]
    risk: read
    extract: {file: '\\S+\\.txt'}
    paths: {file: .}
    handler: {python: "tools:read"}
  - id: program
    keywords: [程序]
    risk: read
    extract: {file: '\\S+\\.txt'}
    paths: {file: .}
    handler: {command: [./show, "{file}"]}
"""


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "zh_CN", "-f", "GBK", folder / "zh_CN.GBK"], check=True)
    return folder


@pytest.fixture
def in_gbk(tmp_path, locales):
    def name(text):
        return os.fsdecode(text.encode("gbk"))

    (folder := tmp_path / name("项目")).mkdir()
    (folder / "routes.yaml").write_text(TABLE, "utf-8")
    (folder / name("报告.txt")).write_text("你好", "utf-8")
    (folder / "tools.py").write_text("def read(file):\n    return open(file).read()\n")
    (folder / "show").write_text('#!/bin/sh\nexec /bin/cat "$1"\n')
    (folder / "show").chmod(0o755)
    locale = {"LOCPATH": str(locales), "LC_ALL": "zh_CN.GBK", "PYTHONUTF8": "0"}

    def run(*words, stdout=subprocess.PIPE):
        command = [sys.executable, "-m", "routekit", *map(name, words), "-t", "routes.yaml"]
        environment = os.environ | locale | {"PYTHONIOENCODING": ""}
        return subprocess.run(command, cwd=folder, env=environment, stdout=stdout, check=False)

    return run


@pytest.mark.parametrize("keyword", ["函数", "程序"])
def test_a_handler_finds_its_folder_and_its_files(in_gbk, keyword):
    run = json.loads(in_gbk("run", f"{keyword} 报告.txt", "--json").stdout.decode("utf-8"))
    assert (run["status"], run["answer"]) == ("done", "你好")


def test_a_terminal_gets_its_own_encoding(in_gbk):
    ours, theirs = pty.openpty()
    in_gbk("route", "函数", "--json", stdout=theirs)
    os.close(theirs)
    with os.fdopen(ours, "rb") as terminal:
        assert "keyword 函数" in terminal.readline().decode("gbk")
