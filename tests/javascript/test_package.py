"""The package says what the server says."""

import json
import os
import secrets
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

from conftest import Runner, in_page
from playwright.sync_api import Page

LOGS = Path(__file__).parents[1] / "fixtures/logs"
SHIPS = ["А1-А4", "В1-В3", "Д1-Д3", "Ж1-Ж2", "И1-И2", "А6-А7", "В6", "Д6", "Ж6", "И6"]


def server(path: str, body: object = None, token: str = "", method: str | None = None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(os.environ["REFEREE_URL"] + path, data, headers, method=method)
    try:
        with urllib.request.urlopen(request, timeout=60) as answer:
            return json.load(answer) if "json" in answer.headers["content-type"] else answer.read().decode()
    except urllib.error.HTTPError as error:
        return {"refused": json.load(error)["code"]}


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def test_every_committed_log_gets_the_servers_audit(run: Runner) -> None:
    paths = sorted(LOGS.rglob("*.log.json"))
    assert len(paths) >= 20
    logs = [read(path) for path in paths]
    forged = [{**log, "events": log["events"][:1] + log["events"][2:]} for log in logs]
    expected = [server("/v1/audits", {"log": log}) for log in logs + forged]
    assert [audit["intact"] for audit in expected] == [True] * len(logs) + [False] * len(logs)

    assert run([["audit", log] for log in logs + forged]) == expected
    signed = run([["audit", path.read_text(encoding="utf-8"), read(path.parent / "jwks.json")] for path in paths])
    assert signed == [{**audit, "signature": "valid"} for audit in expected[: len(logs)]]


def test_fleets_words_and_refusals_are_the_servers(run: Runner) -> None:
    grid, rules = server("/v1/fleets/check", {"ships": SHIPS})["grid"], {"corner_touch": True}
    classic = {"preset": "classic", "fleet": [5, 4]}
    words = [("uk", "коти"), ("ru", "Елка"), ("ru", "стоматология"), ("en", "scissors"), ("en", "running"), ("xx", "a")]
    cases: list[tuple[list[Any], str, Any]] = [
        *((["checkWord", *word], "/v1/words/check", {"language": word[0], "word": word[1]}) for word in words),
        (
            ["checkWord", "en", "ŻÓŁW  ÓW", {"alphabet": "żółw", "phrases": True}],
            "/v1/words/check",
            {"word": "ŻÓŁW  ÓW", "alphabet": "żółw", "phrases": True},
        ),
        (["checkFleet", SHIPS], "/v1/fleets/check", {"ships": SHIPS}),
        (["checkFleet", ["Я1"]], "/v1/fleets/check", {"ships": ["Я1"]}),
        (["checkFleet", "." + grid[1:], rules], "/v1/fleets/check", {"grid": "." + grid[1:], "rules": rules}),
        (
            ["checkFleet", ["A1-A5", "B1-B4"], classic],
            "/v1/fleets/check",
            {"ships": ["A1-A5", "B1-B4"], "rules": classic},
        ),
        (["audit", {"log": {"format": 99}}], "/v1/audits", {"log": {"format": 99}}),
    ]
    assert run([call for call, _, _ in cases]) == [server(path, body) for _, path, body in cases]


def test_the_server_accepts_a_seal_and_its_proof_holds(run: Runner) -> None:
    accounts = [{"username": f"p{secrets.token_hex(6)}", "password": "a long secret"} for _ in range(2)]
    setter, guesser = (server("/v1/accounts", account)["access_token"] for account in accounts)
    rules = {"language": "en", "show_ends": False}
    game_id = server("/v1/games", {"kind": "hangman", "mode": "paper", "hangman": rules}, setter)["id"]
    game, salt = f"/v1/games/{game_id}", secrets.token_hex(16)
    server(f"{game}/join", {}, guesser)
    [seal] = run([["seal", game_id, 0, salt, "cat"]])
    server(f"{game}/word", {"seal": seal, "pattern": "___"}, setter, "PUT")
    server(f"{game}/resign", {}, guesser)
    server(f"{game}/reveal", {"sheet": "cat", "salt": salt}, setter)
    assert server(f"{game}/accept", {}, guesser)["status"] == "finished"
    for _ in range(600):
        if isinstance(proof := server(f"{game}/proof"), str):
            break
        time.sleep(0.1)

    keys, log = server("/v1/archive")["keys"], server(f"{game}/log")
    assert log["sheets"] == [{"seat": 0, "sheet": "cat"}]
    other_log = {**log, "sheets": [{"seat": 0, "sheet": "dog"}]}
    checks = run([["verifyProof", proof, *rest] for rest in [[keys], [keys, log], [[]], [keys, other_log]]])
    assert [check["valid"] for check in checks] == [True, True, False, False]
    assert checks[0]["entry"]["game_id"] == game_id
    assert run([["verifyProof", "<html>", keys]]) == [{"refused": "invalid_request"}]


def test_only_the_lexicon_that_is_needed_is_fetched_and_no_other_file_stands_for_it(page: Page) -> None:
    fetched: list[str] = []
    page.on("request", lambda request: fetched.append(request.url))
    in_page(page, [["audit", read(LOGS / "battleship-paper.log.json")], ["checkFleet", SHIPS]])
    assert [url.split("/dist/")[1] for url in fetched if "/dist/" in url] == ["referee.wasm"]

    page.route("**/nouns.txt", lambda route: route.fulfill(body="<html>"), times=1)
    assert in_page(page, [["checkWord", "en", "cat"]]) == [{"refused": "unavailable"}]
    assert in_page(page, [["checkWord", "en", "cat"]]) == [{"word": "cat", "legal": True}]
    assert {url.split("/lexicon/")[1][:2] for url in fetched if "/lexicon/" in url} == {"en"}
