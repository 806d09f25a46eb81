"""The chat bot, and the signature of a delivery as a stock library sees it."""

import queue
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from standardwebhooks.webhooks import Webhook, WebhookVerificationError


def test_two_chat_users_play_in_ukrainian(server, example):
    owner = server.register("chat_owner")
    token = owner.post("me/tokens", json={"name": "chat", "scopes": ["manage"]}).json()["token"]
    bot = example("chat_bot.py", REFEREE_TOKEN=token, PYTHONUTF8="1")

    def say(line, *expected):
        print(line, file=bot.stdin, flush=True)
        replies = sorted(bot.stdout.readline() for _ in expected)
        assert all(reply.startswith(start) for reply, start in zip(replies, expected, strict=True)), replies

    say("Мар'яна: привіт", "→ Мар'яна: Напишіть /бій")
    say("Мар'яна: /бій Ян", "→ Мар'яна: Ваш хід.")
    say("Ян: А1", "→ Ян: Зараз хід суперника.")
    say("Мар'яна: Я1", "→ Мар'яна: Стовпця Я немає.")
    say("Мар'яна: /здаюся", "→ Мар'яна: Гру закінчено.", "→ Ян: Ви перемогли!")
    say("Ян: /шибениця", "→ Ян: Ваш хід.")
    say("Ян: ґаґаґа", "→ Ян: Немає: ")

    assert bot.communicate("", timeout=60) == ("", None)
    assert owner.get("me/webhooks").json()["items"] == []
    assert {player["display_name"] for player in owner.get("me/players").json()["items"]} == {"Мар'яна", "Ян"}


def test_the_standardwebhooks_package_verifies_a_delivery(server):
    deliveries: queue.Queue[tuple[bytes, dict[str, str]]] = queue.Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            deliveries.put((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
            self.send_response(204)
            self.end_headers()

    hooked, other = server.register("гравець"), server.register("challenger")
    with HTTPServer(("127.0.0.1", 0), Receiver) as receiver:
        threading.Thread(target=receiver.handle_request, daemon=True).start()
        secret = hooked.post("me/webhooks", json={"url": f"http://127.0.0.1:{receiver.server_port}/"}).json()["secret"]
        game = other.post("games", json={"kind": "hangman", "opponent": "гравець"}).json()
        body, headers = deliveries.get(timeout=60)

    event = Webhook(secret).verify(body, headers)
    assert (event["type"], event["data"]["game"]["id"]) == ("game.changed", game["id"])
    with pytest.raises(WebhookVerificationError):
        Webhook(secret).verify(body.replace(b"open", b"shut"), headers)
