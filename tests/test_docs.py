"""The manual's examples do what it shows, its links lead somewhere, and its reference is current.

docs/contributing.md says how a page writes an example.
"""

import os
import re
import runpy
import shlex
import subprocess
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from routekit import Router
from routekit.cli import manual
from routekit.table.reader import load_table

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SAVED_AS = re.compile(r"\b[Ss]ave\s[^`]*\bas\s`([^`]+)`:\s*\Z")
PRINTED = re.compile(r"\s*It prints:\s*```text\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
TYPED = re.compile(r"(?<!\S)routekit ([a-z]+) (.*)")
# What differs between processors and between runs.
VARYING = {
    r"\b[01]\.\d{2,3}\b(?!%)": "SCORE",
    r"\b[0-9a-f]{16}(-[0-9a-f]{6})?\b|\([0-9a-f]{8}\)": "ID",
    r"\b\d[\d.]* ms\b": "DURATION",
    r"\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?": "MOMENT",
    r"(?<= )/\w[\w.-]*/\S+": "PATH",
    r"█+": "",
}


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def runnable(page):
    return any(language in ("console", "python") for language, _ in blocks(page))


def steady_lines(text):
    for pattern, name in VARYING.items():
        text = re.sub(pattern, name, text)
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def shows(shown, printed):
    """`...` stands for any lines when it is alone, and otherwise for part of its line."""
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in steady_lines(shown)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in steady_lines(printed)))


def run_command(line, shown):
    routekit = f'routekit() {{ {shlex.quote(sys.executable)} -m routekit "$@"; }}'
    result = subprocess.run(
        ["bash", "-c", f"{routekit}\n{line}"],
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=600,
        check=False,
    )
    stated = re.search(r"#.*\bexits (\d)", line)
    report = f"$ {line}\n{result.stdout}"
    assert result.returncode == (int(stated[1]) if stated else 0), f"wrong status:\n{report}"
    assert "Traceback" not in result.stdout, report
    assert not shown.strip() or shows(shown, result.stdout), f"wrong output:\n{report}"


def follow(page):
    """Does what a reader of the page's text would, in the working folder."""
    names = {}
    for block in BLOCK.finditer(page):
        language, text = block.groups()
        if saved := SAVED_AS.search(page[: block.start()]):
            Path(saved[1]).parent.mkdir(exist_ok=True)
            Path(saved[1]).write_text(text, "utf-8")
        elif language == "console":
            for line, shown in COMMAND.findall(text):
                run_command(line, shown)
        elif language == "python":
            Path("example.py").write_text(text, "utf-8")
            with redirect_stdout(StringIO()) as printed:
                names = runpy.run_path("example.py", names)
            if shown := PRINTED.match(page, block.end()):
                assert shows(shown[1], printed.getvalue()), f"wrong output:\n{printed.getvalue()}"


@pytest.fixture(scope="module")
def shared_compiled(tmp_path_factory):
    return tmp_path_factory.mktemp("compiled")


@pytest.fixture
def empty_folder(monkeypatch, tmp_path, home, shared_compiled):
    (home / "compiled").symlink_to(shared_compiled)
    monkeypatch.chdir(tmp_path)
    # Both streams then arrive in the order that a terminal shows.
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    (home / "gitconfig").write_text("[user]\nname = reader\nemail = reader@example.com\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.name)
def test_examples_do_what_the_page_shows(page, routekit, empty_folder):
    # The encoder's first use prints lines that no page shows.
    Router.load({"routes": [{"id": "greet", "examples": ["good morning"]}]}).route("hello")
    if page.name != "tutorial.md":
        routekit("init")
    follow(page.read_text("utf-8"))


@pytest.mark.parametrize(
    ("example", "fault"),
    [
        ("```console\n$ routekit no-such-command\n```", "wrong status"),
        ("```console\n$ echo fine  # exits 1\n```", "wrong status"),
        ("```console\n$ echo confirm refund\nmatched refund\n```", "wrong output"),
        ("```console\n$ echo one; echo two\none\n```", "wrong output"),
        ("```console\n$ echo one; echo two\n...\ntwo\none\n```", "wrong output"),
        ("```console\n$ echo 50.0% of 6\n100.0% of 6\n```", "wrong output"),
        ("```python\nprint(6)\n```\n\nIt prints:\n\n```text\n7\n```", "wrong output"),
    ],
)
def test_an_untrue_example_fails(example, fault, empty_folder):
    with pytest.raises(AssertionError, match=fault):
        follow(example)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_that_are_not_run_use_real_options(page):
    reference = (ROOT / "docs/commands.md").read_text("utf-8")
    for language, text in blocks(page):
        lines = TYPED.findall(text) if language in ("sh", "yaml") else ()
        for command, rest in lines:
            helps = re.findall(rf"^## routekit {command}\b.*?```$", reference, re.M | re.S)
            options = {word for word in shlex.split(rest, comments=True) if word.startswith("--")}
            assert options <= set(re.findall(r"--[\w-]+", "".join(helps))), f"{command} {rest}"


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
