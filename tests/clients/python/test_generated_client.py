"""The client that openapi-python-client generates, against the server in REFEREE_URL."""

import hashlib
import json
import os
import secrets

import httpx
import pytest
from paper_referee_client import AuthenticatedClient, Client, models
from paper_referee_client.api.accounts import create_account
from paper_referee_client.api.battleship import fire_shot, place_fleet
from paper_referee_client.api.checks import check_fleet
from paper_referee_client.api.disputes import answer_move, make_claim, reveal_sheet
from paper_referee_client.api.games import create_game, get_game, join_game, resign_game
from paper_referee_client.api.hangman import make_guess, set_word
from paper_referee_client.api.logs_and_audits import audit_game, create_audit, get_log

URL = os.environ["REFEREE_URL"]
SHIPS = ["А1-А4", "В1-В3", "Д1-Д3", "Ж1-Ж2", "И1-И2", "А6-А7", "В6", "Д6", "Ж6", "И6"]


def call(operation, client, *path, **arguments):
    answer = operation.sync(*path, client=client, **arguments)
    assert answer is not None and not isinstance(answer, models.Problem), answer
    return answer


def register():
    account = models.NewAccount(username=f"py-{secrets.token_hex(6)}", password="a long secret")
    session = call(create_account, Client(URL), body=account)
    return AuthenticatedClient(URL, token=session.access_token, raise_on_unexpected_status=True)


@pytest.fixture(scope="module")
def players():
    return register(), register()


def start(players, **terms):
    game = call(create_game, players[0], body=models.NewGame(**terms))
    call(join_game, players[1], game.id)
    return game.id


def audit_both_ways(game):
    """A log that has been through the client's types must hash as before."""
    onlooker = Client(URL)
    audit = call(create_audit, onlooker, body=models.AuditRequest(log=call(get_log, onlooker, game)))
    assert (audit.intact, audit.signature, audit.final) == (True, "valid", True)
    assert audit == call(audit_game, onlooker, game)
    return audit


def test_it_plays_battleship(players):
    game = start(players, kind="battleship", first_move="creator", battleship=models.BattleshipRules(bent_ships=True))
    call(place_fleet, players[0], game, body=models.NewFleet(random=True))
    rows = call(place_fleet, players[1], game, body=models.NewFleet(ships=SHIPS)).battleship.boards[1].rows

    decks = [(x, y) for y, row in enumerate(rows, 1) for x, mark in enumerate(row, 1) if mark == "#"]
    shots = [call(fire_shot, players[0], game, body=models.NewShot(column=x, row=y)) for x, y in decks]

    assert sorted(shot.answer for shot in shots) == ["hit"] * 10 + ["sunk"] * 10
    assert shots[-1].game.result == models.GameResult(outcome="win", winner=0, reason="fleet_sunk")
    assert audit_both_ways(game).result == shots[-1].game.result


def test_it_plays_hangman(players):
    game = start(players, kind="hangman")
    refusal = set_word.sync(game, client=players[0], body=models.NewWord(word="коти"))
    assert isinstance(refusal, models.Problem)
    assert (refusal.code, refusal.reason) == ("illegal_word", "plural")
    call(set_word, players[0], game, body=models.NewWord(word="шибениця"))

    guesses = [call(make_guess, players[1], game, body=models.NewGuess(letter=letter)) for letter in "аибенц"]

    assert (guesses[0].correct, guesses[1].positions) == (False, [2, 6])
    assert audit_both_ways(game).result == models.GameResult(outcome="win", winner=1, reason="word_guessed")


def test_it_wins_a_dispute_over_a_sealed_sheet(players):
    liar, victim = players
    game = start(players, kind="battleship", mode="paper", first_move="opponent")
    sheet, salt = call(check_fleet, liar, body=models.FleetToCheck(ships=SHIPS)).grid, secrets.token_hex(16)
    seal = hashlib.sha256(f"{game}:0:{salt}:{sheet}".encode()).hexdigest()
    call(place_fleet, liar, game, body=models.NewFleet(seal=seal))
    call(place_fleet, victim, game, body=models.NewFleet(random=True))

    call(fire_shot, victim, game, body=models.NewShot(cell="В6"))
    call(answer_move, liar, game, body=models.NewAnswer(cell="В6", answer="miss"))
    assert call(resign_game, victim, game).result.winner == 0
    call(make_claim, victim, game, body=models.NewClaim(type_="violation"))
    call(reveal_sheet, liar, game, body=models.Revelation(sheet=sheet, salt=salt))
    call(make_claim, liar, game, body=models.NewClaim(type_="violation"))

    audit = audit_both_ways(game)
    assert [(own.seat, own.code, own.cells) for own in audit.findings] == [(0, "false_answer", ["В6"])]
    assert audit.result == models.GameResult(outcome="win", winner=1, reason="violation")


class LaterRelease(httpx.HTTPTransport):
    """Gives real answers new values and a new field."""

    def handle_request(self, request):
        def renew(fields):
            opened = ("code", "status", "type", "kind", "action")
            return fields | {name: "novel" for name in opened if isinstance(fields.get(name), str)} | {"added": 1}

        answer = super().handle_request(request)
        return httpx.Response(answer.status_code, json=json.loads(answer.read(), object_hook=renew))


def test_it_survives_unknown_codes_statuses_and_event_types(players):
    game = start(players, kind="battleship")
    later = AuthenticatedClient(URL, token=players[0].token, httpx_args={"transport": LaterRelease()})

    view, log = call(get_game, later, game), call(get_log, later, game)
    refusal = fire_shot.sync(game, client=later, body=models.NewShot(cell="А1"))

    assert (view.status, view.kind, view.awaiting[0].action) == ("novel", "novel", "novel")
    assert (log.events[0].type_, log.events[0].to_dict()["added"]) == ("novel", 1)
    assert isinstance(refusal, models.Problem)
    assert (refusal.status, refusal.code) == (409, "novel")
