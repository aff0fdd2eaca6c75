"""The manual's examples run, its links lead somewhere, and its command reference is current."""

import os
import re
import runpy
import shlex
from pathlib import Path

import pytest

from routekit.cli import manual
from routekit.table.reader import load_table

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# Not 2, which is bad usage: a failed gate or a paused run may be the point of an example.
EXPECTED_STATUSES = (0, 1, 3, 4)


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def runnable(page):
    return any(language in ("console", "python") for language, _ in blocks(page))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if runnable(page)], ids=lambda page: page.name
)
def test_examples_run_in_a_new_project(
    page, routekit, monkeypatch, tmp_path, home, shared_compiled
):
    (home / "compiled").symlink_to(shared_compiled)
    monkeypatch.chdir(tmp_path)
    routekit("init")
    names = {}
    for language, text in blocks(page):
        if language == "console":
            for line in re.findall(r"^\$ routekit .*", text, re.MULTILINE):
                result = routekit(*shlex.split(line, comments=True)[2:])
                assert result.returncode in EXPECTED_STATUSES, f"{line}\n{result.stderr}"
                assert "Traceback" not in result.stderr
        elif language == "python":
            Path("example.py").write_text(text, "utf-8")
            names = runpy.run_path("example.py", names)


@pytest.fixture(scope="module")
def shared_compiled(tmp_path_factory):
    return tmp_path_factory.mktemp("compiled")


# The tables on the lint page are faulty on purpose, and the lint tests run them.
@pytest.mark.parametrize("page", [p for p in PAGES if p.name != "lint.md"], ids=lambda p: p.name)
def test_tables_load_and_links_resolve(page, tmp_path):
    for language, text in blocks(page):
        if language == "yaml" and re.search(r"^routes:", text, re.MULTILINE):
            (tmp_path / "table.yaml").write_text(text, "utf-8")
            assert load_table(tmp_path / "table.yaml")[0].routes
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = Path(os.path.normpath(page.parent / path)) if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == manual.reference(), (
        "run: python -m routekit.cli.manual docs/commands.md"
    )


def test_every_help_has_an_example():
    assert [name for name, text in manual.help_texts() if "Example" not in text] == []


def test_the_shell_completes_commands_and_options(routekit):
    def completions(*words):
        typed = {"COMP_WORDS": " ".join(["routekit", *words]), "COMP_CWORD": str(len(words))}
        return routekit(env={"_ROUTEKIT_COMPLETE": "complete_bash", **typed}).stdout.split()

    assert completions("li") == ["lint"]
    assert completions("route", "--why") == ["--why-not"]
