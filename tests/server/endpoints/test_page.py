from playwright.sync_api import expect

from tests.browser import page  # noqa: F401

MARKUP = "<img src=x onerror=alert(1)> how warm will it be <b>tomorrow</b>"


def test_a_request_shows_its_candidates_reason_and_trace(starter, page):  # noqa: F811
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(starter.url)

    def ask(text):
        page.get_by_label("Request").fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("#traces tbody tr").first).to_contain_text(text, timeout=30_000)

    ask("帮我看看包裹走到什么地方了")
    decision = starter.get("/v1/traces/last").json()
    names = [candidate["route"] for candidate in decision["candidates"]]
    expect(page.locator("#candidates td:first-child")).to_have_text(names)
    expect(page.locator("#facts")).to_contain_text(decision["reason"])

    ask(MARKUP)
    expect(page.locator("#facts")).to_contain_text(MARKUP)
    assert page.locator("main img, main b").count() == 0
    page.locator("#traces button").nth(1).click()
    expect(page.locator("#facts")).to_contain_text(decision["trace_id"])

    page.get_by_label("Request").fill("x" * 10_001)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("10,001 characters")
    assert all(url.startswith(starter.url) for url in fetched)
