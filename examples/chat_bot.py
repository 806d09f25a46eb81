"""A chat bot in Ukrainian: each chat user is a managed player, and a webhook tells the bot whose turn it is.

The chat is a mock. Type lines like `Ян: /бій`, `Ян: /шибениця Олена` or `Ян: В6`, and the bot prints its replies.
Set REFEREE_TOKEN to a token with the scope `manage`. For a server on this machine, start it with
REFEREE_WEBHOOK_NETWORKS=127.0.0.1.
"""

import base64
import hmac
import json
import os
import queue
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = os.environ.get("REFEREE_URL", "http://127.0.0.1:8080")
GAMES: dict[str, dict[str, Any]] = {
    "/бій": {"kind": "battleship", "first_move": "creator"},
    "/шибениця": {"kind": "hangman", "hangman": {"language": "uk", "setter": "opponent"}},
}
ANSWERS = {"miss": "промах", "hit": "поранено", "sunk": "вбито"}
OLDEST_SECONDS = 300

# Chat lines and deliveries share one queue, so that one thread does all the work. None ends the chat.
inbox: queue.Queue[str | dict[str, Any] | None] = queue.Queue()


def call(method: str, path: str, body: Any = None, player: str = "") -> Any:
    headers = {"Authorization": f"Bearer {os.environ['REFEREE_TOKEN']}", "Accept-Language": "uk"}
    data = None if body is None else json.dumps(body).encode()
    request = Request(URL + path, data, headers | ({"Referee-As": player} if player else {}), method=method)
    with urlopen(request, timeout=60) as response:
        return json.loads(response.read() or "null")


class Receiver(BaseHTTPRequestHandler):
    """Checks the signature by hand. The `standardwebhooks` package does the same in one call."""

    secret = b""

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        sent_at = self.headers.get("webhook-timestamp", "")
        signed = f"{self.headers.get('webhook-id')}.{sent_at}.".encode() + body
        signature = b"v1," + base64.b64encode(hmac.digest(self.secret, signed, "sha256"))
        given = self.headers.get("webhook-signature", "").encode().split()
        is_signed = self.secret and any(hmac.compare_digest(signature, one) for one in given)
        is_genuine = is_signed and abs(time.time() - int(sent_at)) < OLDEST_SECONDS
        if is_genuine:
            inbox.put(json.loads(body)["data"])
        self.send_response(204 if is_genuine else 401)
        self.end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class Bot:
    def __init__(self) -> None:
        # A delivery may come twice or late, so only one with a higher `seq` is news.
        self.seen: dict[tuple[str, str], int] = {}

    def player(self, name: str) -> Any:
        """The same `external_id` always gives the same player. A real chat has an id for each user."""
        return call("POST", "/v1/me/players", {"external_id": name, "display_name": name})

    def hear(self, name: str, words: list[str]) -> None:
        player = self.player(name)["id"]
        if words[0] in GAMES:
            other = {"opponent": self.player(" ".join(words[1:]))["username"]} if words[1:] else {"house": "easy"}
            call("POST", "/v1/games", GAMES[words[0]] | other, player)
            return
        games = call("GET", "/v1/me/games?status=playing", None, player)["items"]
        if not games:
            say(name, "Напишіть /бій або /шибениця, а щоб зіграти з кимось — додайте ім’я.")
        elif words[0] == "/здаюся":
            call("POST", f"/v1/games/{games[0]['id']}/resign", {}, player)
        else:
            say(name, self.move(games[0], "".join(words), player))

    def move(self, game: Any, text: str, player: str) -> str:
        if game["kind"] == "battleship":
            shot = call("POST", f"/v1/games/{game['id']}/shots", {"cell": text}, player)
            return f"{shot['cell']} — {ANSWERS[shot['answer']]}."
        guess = call("POST", f"/v1/games/{game['id']}/guesses", {"letter" if len(text) == 1 else "word": text}, player)
        return f"{'Є' if guess['correct'] else 'Немає'}: {guess['game']['hangman']['puzzles'][0]['mask']}"

    def notice(self, player: str, game: Any) -> None:
        if self.seen.get((player, game["id"]), 0) >= game["seq"]:
            return
        self.seen[player, game["id"]] = game["seq"]
        everyone = [*game["players"], game.get("challenged", {})]
        name = next(one["display_name"] for one in everyone if one.get("id") == player)
        picture = f"{URL}/v1/games/{game['id']}/picture.png?lang=uk&findings=true"
        action = next((wait["action"] for wait in game["awaiting"] if wait["seat"] == game["you"]), None)
        if action == "join":
            call("POST", f"/v1/games/{game['id']}/join", {"accept_rules": True}, player)
        elif action in ("fleet", "word"):
            call("PUT", f"/v1/games/{game['id']}/{action}", {"random": True}, player)
        elif action:
            say(name, f"Ваш хід. {picture}")
        elif game["status"] == "finished":
            has_won = game["result"].get("winner") == game["you"]
            say(name, f"{'Ви перемогли!' if has_won else 'Гру закінчено.'} {picture}")


def say(name: str, text: str) -> None:
    print(f"→ {name}: {text}", flush=True)


def read_chat() -> None:
    for line in sys.stdin:
        inbox.put(line)
    inbox.put(None)


def serve(bot: Bot) -> None:
    while (item := inbox.get()) is not None:
        name, _, text = item.partition(":") if isinstance(item, str) else ("", "", "")
        try:
            if isinstance(item, dict):
                bot.notice(item["player"], item["game"])
            elif text.split():
                bot.hear(name.strip(), text.split())
        except HTTPError as error:
            # The server's own words, already in Ukrainian.
            say(name.strip() or "журнал", json.load(error)["detail"])


def main() -> None:
    receiver = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
    webhook = call("POST", "/v1/me/webhooks", {"url": f"http://127.0.0.1:{receiver.server_port}/", "managed": True})
    Receiver.secret = base64.b64decode(webhook["secret"].removeprefix("whsec_"))
    for work in (receiver.serve_forever, read_chat):
        threading.Thread(target=work, daemon=True).start()
    try:
        serve(Bot())
    finally:
        call("DELETE", f"/v1/me/webhooks/{webhook['id']}")


if __name__ == "__main__":
    main()
