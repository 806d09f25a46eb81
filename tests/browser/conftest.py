"""A real Chromium, in which any complaint of a page fails the test."""

import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright
from staging import URL, Player, fresh_name

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]
PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "Install Chromium, and put it on PATH."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    page = browser.new_page(base_url=URL)
    page.set_default_timeout(PATIENCE_MS)
    complaints: list[str] = []

    def hear(message: ConsoleMessage) -> None:
        # Chromium also logs the status of a page that is itself an error.
        meant = message.text.startswith("Failed to load resource") and message.location["url"].endswith(
            ("/check", "/nowhere")
        )
        if message.type == "error" and not meant:
            complaints.append(message.text)

    page.on("console", hear)
    page.on("pageerror", lambda error: complaints.append(error.message))
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert complaints == []
    assert [url for url in requests if not url.startswith((URL, "data:"))] == []


@pytest.fixture(scope="session")
def alice() -> Player:
    return Player(fresh_name("alice"))


@pytest.fixture(scope="session")
def bob() -> Player:
    return Player(fresh_name("bob"))
