"""Generated requests, valid and not, get no 500 and no answer outside the document from REFEREE_URL."""

import os
import secrets
import subprocess
from pathlib import Path

import httpx

URL = os.environ["REFEREE_URL"]
HERE = Path(__file__).parent


def register():
    account = {"username": f"st-{secrets.token_hex(6)}", "password": secrets.token_hex()}
    token = httpx.post(f"{URL}/v1/accounts", json=account).json()["access_token"]
    return token, httpx.Client(base_url=f"{URL}/v1", headers={"Authorization": f"Bearer {token}"})


def prepare(player, opponent, kind, mode, stage):
    terms = {"kind": kind, "mode": mode, "first_move": "opponent"}
    game = opponent.post("games", json=terms).raise_for_status().json()["id"]
    player.post(f"games/{game}/join").raise_for_status()
    if stage != "setup":
        for owner in (player, opponent) if kind == "battleship" else (opponent,):
            sheet = "fleet" if kind == "battleship" else "word"
            owner.put(f"games/{game}/{sheet}", json={"random": True}).raise_for_status()
    if stage == "ended":
        player.post(f"games/{game}/resign").raise_for_status()
    return game


def test_schemathesis_finds_nothing_and_reaches_real_games(tmp_path):
    (token, player), (_, opponent) = register(), register()
    games = [
        prepare(player, opponent, kind, mode, stage)
        for stage in ("setup", "playing", "ended")
        for mode in ("refereed", "paper")
        for kind in ("battleship", "hangman")
    ]
    before = {game: player.get(f"games/{game}").json()["seq"] for game in games}

    settings = {"REFEREE_TOKEN": token, "REFEREE_GAMES": " ".join(games), "PYTHONPATH": str(HERE)}
    command = ["schemathesis", "--config-file", HERE / "schemathesis.toml", "run", f"{URL}/openapi.json"]
    subprocess.run(command, env=os.environ | settings, cwd=tmp_path, check=True)

    after = {game["id"]: game["seq"] for game in player.get("me/games", params={"limit": 1000}).json()["items"]}
    assert any(after[game] > seq for game, seq in before.items()), "it acted in no prepared game"
    assert after.keys() - before.keys(), "it created no game"
