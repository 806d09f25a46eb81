"""What a third-party developer meets in a browser: OAuth with a stock library, the docs page, and other languages."""

import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from authlib.integrations.httpx_client import OAuth2Client
from playwright.sync_api import Browser, Page, expect
from staging import PASSWORD, URL, Player, call, overturned

PHONE = 360


class Blank(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()


def test_authlib_signs_in_and_revokes(browser: Browser, alice: Player) -> None:
    server = call("GET", "/.well-known/oauth-authorization-server")
    with HTTPServer(("127.0.0.1", 0), Blank) as app, browser.new_page() as page:
        threading.Thread(target=app.handle_request, daemon=True).start()
        origin, verifier = f"http://127.0.0.1:{app.server_port}", secrets.token_urlsafe(48)
        client = OAuth2Client("app", redirect_uri=f"{origin}/back", scope="read", code_challenge_method="S256")
        address, state = client.create_authorization_url(server["authorization_endpoint"], code_verifier=verifier)

        page.goto(address)
        page.get_by_label("Username").fill(alice.name)
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.locator("#app")).to_have_text(origin)
        page.get_by_role("button", name="Allow").click()
        page.wait_for_url(f"{origin}/back?*")
        token = client.fetch_token(
            server["token_endpoint"], authorization_response=page.url, state=state, code_verifier=verifier
        )

    assert client.get(f"{URL}/v1/me").json()["username"] == alice.name
    client.revoke_token(server["revocation_endpoint"], token["access_token"])
    assert client.get(f"{URL}/v1/me").status_code == 401


def try_out(page: Page, operation: str, game: str = "") -> int:
    block = page.locator(f".opblock[id$='-{operation}']")
    block.locator(".opblock-summary-control").click()
    if game:
        block.locator("tr[data-param-name=id] input").fill(game)
    page.wait_for_timeout(1000)
    with page.expect_response(lambda response: "/v1/" in response.url) as answer:
        block.get_by_role("button", name="Execute").click()
    return answer.value.status


def test_each_visitor_of_the_docs_page_registers_and_signs_in_to_an_account_of_their_own(browser: Browser) -> None:
    for _ in range(2):
        with browser.new_page(base_url=URL) as page:
            page.goto("/docs/")
            assert page.title() == "paper-referee API"
            assert try_out(page, "create_session") == 401
            page.goto("/docs/")
            assert [try_out(page, operation) for operation in ("create_account", "create_session")] == [201, 201]


def test_the_docs_page_shows_pictures_and_each_errors_own_example(browser: Browser, alice: Player, bob: Player) -> None:
    game = overturned(alice, bob).page.removeprefix("/games/")
    with browser.new_page(base_url=URL) as page:
        page.goto("/docs/")
        for operation in ("get_picture_svg", "get_picture_png"):
            assert try_out(page, operation, game) == 200
            picture = page.locator(f".opblock[id$='-{operation}'] .live-responses-table img")
            expect(picture).not_to_have_js_property("naturalWidth", 0)
        example = page.locator(".opblock[id$='-get_picture_png'] tr[data-code='404'] pre.example")
        assert json.loads(example.inner_text())["code"] == "not_found"


@pytest.mark.parametrize("language", ["uk", "ru"])
def test_a_game_page_keeps_its_language_and_fits_a_phone(page: Page, alice: Player, bob: Player, language: str) -> None:
    page.set_viewport_size({"width": PHONE, "height": 740})
    page.goto(f"{overturned(alice, bob).page}?lang={language}")
    page.locator("#first").click()
    expect(page.locator("#told")).to_contain_text({"uk": "створює гру", "ru": "создаёт партию"}[language])
    page.locator("h1 a").first.click()
    expect(page.locator("html")).to_have_attribute("lang", language)
    for path in ["/", "/check", "/errors", "/leaderboards/battleship", f"/players/{alice.name}"]:
        page.goto(f"{path}?lang={language}")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE, path
