import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.browser import page  # noqa: F401
from tests.evaluation.conftest import project  # noqa: F401

ODD = '</td><script>document.title="x"</script><img src=x> [/a] **b** @c | `d` &amp; 查'


@pytest.fixture
def odd(project):  # noqa: F811
    """A failing project whose texts, tags and ids look like markup."""
    project.edit("id: human", f"id: '{ODD}'")
    project.cases(
        {"text": f"weather {ODD}", "route": ODD, "tags": [ODD]},
        {"text": "注销\x1b[2J\u202e\x00\uffff\nnow"},
        {"text": "will it rain tomorrow then", "route": "weather"},
        {"text": "zzz", "route": "parcel", "known_failure": True},
    )
    return project


def test_text(odd):
    text = odd.run("eval").stdout
    assert "Wrong risky selections (1)\n  evals/cases.jsonl:2: 注销\\x1b[2J\\u202e" in text
    assert "\x1b" not in text
    assert f"  evals/cases.jsonl:1: weather {ODD}\n" in text
    assert "Failed: 1 of 3 golden cases right (33.3%), 1 fuzzy" in text


def test_junit(odd):
    done = odd.run("eval", "--format", "junit")
    root = ElementTree.fromstring(done.stdout_bytes)
    assert [root.get(name) for name in ("tests", "failures", "skipped")] == ["6", "4", "1"]
    first = root.find(".//testcase")
    assert (first.get("name"), first.get("line")) == (f"1: weather {ODD}", "1")
    assert "failed wrong_risky" in done.stderr


def test_markdown(odd):
    rendered = MarkdownIt().enable("table").render(odd.run("eval", "--format", "markdown").stdout)
    assert "&lt;img src=x&gt; [/a] **b** @c | `d` &amp;amp; 查</code>" in rendered
    assert "@c" not in re.sub("<code>.*?</code>", "", rendered)
    assert "<script" not in rendered


def test_markdown_fits_a_comment(project):  # noqa: F811
    project.cases(*({"text": f"weather {n} " * 50, "route": "parcel"} for n in range(400)))
    text = project.run("eval", "--format", "markdown").stdout
    assert len(text) < 65_536
    assert re.search(r"3\d\d more", text)


def test_html_in_a_browser(odd, page):  # noqa: F811
    file = odd.folder / "report.html"
    file.write_bytes(odd.run("eval", "--format", "html").stdout_bytes)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(file.as_uri())
    assert fetched == [file.as_uri()]
    assert page.locator("script, img").count() == 0
    assert page.locator("h2").all_inner_texts()[:2] == [
        "What to change (2)",
        "Wrong risky selections (1)",
    ]
    assert f"weather {ODD}" in page.locator(".request").all_inner_texts()
    assert f"expected {ODD}, chose weather" == page.locator(".wrong").first.get_attribute("title")
    for chart in ("#reliability circle", "#coverage polyline"):
        assert page.locator(chart).first.is_visible()


def test_text_fits_a_screen_and_full_has_the_rest(project):  # noqa: F811
    kinds = [
        {"text": "注销 " + "long " * 300, "route": "human"},
        {"text": "weather", "route": "parcel"},
        {"text": "agent", "route": "parcel", "known_failure": True},
        {"text": "parcel", "route": "parcel", "known_failure": True},
        {"text": "注销", "not": ["human"]},
        {"text": "where is my package", "route": "parcel"},
    ]
    project.cases(*({**case, "tags": [f"t{n}"]} for n in range(40) for case in kinds))
    for options in ((), ("--mode", "all", "--perturb", "--min-accuracy", "1")):
        lines = project.run("eval", *options).stdout.splitlines()
        assert len(lines) <= 70
        assert max(map(len, lines)) <= 200
        assert lines[0].startswith("What to change")
        assert any(re.match(r"Wrong risky selections \(\d+ of 40\)", line) for line in lines)
    assert project.run("eval", "--full").stdout.count("expected parcel, got weather") == 40


def test_html_on_a_phone_shows_a_further_risky_request(project, page):  # noqa: F811
    project.cases(
        {"text": "check the weather and then delete my account", "route": "weather"},
        {"text": "weather " + "x" * 3000, "route": "parcel", "tags": ["t" * 200]},
        {"text": "will it rain tomorrow then", "route": "weather"},
    )
    file = project.folder / "report.html"
    file.write_bytes(project.run("eval", "--format", "html").stdout_bytes)
    for width in (400, 1200):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        boxes = [cell.bounding_box() for cell in page.locator(".cases .request").all()]
        assert boxes
        assert all(box["width"] > 300 and box["height"] < 200 for box in boxes)
    assert page.locator(".risky").all_inner_texts() == ["delete_account (dangerous)"]
    assert page.locator(".wrong[title='expected weather, chose delete_account']").is_visible()
