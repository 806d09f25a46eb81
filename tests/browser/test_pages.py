"""The pages in Chromium. Run with REFEREE_URL set to a server with rate limits off."""

import json
from typing import Any

from playwright.sync_api import Browser, Page, expect
from staging import (
    FLEET,
    HOSTILE,
    PASSWORD,
    URL,
    Player,
    battleship,
    call,
    fresh_name,
    join,
    overturned,
)

PHONE_WIDTH = 360


def assert_fits_phone(page: Page) -> None:
    width = page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth)")
    assert width <= PHONE_WIDTH, page.url


def test_every_page_fits_a_phone_and_breaks_no_policy(page: Page, alice: Player, bob: Player) -> None:
    group = alice.post("/v1/groups", name=HOSTILE)
    for member in (alice, bob):
        member.post(f"/v1/groups/{group['id']}/join", invite_code=group["invite_code"])
    tournament = alice.post(
        f"/v1/groups/{group['id']}/tournaments",
        name=HOSTILE,
        game={"kind": "battleship"},
        players=[alice.name, bob.name],
    )
    rated = join(alice, bob, kind="hangman", rated=True)
    alice.put(f"{rated.api}/word", word="шибениця", hint=HOSTILE)
    bob.post(f"{rated.api}/guesses", word="шибениця")
    longest = join(alice, bob, kind="hangman", hangman={"dictionary": False})
    alice.put(f"{longest.api}/word", word="-".join("щ" * 32), hint="W" * 500)
    page.set_viewport_size({"width": PHONE_WIDTH, "height": 740})

    for path, status in {
        "/": 200,
        overturned(alice, bob).page: 200,
        rated.page: 200,
        longest.page: 200,
        "/leaderboards/hangman_guesser": 200,
        f"/players/{bob.name}": 200,
        f"/groups/{group['id']}": 200,
        f"/tournaments/{tournament['id']}": 200,
        "/errors": 200,
        "/errors/idempotency_mismatch": 200,
        "/nowhere": 404,
        "/check": 200,
    }.items():
        response = page.goto(path)
        assert response is not None and response.status == status
        expect(page.locator("h1")).to_be_visible()
        expect(page.locator("img")).to_have_count(0)
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert_fits_phone(page)

    page.goto(f"{rated.api}/picture.svg")
    faces = "document.fonts.load('16px Copybook').then(faces => faces.length)"
    assert page.evaluate(faces) == 1


def test_a_running_game_updates_by_itself(page: Page, alice: Player, bob: Player) -> None:
    game = battleship(alice, bob, "refereed")
    page.goto(game.page)
    expect(page.locator(".badge")).to_have_text("Live")

    alice.post(f"{game.api}/shots", cell="А1")
    expect(page.locator("#told")).to_contain_text("fires at А1: hit")
    expect(page.get_by_role("img", name="Hits: А1")).to_be_visible()

    # A reader who has stepped back stays there while the game goes on.
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#told")).to_contain_text("Play starts")
    bob.post(f"{game.api}/resign")
    expect(page.locator("#state")).to_have_text(f"{alice.name} wins by resignation.")
    expect(page.locator("#told")).to_contain_text("Play starts")
    expect(page.locator("#audit")).to_be_visible()


def test_a_game_is_stepped_through_by_keyboard(page: Page, alice: Player, bob: Player) -> None:
    game = overturned(alice, bob)
    last = call("GET", game.api)["seq"]
    page.goto(game.page)
    expect(page.locator("svg .finding")).to_have_count(1)

    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight"):
        page.keyboard.press(key)
    expect(page).to_have_url(f"{URL}{game.page}?seq={last - 2}")

    page.locator("#first").press("Enter")
    expect(page.locator("#told")).to_contain_text("creates the game")
    expect(page.locator("svg .finding")).to_have_count(0)
    page.locator("#next").press("Enter")
    expect(page.locator("#told")).to_contain_text("joins")
    expect(page.locator("#next")).to_be_focused()


def test_the_steps_work_without_script(browser: Browser, alice: Player, bob: Player) -> None:
    page = browser.new_page(java_script_enabled=False)
    page.goto(URL + overturned(alice, bob).page)
    page.locator(".findings a").click()
    expect(page.locator("#told")).to_contain_text("answers “В6”: miss")
    page.get_by_role("link", name="Back").click()
    expect(page.locator("#told")).to_contain_text("fires at В6.")
    page.close()


def test_the_check_takes_a_paste_an_upload_and_a_typed_game(page: Page, alice: Player, bob: Player) -> None:
    log = json.dumps(call("GET", f"{overturned(alice, bob).api}/log"), indent=1)
    submit = page.get_by_role("button", name="Check the log or record")
    marked = page.get_by_role("img", name="Named in a finding: В6")
    page.set_viewport_size({"width": PHONE_WIDTH, "height": 740})
    page.goto("/check")

    bad = '\n{"kind": "hangman",\n</textarea>}'
    page.get_by_label("Paste it").fill(bad)
    submit.click()
    expect(page.get_by_role("alert")).to_contain_text("Line 3: This is not JSON")
    expect(page.get_by_label("Paste it")).to_have_value(bad)

    page.get_by_label("Paste it").fill(log)
    submit.click()
    expect(marked).to_be_visible()
    assert_fits_phone(page)

    page.goto("/check")
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "log.json", "mimeType": "text/plain", "buffer": log.encode("utf-16")}
    )
    submit.click()
    expect(marked).to_be_visible()
    expect(page.locator("#audit")).to_contain_text("signature is valid")

    page.goto("/check")
    page.get_by_text("Battleship, played on paper").press("Enter")
    page.get_by_label("Field of seat 1").fill(FLEET)
    page.get_by_label("Shots").fill("0 А1 ранил\n0 В6 мимо")
    page.get_by_role("button", name="Check Battleship").click()
    expect(marked).to_be_visible()
    expect(page.get_by_label("Field of seat 1")).to_have_value(FLEET)


def execute(page: Page, operation: str, body: object = None, game: str = "") -> Any:
    """Fills in one operation of Swagger UI, and returns the answer."""
    block = page.locator(f'.opblock[id$="-{operation}"]')
    if "is-open" not in (block.get_attribute("class") or ""):
        block.locator(".opblock-summary-control").click()
    if game:
        block.locator('tr[data-param-name="id"] input').fill(game)
    if body is not None:
        block.locator("textarea.body-param__text").fill(json.dumps(body))
    # Swagger UI takes in what is typed only after a pause.
    page.wait_for_timeout(1000)
    with page.expect_response(lambda response: "/v1/" in response.url) as answer:
        block.get_by_role("button", name="Execute").click()
    assert answer.value.ok, answer.value.text()
    expect(block.locator(".live-responses-table")).to_be_visible()
    return answer.value.json()


def test_a_whole_game_is_played_from_the_docs_page(page: Page) -> None:
    page.goto("/docs/")
    account = {"username": fresh_name("reader"), "password": PASSWORD}
    session = execute(page, "create_account", account)
    page.locator(".auth-wrapper .authorize").click()
    page.locator(".modal-ux input").fill(session["access_token"])
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()

    rules = {"language": "en", "setter": "opponent"}
    new = {"kind": "hangman", "house": "easy", "hangman": rules}
    game = execute(page, "create_game", new)
    while game["status"] != "playing":
        game = call("GET", f"/v1/games/{game['id']}?after={game['seq']}")
    letters = iter("zqxjvkwfybghmpducltnsroiae")
    while game["status"] == "playing":
        game = execute(page, "make_guess", {"letter": next(letters)}, game["id"])["game"]

    audit = execute(page, "audit_game", game=game["id"])
    assert (audit["intact"], audit["final"], audit["findings"]) == (True, True, [])
    assert audit["result"] == game["result"]
