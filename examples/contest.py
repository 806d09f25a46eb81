"""A Battleship tournament between three bots, as managed players of one new account."""

import argparse
import json
import random
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError

from bot import URL, request

Cell = tuple[int, int]
Strategy = Callable[[list[str]], Cell]


def marked(rows: list[str], mark: str) -> list[Cell]:
    return [(x, y) for y, row in enumerate(rows) for x, own in enumerate(row) if own == mark]


def gambler(rows: list[str]) -> Cell:
    return random.choice(marked(rows, "."))


def sweeper(rows: list[str]) -> Cell:
    return marked(rows, ".")[0]


def hunter(rows: list[str]) -> Cell:
    """Fires beside a hit, and never diagonally from one, where no ship can lie."""
    hits = marked(rows, "x")

    def promise(cell: Cell) -> tuple[bool, bool, float]:
        distances = {(cell[0] - x) ** 2 + (cell[1] - y) ** 2 for x, y in hits}
        return 2 not in distances, 1 in distances, random.random()

    return max(marked(rows, "."), key=promise)


def messages(stream: Iterable[bytes]) -> Iterator[Any]:
    return (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))


class Organiser:
    def __init__(self, username: str) -> None:
        self.headers: dict[str, str] = {}
        self.strategies: dict[str, Strategy] = {}
        account = {"username": username, "password": secrets.token_hex()}
        session = self.call("POST", "/v1/accounts", account)
        self.headers["Authorization"] = f"Bearer {session['access_token']}"

    def call(self, method: str, path: str, body: Any = None, player: str | None = None) -> Any:
        headers = self.headers | ({"Referee-As": player} if player else {})
        with request(method, path, headers, body) as answer:
            return json.load(answer)

    def enter(self, group: Any, username: str, strategy: Strategy) -> None:
        entry = {"external_id": strategy.__name__, "username": username, "bot": True}
        player = self.call("POST", "/v1/me/players", entry)["id"]
        invitation = {"invite_code": group["invite_code"]}
        self.call("POST", f"/v1/groups/{group['id']}/join", invitation, player)
        self.strategies[player] = strategy

    def move(self, game: Any) -> None:
        """The stream shows each game as one of its players sees it, and `you` says which."""
        seat, path = game["you"], f"/v1/games/{game['id']}"
        player = game["players"][seat]["id"]
        if {"seat": seat, "action": "fleet"} in game["awaiting"]:
            self.call("PUT", f"{path}/fleet", {"random": True}, player)
        elif {"seat": seat, "action": "shot"} in game["awaiting"]:
            x, y = self.strategies[player](game["battleship"]["boards"][1 - seat]["rows"])
            self.call("POST", f"{path}/shots", {"column": x + 1, "row": y + 1}, player)

    def play(self) -> None:
        with request("GET", "/v1/me/events?managed=true", self.headers) as stream:
            for game in messages(stream):
                try:
                    self.move(game)
                except HTTPError as error:
                    if error.code != 409:  # The game has moved on, and the stream will say how.
                        raise

    def follow(self, path: str) -> Any:
        """Plays the bots' games, and returns the tournament as it ends. Its stream closes then."""
        threading.Thread(target=self.play, daemon=True).start()
        with request("GET", f"{path}/events", self.headers) as stream:
            *_, tournament = messages(stream)
        if tournament["status"] != "finished":
            raise SystemExit("The server closed the stream before the tournament finished.")
        return tournament


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", choices=["round_robin", "swiss", "knockout"], default="round_robin")
    chosen = parser.parse_args().format
    run = secrets.token_hex(3)  # A name is never given out twice.
    organiser = Organiser(f"organiser-{run}")
    group = organiser.call("POST", "/v1/groups", {"name": "Bot contest"})
    bots = {f"{strategy.__name__}-{run}": strategy for strategy in (gambler, sweeper, hunter)}
    for username, strategy in bots.items():
        organiser.enter(group, username, strategy)

    plan = {"name": "Bot cup", "format": chosen, "game": {"kind": "battleship"}, "players": list(bots)}
    path = "/v1/tournaments/" + organiser.call("POST", f"/v1/groups/{group['id']}/tournaments", plan)["id"]
    print(f"Playing {URL}{path}", flush=True)
    tournament = organiser.follow(path)

    line = "{place:>5}  {username:<16}{points:>7}{games:>7}{wins:>7}{losses:>7}"
    print(line.format_map({column: column for column in tournament["standings"][0]}))
    for row in tournament["standings"]:
        print(line.format_map(row))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
