"""Fixtures for the tests in Chromium: the system's own, or else $CHROMIUM."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install chromium, or set CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(browser):
    """Makes pages that may run into no error, break no policy and load nothing from elsewhere."""
    contexts, troubles = [], []

    def note_message(message):
        # A refusal by the API is logged too, and some tests ask for one.
        if message.type == "error" and "/api/" not in message.location["url"]:
            troubles.append(message.text)

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "blob:", "data:")):
            troubles.append(request.url)

    def make(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", note_message)
        page.on("request", note_request)
        page.on("pageerror", lambda error: troubles.append(str(error)))
        return page

    yield make
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def page(new_page):
    return new_page()
