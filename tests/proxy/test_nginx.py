"""Behind a round robin, everything is right and happens once. REFEREE_BIN is the path of the binary."""

import json
import re
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from http.client import HTTPConnection, HTTPResponse
from typing import Any

from conftest import Site

SHIPS = ["A1-A4", "C1-C3", "E1-E3", "G1-G2", "I1-I2", "A6-A7", "C6", "E6", "G6", "I6"]
DECKS = [
    f"{column}{row}"
    for column, rows in {"A": "123467", "C": "1236", "E": "1236", "G": "126", "I": "126"}.items()
    for row in rows
]
BATTLESHIP = {"kind": "battleship", "battleship": {"alphabet": "latin"}}


@dataclass
class Caller:
    port: int
    name: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    address: str = "127.0.0.1"

    def open(self, method: str, path: str, body: object = None) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=90, source_address=(self.address, 0))
        headers = {"Connection": "close", **self.headers}
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        return connection.getresponse()

    def ask(self, method: str, path: str, body: object = None) -> tuple[int, Any]:
        with closing(self.open(method, path, body)) as response:
            return response.status, json.loads(response.read() or "{}")

    def ok(self, method: str, path: str, body: object = None) -> Any:
        status, answer = self.ask(method, path, body)
        assert status < 300, answer
        return answer

    def follow(self, path: str) -> Iterator[Any]:
        response = self.open("GET", path)
        assert response.status == 200
        return (json.loads(line[6:]) for line in response if line.startswith(b"data: "))

    def with_header(self, name: str, value: str) -> "Caller":
        return replace(self, headers={**self.headers, name: value})


def register(site: Site) -> Caller:
    name = f"p{uuid.uuid4().hex[:12]}"
    session = Caller(site.port).ok("POST", "/v1/accounts", {"username": name, "password": "a long secret"})
    return Caller(site.port, name, {"Authorization": f"Bearer {session['access_token']}"})


def at_once(callers: list[Caller], method: str, path: str, body: object = None) -> list[tuple[int, Any]]:
    with ThreadPoolExecutor(len(callers)) as pool:
        return list(pool.map(lambda caller: caller.ask(method, path, body), callers))


def create(creator: Caller, **terms: object) -> str:
    return f"/v1/games/{creator.ok('POST', '/v1/games', {**BATTLESHIP, **terms})['id']}"


def logged(caller: Caller, game: str) -> Counter[str]:
    assert caller.ok("GET", f"{game}/audit")["intact"]
    return Counter(event["type"] for event in caller.ok("GET", f"{game}/log")["events"])


def eventually(holds: Callable[[], bool]) -> None:
    give_up = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < give_up
        time.sleep(0.1)


def shots_served(port: int) -> int:
    metrics = Caller(port).open("GET", "/metrics").read().decode()
    return sum(map(int, re.findall(r'_count\{[^\n]*/shots",status="200"\} (\d+)', metrics)))


def test_a_game_whose_every_shot_is_sent_four_times_is_played_streamed_and_rated_once(site: Site) -> None:
    players = [register(site), register(site)]
    served_before = [shots_served(port) for port in site.instance_ports]
    game = create(players[0], rated=True)
    # Two in a row reach both instances.
    event_streams = [Caller(site.port).follow(f"{game}/events") for _ in range(2)]
    account_streams = [players[0].follow("/v1/me/events") for _ in range(2)]
    players[1].ok("POST", f"{game}/join")
    at_once(players, "PUT", f"{game}/fleet", {"ships": SHIPS})
    winner = players[players[0].ok("GET", game)["awaiting"][0]["seat"]]

    for cell in DECKS:
        replies = at_once([winner] * 4, "POST", f"{game}/shots", {"cell": cell})
        assert sorted(shot["repeated"] for _, shot in replies) == [False, True, True, True]
        assert len({shot["answer"] for _, shot in replies}) == 1
        if cell == DECKS[0]:
            # Nothing more happens until each stream has shown it, so a proxy that held it back would fail here.
            seq = replies[0][1]["game"]["seq"]
            assert all(any(view["seq"] == seq for view in stream) for stream in account_streams)

    counts = logged(winner, game)
    assert (counts["shot"], counts["finished"]) == (20, 1)
    for stream in event_streams:
        assert list(stream) == winner.ok("GET", f"{game}/log")["events"]
    assert all(any(view["status"] == "finished" for view in stream) for stream in account_streams)
    [rating] = winner.ok("GET", f"/v1/players/{winner.name}")["ratings"]
    assert (rating["games"], round(rating["rating"], 1)) == (1, 1662.3)
    assert all(shots_served(port) > before for port, before in zip(site.instance_ports, served_before, strict=True))


def test_one_of_many_who_join_at_once_gets_the_seat(site: Site) -> None:
    creator, *joiners = [register(site) for _ in range(11)]
    game = create(creator)

    replies = at_once(joiners, "POST", f"{game}/join")

    assert Counter((status, body.get("code")) for status, body in replies) == {(200, None): 1, (409, "game_full"): 9}
    assert logged(creator, game)["joined"] == 1


def test_creations_with_one_key_make_one_game(site: Site) -> None:
    creator = register(site).with_header("Idempotency-Key", "once")

    replies = at_once([creator] * 6, "POST", "/v1/games", BATTLESHIP)

    [game] = creator.ok("GET", "/v1/me/games")["items"]
    assert {body["id"] for _, body in replies} == {game["id"]}


def test_seekers_who_come_at_once_get_one_game_each(site: Site) -> None:
    seekers = [register(site) for _ in range(8)]

    seeks = at_once(seekers, "POST", "/v1/seeks", BATTLESHIP)

    games: Counter[str] = Counter()
    for seeker, (_, seek) in zip(seekers, seeks, strict=True):
        [game] = seeker.ok("GET", "/v1/me/games")["items"]
        assert seeker.ok("GET", f"/v1/seeks/{seek['id']}")["game_id"] == game["id"]
        games[game["id"]] += 1
    assert list(games.values()) == [2] * 4


def test_a_sign_out_reaches_both_instances(site: Site) -> None:
    player = register(site)
    direct = [replace(player, port=port) for port in site.instance_ports]
    assert [status for status, _ in at_once(direct, "GET", "/v1/me")] == [200, 200]

    player.ok("DELETE", "/v1/sessions/current")

    eventually(lambda: [status for status, _ in at_once(direct, "GET", "/v1/me")] == [401, 401])


def test_a_deadline_passes_once_with_nobody_asking(site: Site) -> None:
    players = [register(site), register(site)]
    game = create(players[0], move_seconds=2)
    stream = players[0].follow(f"{game}/events")

    players[1].ok("POST", f"{game}/join")

    assert list(stream)[-1]["reason"] == "timeout"
    assert logged(players[0], game)["aborted"] == 1


def test_the_built_in_player_takes_each_turn_once(site: Site) -> None:
    player = register(site)
    game = create(player, house="normal", first_move="creator")
    view = player.ok("PUT", f"{game}/fleet", {"ships": SHIPS})
    cells = (f"{column}{row}" for row in range(1, 11) for column in "ABCDEFGHIJ")

    while view["awaiting"]:
        if view["awaiting"][0]["seat"] == 0:
            view = player.ok("POST", f"{game}/shots", {"cell": next(cells)})["game"]
        else:
            view = player.ok("GET", f"{game}?after={view['seq']}")

    events = player.ok("GET", f"{game}/log")["events"]
    shots = [(event["seat"], event["cell"]) for event in events if event["type"] == "shot"]
    assert len(shots) == len(set(shots))
    assert (view["result"]["reason"], logged(player, game)["finished"]) == ("fleet_sunk", 1)


def is_limited(caller: Caller, requests: int) -> bool:
    """Each request claims to come from another address."""
    liars = (
        caller.with_header("X-Forwarded-For", f"192.0.{number // 250}.{number % 250}") for number in range(requests)
    )
    return any(liar.ask("POST", "/v1/accounts")[0] == 429 for liar in liars)


def test_a_forwarded_address_counts_only_from_the_proxy(site: Site) -> None:
    assert is_limited(Caller(site.port, address="127.0.0.2"), 1000)
    assert not is_limited(Caller(site.port, address="127.0.0.3"), 50)
    assert is_limited(Caller(site.instance_ports[0], address="127.0.0.4"), 1000)


def test_a_body_over_the_limit_gets_the_coded_refusal(site: Site) -> None:
    status, problem = Caller(site.port).ask("POST", "/v1/audits", {"record": " " * 1024 * 1024})

    assert (status, problem["code"]) == (413, "too_large")
