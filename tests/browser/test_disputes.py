"""The pages on a phone, as a parent and a cheated player use them."""

import json

import pytest
from playwright.sync_api import Page, expect
from staging import FLEET, Player, call, overturned

UPRIGHT = (360, 640)
SIDEWAYS = (640, 300)
WHOLLY = 0.99  # Chromium rounds the share of an SVG element that is in view.
NINE_ROWS = FLEET.rsplit("\n", 1)[0]


@pytest.fixture
def phone(page: Page) -> Page:
    page.set_viewport_size({"width": UPRIGHT[0], "height": UPRIGHT[1]})
    return page


@pytest.mark.parametrize(("width", "height"), [UPRIGHT, SIDEWAYS])
def test_a_finding_leads_to_its_ring(page: Page, alice: Player, bob: Player, width: int, height: int) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.goto(overturned(alice, bob).page)
    link = page.locator(".findings a")

    link.press("Enter")

    expect(page.locator("#told")).to_contain_text("answers “В6”: miss")
    expect(page.locator("svg .finding")).to_be_in_viewport(ratio=WHOLLY)
    expect(link).to_be_focused()
    expect(page.locator("#sheet-1").get_by_role("img", name="Ships: А1-А4")).to_be_visible()


def test_a_short_field_is_asked_about_once(phone: Page) -> None:
    question = phone.get_by_role("heading", name="Was this a slip")
    confirm = phone.get_by_role("button", name="No slip")
    field = phone.get_by_label("Field of seat 1")
    phone.goto("/check")
    phone.get_by_text("Battleship, played on paper").click()
    field.fill("\n" + NINE_ROWS)
    phone.get_by_role("button", name="Check Battleship").click()
    expect(question).to_be_in_viewport()
    expect(field).to_have_value("\n" + NINE_ROWS)

    field.fill(NINE_ROWS.rsplit("\n", 1)[0])
    confirm.click()
    expect(phone.get_by_role("alert")).to_contain_text("8 high")

    confirm.click()
    expect(phone.locator("#audit")).to_contain_text("Seat 1: wrong size")
    expect(question).to_have_count(0)


def test_an_uploaded_record_is_confirmed_without_choosing_it_again(phone: Page) -> None:
    record = json.dumps({"kind": "hangman", "hangman": {"sheet": "шибениця", "pattern": "ш___я"}}, indent=1)
    phone.goto("/check")
    phone.get_by_label("Or choose a file").set_input_files(
        {"name": "game.json", "mimeType": "text/plain", "buffer": record.encode("utf-16")}
    )
    phone.get_by_role("button", name="Check the log or record").click()
    phone.get_by_role("button", name="No slip").click()
    expect(phone.locator("#audit")).to_contain_text("Seat 0: wrong pattern")


def test_tracking_sheets_settle_a_game_in_which_both_lied(phone: Page) -> None:
    phone.goto("/check")
    phone.get_by_text("Battleship, played on paper").click()
    for label, text in {
        "Field of seat 0": FLEET,
        "Field of seat 1": FLEET,
        "Shots": "0 А1 ранил\n\n0 В6 мимо\n1 Д6 мимо",
        "Hits noted by seat 0": "а1",
        "Misses noted by seat 0": "в 6",
        "Misses noted by seat 1": "Д7",
    }.items():
        phone.get_by_label(label).fill(text)
    phone.get_by_role("button", name="Check Battleship").click()
    expect(phone.locator("#state")).to_have_text("Seat 0 wins after the cross-check.")

    phone.get_by_role("link", name="line 4 of “Shots”").click()
    expect(phone.locator("#sheet-0 .finding")).to_be_in_viewport(ratio=WHOLLY)


def test_an_unsigned_log_is_warned_of_on_the_first_screen(phone: Page, alice: Player, bob: Player) -> None:
    log = call("GET", f"{overturned(alice, bob).api}/log")
    del log["receipt"]
    phone.goto("/check")
    phone.get_by_label("Paste it").fill(json.dumps(log))
    phone.get_by_role("button", name="Check the log or record").click()
    expect(phone.get_by_role("alert")).to_contain_text("was not checked")
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=WHOLLY)
