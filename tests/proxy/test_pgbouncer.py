"""The server behind PgBouncer in transaction mode."""

import json
import os
import subprocess
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from conftest import Pooled

OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def call(port: int, method: str, path: str, body: object = None, token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"http://127.0.0.1:{port}{path}", data, headers, method=method)
    try:
        with OPENER.open(request, timeout=60) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as error:
        raise AssertionError(f"{method} {path} {body}: {error.read().decode()}") from None


def run(url: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [os.environ["REFEREE_BIN"], "--database-url", url, "--listen", "127.0.0.1:0", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def play(ports: list[int], number: int) -> str:
    """One rated game, with each player at another instance. The setter follows it as a stream."""
    accounts = [{"username": f"{role}{number}", "password": "a long secret"} for role in ["setter", "guesser"]]
    setter, guesser = (call(ports[0], "POST", "/v1/accounts", account)["access_token"] for account in accounts)
    body = {"kind": "hangman", "rated": True, "hangman": {"language": "en"}}
    game: str = "/v1/games/" + call(ports[0], "POST", "/v1/games", body, setter)["id"]
    call(ports[1], "POST", f"{game}/join", {}, guesser)
    call(ports[0], "PUT", f"{game}/word", {"word": "garden"}, setter)
    with OPENER.open(f"http://127.0.0.1:{ports[0]}{game}/events", timeout=60) as stream:
        for letter in "arde":  # The ends are shown.
            call(ports[1], "POST", f"{game}/guesses", {"letter": letter}, guesser)
        events = [json.loads(line[6:]) for line in stream if line.startswith(b"data: ")]
    assert events == call(ports[1], "GET", f"{game}/log")["events"]
    return game


def test_games_streams_ratings_and_backups_work(pooled: Pooled, tmp_path: Path) -> None:
    ports = pooled.instance_ports
    with ThreadPoolExecutor(6) as threads:
        games = list(threads.map(lambda number: play(ports, number), range(6)))

    for game in games:
        audit = call(ports[0], "GET", f"{game}/audit")
        assert (audit["intact"], audit["final"]) == (True, True)
    backup = str(tmp_path / "backup")
    assert run(pooled.url, "--pooler", "on", "backup", backup).returncode == 0
    assert run(pooled.empty_url, "--pooler", "on", "restore", backup).returncode == 0
    assert " 6 games" in run(pooled.empty_url, "--pooler", "on", "ratings", "rebuild").stdout


def test_without_the_setting_the_server_names_it(pooled: Pooled) -> None:
    refused = run(pooled.url)
    assert refused.returncode == 1
    assert "REFEREE_POOLER=on" in refused.stderr
