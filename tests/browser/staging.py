"""Sets games up through the API of the server at REFEREE_URL."""

import json
import os
import secrets
import urllib.request
from dataclasses import dataclass
from typing import Any

URL = os.environ["REFEREE_URL"].rstrip("/")
PASSWORD = "a long secret"
FLEET = "#.#.#.#.#.\n#.#.#.#.#.\n#.#.#.....\n#.........\n..........\n#.#.#.#.#.\n#.........\n..........\n..........\n.........."
HOSTILE = "<img src=x onerror=alert(1)>\"' \u2069\u202eשלום " + "W" * 50


def call(method: str, path: str, body: object = None, token: str = "") -> Any:
    request = urllib.request.Request(
        URL + path,
        data=None if body is None else json.dumps(body).encode(),
        headers={"Authorization": f"Bearer {token}"} if token else {},
        method=method,
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=60) as response:
        return json.load(response)


def fresh_name(start: str) -> str:
    """As long as a name can be, and new on a server that has seen other runs."""
    return f"{start}_{secrets.token_hex(16)}"[:32]


class Player:
    def __init__(self, name: str) -> None:
        self.name = name
        account = {"username": name, "password": PASSWORD}
        self.token: str = call("POST", "/v1/accounts", account)["access_token"]

    def post(self, path: str, **body: object) -> Any:
        return call("POST", path, body, self.token)

    def put(self, path: str, **body: object) -> Any:
        return call("PUT", path, body, self.token)


@dataclass
class Game:
    page: str
    api: str


def join(creator: Player, other: Player, **terms: object) -> Game:
    page = f"/games/{creator.post('/v1/games', **terms)['id']}"
    other.post(f"/v1{page}/join")
    return Game(page, f"/v1{page}")


def battleship(alice: Player, bob: Player, mode: str) -> Game:
    game = join(alice, bob, kind="battleship", mode=mode, first_move="creator")
    for player in (alice, bob):
        player.put(f"{game.api}/fleet", grid=FLEET)
    return game


def overturned(alice: Player, bob: Player) -> Game:
    """Bob calls a hit at В6 a miss, and Alice's inspection wins her the game."""
    game = battleship(alice, bob, "paper")
    alice.post(f"{game.api}/shots", cell="В6")
    bob.post(f"{game.api}/answers", cell="В6", answer="miss")
    alice.post(f"{game.api}/resign")
    alice.post(f"{game.api}/claims", type="violation", note=HOSTILE)
    bob.post(f"{game.api}/accept")
    return game
