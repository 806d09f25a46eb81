"""Play Battleship or Hangman in the terminal, against the built-in player or a friend.

Two friends each name the other with --against. The same command resumes an unfinished game.
The password is asked for, or taken from REFEREE_PASSWORD. A new name is registered.
"""

import argparse
import json
import os
from getpass import getpass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError

from bot import URL, request

COLUMNS = {"cyrillic": "АБВГДЕЖЗИК", "latin": "ABCDEFGHIJ"}
TRADITIONAL_FLEET = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]
PROMPTS = {
    "fleet": "Your ships, like {0}1-{0}4, parted by commas (Enter for a random fleet): ",
    "word": "Your word (Enter for a random one): ",
    "shot": "Your shot, like {0}1 (or /resign): ",
    "guess": "A letter or the word (or /resign): ",
    "decision": "You are accused of peeking. Type admit, or Enter to deny: ",
}


class RefusedError(Exception):
    def __init__(self, problem: Any) -> None:
        super().__init__(problem["detail"])
        self.code: str = problem["code"]


class Player:
    def __init__(self, username: str, password: str) -> None:
        self.credentials = {"username": username, "password": password}
        self.headers: dict[str, str] = {}
        try:
            self.sign_in("/v1/accounts")
            print(f"Registered {username}.")
        except RefusedError as refusal:
            if refusal.code != "username_taken":
                raise
            self.sign_in("/v1/sessions")

    def sign_in(self, path: str) -> None:
        self.headers = {}
        session = self.call("POST", path, self.credentials)
        self.headers = {"Authorization": f"Bearer {session['access_token']}"}

    def call(self, method: str, path: str, body: Any = None) -> Any:
        try:
            with request(method, path, self.headers, body) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code != 401 or not self.headers:
                raise RefusedError(json.load(error)) from None
        self.sign_in("/v1/sessions")  # The access token has expired.
        return self.call(method, path, body)


def is_against(game: Any, options: argparse.Namespace) -> bool:
    if not options.against:
        return bool(game.get("house") == options.level)
    players = [*game["players"], game.get("challenged", {})]
    return options.against.lower() in (own.get("username", "").lower() for own in players)


def find_game(player: Player, options: argparse.Namespace) -> Any:
    for status in ("playing", "setup", "open"):
        for game in player.call("GET", f"/v1/me/games?kind={options.kind}&status={status}")["items"]:
            if game["mode"] == "refereed" and is_against(game, options):
                return player.call("GET", f"/v1/games/{game['id']}")
    rules = {"alphabet": "latin" if options.language == "en" else "cyrillic"}
    if options.preset:
        rules["preset"] = options.preset
    if options.kind == "hangman":
        rules = {"language": options.language, "setter": "creator" if options.against else "opponent"}
    opponent = {"opponent": options.against} if options.against else {"house": options.level}
    return player.call("POST", "/v1/games", {"kind": options.kind, options.kind: rules, **opponent})


def describe(rules: Any) -> str:
    """A game of Battleship leaves out the rules that are at their defaults."""
    size, lengths = rules.get("size", 10), "-".join(map(str, rules.get("fleet", TRADITIONAL_FLEET)))
    touch = "may touch" if rules.get("side_touch") else "may not touch by a side"
    turn = "a hit earns another shot" if rules.get("extra_shot", True) else "you fire in turns"
    return f"The field is {size} by {size}, and {turn}. The ships are {lengths}, and {touch}."


def show_fields(battleship: Any, seat: int) -> None:
    own, other = battleship["boards"][seat], battleship["boards"][1 - seat]
    letters = " ".join(COLUMNS[battleship["rules"]["alphabet"]][: len(own["rows"])])
    print(f"\n   Yours: {own['afloat']:>2} afloat        Theirs: {other['afloat']:>2} afloat")
    print(f"   {letters}     {letters}")
    for number, (left, right) in enumerate(zip(own["rows"], other["rows"], strict=True), 1):
        print(f"{number:>2} {' '.join(left)}  {number:>2} {' '.join(right)}")


def show_puzzles(hangman: Any) -> None:
    for puzzle in hangman["puzzles"]:
        print(f"\n  {' '.join(puzzle['mask'])}    {puzzle.get('hint', '')}")
        count = f"{len(puzzle['parts'])} of {hangman['rules']['parts']}"
        print(f"  Misses ({count}): {' '.join(puzzle['misses'])}")
        if "word" in puzzle:
            print(f"  The word: {puzzle['word']}")


def show(game: Any, seat: int) -> None:
    if game["kind"] == "battleship":
        show_fields(game["battleship"], seat)
    else:
        show_puzzles(game["hangman"])


def read_move(game: Any, action: str) -> tuple[str, str, Any]:
    """The server reads what people type, so it is passed on as it is."""
    if action == "join":
        return "POST", "join", {"accept_rules": True}
    if action == "fleet":
        print(describe(game["battleship"]["rules"]))
    columns = COLUMNS[game["battleship"]["rules"]["alphabet"]] if "battleship" in game else ""
    typed = input(PROMPTS[action].format(*columns)).strip()
    if typed == "/resign":
        return "POST", "abort" if game["status"] == "setup" else "resign", {}
    match action:
        case "fleet":
            return "PUT", "fleet", {"ships": typed.split(",")} if typed else {"random": True}
        case "word":
            return "PUT", "word", {"word": typed} if typed else {"random": True}
        case "shot":
            return "POST", "shots", {"cell": typed}
        case "guess":
            return "POST", "guesses", {"word" if len(typed) > 1 else "letter": typed}
        case _:
            return "POST", "admit" if typed == "admit" else "deny", {}


def take_turn(player: Player, game: Any, action: str) -> None:
    while True:
        method, route, body = read_move(game, action)
        try:
            reply = player.call(method, f"/v1/games/{game['id']}/{route}", body)
        except RefusedError as refusal:
            if action == "join":
                raise
            print(refusal)
            if refusal.code == "game_over":
                return
            continue
        if reply.get("repeated"):
            print("You have tried that before. It costs nothing.")
            continue
        if "cell" in reply:
            print(f"{reply['cell']}: {reply['answer']}")
        return


def play(player: Player, game: Any) -> None:
    seat, path, shown = game.get("you", 1), f"/v1/games/{game['id']}", None
    while game["status"] not in ("finished", "aborted"):
        action = next((wait["action"] for wait in game["awaiting"] if wait["seat"] == seat), None)
        if game["status"] == "playing" and shown != game["seq"] and (action or "hangman" in game):
            show(game, seat)
        if action:
            take_turn(player, game, action)
        elif shown != game["seq"] and "house" not in game:
            print("Waiting for the other player…", flush=True)
        shown = game["seq"]
        game = player.call("GET", f"{path}?after={game['seq']}&wait=30")
    if game["status"] == "aborted":
        print(f"The game was called off ({game['aborted']['reason']}).")
        return
    show(game, seat)
    result = game["result"]
    ending = {seat: "You won", 1 - seat: "You lost"}.get(result.get("winner"), result["outcome"])
    print(f"\n{ending} ({result['reason'].replace('_', ' ')}). The audit: {URL}{path}/audit")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("username")
    parser.add_argument("kind", choices=["battleship", "hangman"])
    parser.add_argument("--against", metavar="FRIEND", help="default: the built-in player")
    parser.add_argument("--level", choices=["easy", "normal", "hard"], default="normal")
    parser.add_argument("--language", choices=["en", "uk", "ru"], default="en")
    parser.add_argument("--preset", choices=["classic"], help="default: the traditional Battleship")
    options = parser.parse_args()
    try:
        player = Player(options.username, os.environ.get("REFEREE_PASSWORD") or getpass())
        play(player, find_game(player, options))
    except RefusedError as refusal:
        raise SystemExit(str(refusal)) from None
    except (OSError, HTTPException) as error:
        raise SystemExit(f"No answer from {URL} ({error}). Start the server, then retry.") from None
    except (KeyboardInterrupt, EOFError):
        print("\nThe game is kept. The same command resumes it.")


if __name__ == "__main__":
    main()
