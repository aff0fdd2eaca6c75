import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from routekit.cli.main import app
from routekit.table.reader import load_table


class Project:
    """The `import` command, in this process and in an empty folder."""

    output = Path("routes/x.yaml")

    def run(self, *arguments, output=output, status=0):
        arguments = ["import", *map(str, arguments), "-o", str(output)]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def take(self, name, content, *arguments, **options):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        Path(name).write_bytes(text.encode())
        return self.run(name, *arguments, **options)

    def edit(self, old, new):
        assert old in self.text
        self.output.write_text(self.text.replace(old, new, 1), "utf-8")

    @property
    def text(self):
        return self.output.read_text("utf-8")

    @property
    def table(self):
        return load_table("routes")[0]

    @property
    def routes(self):
        return self.table.by_id


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project()
