"""examples/web: sign-in, a paper game behind a seal, and the verdict checked in the browser."""

import os
import shutil
from pathlib import Path

import httpx
from conftest import HOME, serving
from playwright.sync_api import Page, expect

URL = os.environ["REFEREE_URL"]


def test_a_lie_behind_a_seal_is_found_in_the_browser(page: Page) -> None:
    shutil.copytree(Path(__file__).parents[2] / "examples/web", HOME, dirs_exist_ok=True)
    index = Path(HOME) / "index.html"
    index.write_text(index.read_text(encoding="utf-8").replace("http://127.0.0.1:8080", URL), encoding="utf-8")
    guesser = httpx.Client(base_url=f"{URL}/v1", timeout=70, trust_env=False)
    session = guesser.post("accounts", json={"username": "guesser", "password": "a long secret"}).json()
    guesser.headers["Authorization"] = f"Bearer {session['access_token']}"
    expect.set_options(timeout=60_000)

    with serving(HOME) as address:
        page.goto(address)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_label("Username").fill("setter")
        page.get_by_label("Password").fill("a long secret")
        page.get_by_role("button", name="Register").click()
        page.get_by_role("button", name="Allow").click()

        for word, sign, part in [("cats", "#problem", "plural"), ("Gallows", "#state", "is open")]:
            page.get_by_label("An English noun").fill(word)
            page.get_by_role("button", name="Start a game").click()
            expect(page.locator(sign)).to_contain_text(part)
        game = f"games/{page.locator('#state').inner_text().split()[1]}"
        guesser.post(f"{game}/join").raise_for_status()
        expect(page.locator("#state")).to_contain_text("is playing")
        page.reload()

        for letter, places in [("a", "2"), ("l", "")]:
            guesser.post(f"{game}/guesses", json={"letter": letter}).raise_for_status()
            expect(page.locator("#state")).to_contain_text(f"“{letter}”")
            page.get_by_label("Its places").fill(places)
            page.get_by_role("button", name="Answer").click()
            expect(page.locator("#state")).to_contain_text("is playing")
        assert "gallows" not in guesser.get(f"{game}/log").text.replace('"scoring":"gallows"', "")
        guesser.post(f"{game}/resign").raise_for_status()
        guesser.post(f"{game}/claims", json={"type": "violation"}).raise_for_status()

        expect(page.locator("#verdict")).to_contain_text("the log is intact, and its signature is valid")
        expect(page.locator("#verdict")).to_contain_text("The letter l was denied, but it is at places 3, 4.")
