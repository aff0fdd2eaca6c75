"""A real browser. A test module takes it with `from tests.browser import page`."""

import shutil

import pytest


@pytest.fixture
def page():
    """A Playwright page in the chromium on PATH. A script error on it fails the test."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        opened, errors = browser.new_page(), []
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
        browser.close()
    assert not errors
