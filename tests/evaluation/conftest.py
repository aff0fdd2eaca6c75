import json
import subprocess

import pytest
from typer.testing import CliRunner

from routekit.cli.main import app

TABLE = """\
settings: {encoder: none}
routes:
  - id: weather
    keywords: [weather, 天气]
    examples: [will it rain tomorrow, is it sunny in Paris, 明天会下雨吗]
  - id: parcel
    keywords: [parcel, 快递]
    examples: [where is my package, has my order shipped, 我的包裹到哪了]
    extract: {order: 'A\\d{4}'}
  - id: human
    keywords: [agent, 人工]
    examples: [let me talk to a person]
  - id: delete_account
    risk: dangerous
    keywords: [delete my account, 注销]
    examples: [close my profile for good]
"""


class Project:
    """A folder with routes/table.yaml and evals/cases.jsonl."""

    def __init__(self, folder):
        self.folder = folder
        self.table = folder / "routes" / "table.yaml"
        self.table.parent.mkdir()
        (folder / "evals").mkdir()
        self.table.write_text(TABLE, "utf-8")

    def edit(self, old, new):
        text = self.table.read_text("utf-8")
        assert old in text
        self.table.write_text(text.replace(old, new), "utf-8")

    def cases(self, *cases):
        lines = "".join(json.dumps(case) + "\n" for case in cases)
        (self.folder / "evals" / "cases.jsonl").write_text(lines)

    def git(self, *arguments):
        command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True).stdout

    def commit(self):
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("add", ".")
        self.git("commit", "--quiet", "--no-gpg-sign", "--message=table")

    def run(self, *arguments):
        """The real command, in this process: starting a new one for each would take minutes."""
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    def report(self, *arguments):
        done = self.run("eval", "--format", "json", *arguments)
        assert done.stdout, done.stderr
        report = json.loads(done.stdout)
        assert done.exit_code == (not report["passed"])
        return report

    def failed_gates(self, *arguments):
        return [gate["name"] for gate in self.report(*arguments)["gates"] if not gate["passed"]]

    def error(self, *arguments):
        done = self.run(*arguments)
        assert (done.exit_code, done.stdout) == (2, "")
        return done.stderr


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
