"""Generated requests, valid and not, get no 500 and no answer outside the document from REFEREE_URL."""

import json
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
    """A game in which `player` has seat 1, and owes what `stage` names."""
    owes_sheet = stage in ("sheet", "answer")
    terms = {"kind": kind, "mode": mode, "first_move": "creator" if owes_sheet else "opponent"}
    if kind == "hangman":
        terms["hangman"] = {"setter": "opponent" if owes_sheet else "creator"}
    game = opponent.post("games", json=terms).raise_for_status().json()["id"]
    waits = player.post(f"games/{game}/join").raise_for_status().json()["awaiting"]
    if stage == "sheet":
        return game
    for wait in waits:
        (opponent, player)[wait["seat"]].put(f"games/{game}/{wait['action']}", json={"random": True}).raise_for_status()
    if stage == "answer":
        route, move = ("shots", {"cell": "А1"}) if kind == "battleship" else ("guesses", {"letter": "и"})
        opponent.post(f"games/{game}/{route}", json=move).raise_for_status()
    if stage == "claim":
        player.post(f"games/{game}/resign").raise_for_status()
    return game


def test_schemathesis_finds_nothing_and_reaches_real_games(tmp_path):
    (token, player), (_, opponent) = register(), register()
    games = {
        f"{kind} {mode} {stage}": prepare(player, opponent, kind, mode, stage)
        for stage in ("sheet", "move", "answer", "claim")
        for mode in ("paper", "refereed")
        for kind in ("battleship", "hangman")
    }

    settings = {"REFEREE_TOKEN": token, "REFEREE_GAMES": json.dumps(games), "PYTHONPATH": str(HERE)}
    command = ["schemathesis", "--config-file", f"{HERE}/schemathesis.toml", "run", f"{URL}/openapi.json"]
    subprocess.run(command, env=os.environ | settings, cwd=tmp_path, check=True)

    successes = (tmp_path / "successes").read_text()
    for route in ("fleet", "word", "shots", "guesses", "answers", "claims", "audit"):
        assert f"direct /v1/games/{{id}}/{route}" in successes, f"no request to {route} got through"
    assert "linked /v1/games/{id}" in successes, "no link led to a game"
