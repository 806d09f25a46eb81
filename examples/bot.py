"""A bot on one API token and one stream. Set REFEREE_TOKEN, and make `choose` cleverer."""

import json
import os
import random
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = os.environ.get("REFEREE_URL", "http://127.0.0.1:8080")
LETTERS = {"en": "eaiortnslcudpmhgbyfwkvxzjq", "ru": "оаеиртнкслвпмдуябзгьчыцшжфхйщюэъ"}
LETTERS["uk"] = "аонірикетвлспмудязбгьчцшхжйфюєїщґ"


def request(method: str, path: str, headers: dict[str, str], body: Any = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    # A stream sends keep-alives, so a minute of silence is a lost connection.
    return urlopen(Request(URL + path, data, headers, method=method), timeout=60)


def choose(game: Any, seat: int, action: str) -> tuple[str, str, Any]:
    """The method, route and body that do what the game awaits."""
    if action == "join":
        # This bot plays on any field, but knows only the letters of the three languages.
        if game["mode"] != "refereed" or "alphabet" in game.get("hangman", {}).get("rules", {}):
            return "POST", "decline", {"reason": "rules"}
        return "POST", "join", {"accept_rules": True}
    if action in ("fleet", "word"):
        return "PUT", action, {"random": True}
    if action == "shot":
        rows = game["battleship"]["boards"][1 - seat]["rows"]
        x, y = random.choice([(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."])
        return "POST", "shots", {"column": x + 1, "row": y + 1}
    if action == "guess":
        tried = next(own["tried"] for own in game["hangman"]["puzzles"] if own["guesser"] == seat)
        letters = LETTERS[game["hangman"]["rules"]["language"]]
        return "POST", "guesses", {"letter": next(own for own in letters if own not in tried)}
    return "POST", "deny" if action == "decision" else "resign", {}


def play(game: Any, headers: dict[str, str]) -> None:
    seat = game.get("you", 1)  # A challenge offers seat 1.
    if game["status"] == "finished":
        print(game["id"], f"as seat {seat}:", json.dumps(game["result"]), flush=True)
    for action in (wait["action"] for wait in game["awaiting"] if wait["seat"] == seat):
        method, route, body = choose(game, seat, action)
        try:
            request(method, f"/v1/games/{game['id']}/{route}", headers, body).close()
        except HTTPError as error:
            if error.code == 429 or error.code >= 500:
                raise
            if error.code != 409:  # 409: the game has moved on, and the stream will say how.
                print(game["id"], json.load(error)["detail"], flush=True)


def main() -> None:
    headers, resume = {"Authorization": f"Bearer {os.environ['REFEREE_TOKEN']}"}, ""
    while True:  # A new stream starts with every unfinished game, so no turn is ever lost.
        try:
            print("Playing as", json.load(request("GET", "/v1/me", headers))["username"], flush=True)
            with request("GET", "/v1/me/events", headers | {"Last-Event-ID": resume}) as stream:
                for line in stream:
                    if line.startswith(b"id:"):
                        resume = line[3:].decode().strip()
                    elif line.startswith(b"data:"):
                        play(json.loads(line[5:]), headers)
        except HTTPError as error:
            if error.code in (401, 403):
                raise SystemExit(json.load(error)["detail"]) from None
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException, ValueError) as error:
            print("Connecting again after:", error, flush=True)
            time.sleep(1)


if __name__ == "__main__":
    main()
