import re

import pytest
from playwright.sync_api import expect

from tests.browser import page  # noqa: F401
from tests.server.serving import own_home, serving
from tests.server.shop import write_shop

MARKUP = "<img src=x onerror=alert(1)> how warm will it be <b>tomorrow</b>"
NAMES = ("ann", "bob", "cat", "dan")
TOKENS = {name: f"{name}-0123456789abcdef" for name in NAMES}

expect.set_options(timeout=30_000)


def write_tokens(folder, names):
    lines = [f"  - {{name: {name}, token: {TOKENS[name]}, role: run}}\n" for name in names]
    (folder / "tokens.yaml").write_text("tokens:\n" + "".join(lines))


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    write_tokens(folder, NAMES)
    options = ("-t", write_shop(folder), "--tokens", "tokens.yaml", "--allow-run")
    with serving(folder, *options, env=own_home(folder)) as server:
        yield server


@pytest.fixture
def tab(page, shop):  # noqa: F811
    page.goto(shop.url)
    expect(page.get_by_role("alert")).to_contain_text("needs a token")
    return page


def enter(tab, label, text):
    tab.get_by_label(label, exact=True).fill(text)
    tab.keyboard.press("Enter")


def settled(tab, label, text):
    enter(tab, label, text)
    expect(tab.locator("main")).to_have_attribute("aria-busy", "false")


def test_a_request_shows_its_candidates_reason_and_trace(starter, page):  # noqa: F811
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(starter.url)

    settled(page, "Request", "帮我看看包裹走到什么地方了")
    decision = starter.get("/v1/traces/last").json()
    names = [candidate["route"] for candidate in decision["candidates"]]
    expect(page.locator("#candidates td:first-child")).to_have_text(names)
    expect(page.locator("#decision")).to_contain_text(decision["reason"])

    settled(page, "Request", MARKUP)
    expect(page.locator("#decision")).to_contain_text(MARKUP)
    assert page.locator("main img, main b").count() == 0
    page.locator("#traces button").nth(1).click()
    expect(page.locator("#decision")).to_contain_text(decision["trace_id"])

    enter(page, "Request", "x" * 10_001)
    expect(page.get_by_role("alert")).to_contain_text("10,001 characters")
    assert all(url.startswith(starter.url) for url in fetched)


@pytest.mark.parametrize("leaving", ["another token", "signing out", "a late reply", "revocation"])
def test_nothing_of_a_caller_outlasts_their_token(tab, shop, leaving):
    settled(tab, "Token", TOKENS["cat" if leaving == "revocation" else "ann"])
    settled(tab, "Request", "status A7001")
    expect(tab.locator("#traces")).to_contain_text("A7001")
    if leaving == "signing out":
        tab.get_by_role("button", name="Sign out").click()
        expect(tab.get_by_role("alert")).to_contain_text("needs a token")
    elif leaving == "revocation":
        with shop.reloading("tokens file"):
            write_tokens(shop.folder, set(NAMES) - {"cat"})
        settled(tab, "Request", "hello")
        expect(tab.get_by_role("alert")).to_contain_text("refused this token")
    else:
        held = []
        if leaving == "a late reply":
            tab.route("**/v1/route", lambda request: held.append(request))
            with tab.expect_request("**/v1/route"):
                enter(tab, "Request", "status A7001")
            expect(tab.locator("#busy")).to_have_text("Working…")
        settled(tab, "Token", TOKENS["bob"])
        for request in held:
            request.continue_()
        expect(tab.locator("#no-traces")).to_be_visible()
    assert "A7001" not in tab.content()


def test_a_risky_route_shows_wherever_it_stands_and_a_refusal_has_no_bar(tab):
    settled(tab, "Token", TOKENS["ann"])
    settled(tab, "Request", "status A1001, and then refund A1002")
    headings = ["matched status", "confirm refund (dangerous)"]
    expect(tab.locator("#decision h2")).to_have_text(headings)
    expect(tab.locator("#decision .part.confirm")).to_contain_text("order = A1002")
    expect(tab.locator("#traces tbody tr").first).to_contain_text("refund (dangerous)")

    tab.get_by_role("button", name="New conversation").click()
    settled(tab, "Request", "do not refund A1002")
    expect(tab.locator("#decision h2")).to_contain_text("no route")
    assert tab.locator(".bar.matched, .bar.confirm, meter").count() == 0


def test_a_dialogue_shows_each_question_and_the_values_read(tab, shop):
    settled(tab, "Token", TOKENS["ann"])
    turns = ["refund please", "A1002", "yes"]
    for text in turns:
        settled(tab, "Request", text)
    expect(tab.locator("#dialogue .said")).to_have_text(turns)
    asked = [shop.route(text, TOKENS["ann"], session="same")["question"] for text in turns[:2]]
    expect(tab.locator("#dialogue .question")).to_have_text(asked)
    last = tab.locator("#dialogue li").last
    expect(last).to_have_text("confirm refund (dangerous), confirmed: order = A1002")

    tab.get_by_role("button", name="New conversation").click()
    settled(tab, "Request", "yes")
    expect(tab.locator("#dialogue li")).to_have_text(["yes", re.compile("no route")])


def test_traces_are_dated_go_on_and_open_for_a_run(tab, shop):
    texts = [f"status A{number}" for number in range(1000, 1045)]
    shop.post("/v1/runs", TOKENS["dan"], task="status A9999")
    shop.post("/v1/route/batch", TOKENS["dan"], requests=texts)
    settled(tab, "Token", TOKENS["dan"])
    for count in (20, 40):
        expect(tab.locator("#traces tbody tr")).to_have_count(count)
        tab.get_by_role("button", name="Show older").click()
    expect(tab.locator("#older")).to_be_hidden()
    assert sorted(tab.locator("#traces button").all_inner_texts()) == [*texts, "status A9999"]
    expect(tab.locator("#traces td").first).to_have_text(re.compile(r"\b20\d\d\b"))
    tab.get_by_role("button", name="status A9999").click()
    expect(tab.locator("#decision")).to_contain_text("A9999 has shipped")


def test_the_banner_follows_the_table_unasked(tab, shop):
    settled(tab, "Token", TOKENS["ann"])
    table = shop.folder / "routes.yaml"
    good = table.read_text()
    table.write_text(good.replace("keywords", "keywrds", 1))
    expect(tab.locator("#stale")).to_contain_text("keywrds")
    table.write_text(good)
    expect(tab.locator("#stale")).to_be_hidden()


@pytest.mark.parametrize("width", [400, 1000])
def test_a_long_request_leaves_the_page_readable(tab, width):
    tab.set_viewport_size({"width": width, "height": 800})
    settled(tab, "Token", TOKENS["ann"])
    settled(tab, "Request", "status A1001 " + "x" * 3000)
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert tab.locator("#traces tbody tr").first.bounding_box()["height"] < 130
    assert tab.locator("#traces .outcome").first.bounding_box()["height"] < 30
    assert tab.locator("#decision .part").first.bounding_box()["height"] < 400
