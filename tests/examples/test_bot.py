import pytest


def until(client, game, reached):
    game = client.get(f"games/{game['id']}").json()
    while not reached(game):
        before = game["seq"]
        game = client.get(f"games/{game['id']}", params={"after": before, "wait": 30}).json()
        assert game["seq"] > before, f"the bot has stopped in {game}"
    return game


def is_finished(game):
    return game["status"] == "finished"


@pytest.fixture
def start_bot(server, example):
    def start(username):
        owner = server.register(username)
        token = owner.post("me/tokens", json={"name": "bot", "scopes": ["read", "play"]})
        return owner, example("bot.py", REFEREE_TOKEN=token.json()["token"])

    return start


def test_the_bot_plays_on_after_the_server_is_killed(server, start_bot):
    _, bot = start_bot("survivor")
    human = server.register("witness")
    challenge = {"kind": "battleship", "opponent": "survivor", "first_move": "creator"}
    game = human.post("games", json=challenge).json()
    path = f"games/{game['id']}"
    until(human, game, lambda game: game["status"] == "setup")
    human.put(f"{path}/fleet", json={"random": True}).raise_for_status()

    for shot in range(100):
        game = until(
            human,
            game,
            lambda game: {"seat": 1, "action": "shot"} not in game["awaiting"] and game["status"] != "setup",
        )
        if is_finished(game):
            break
        human.post(f"{path}/shots", json={"column": shot % 10 + 1, "row": shot // 10 + 1}).raise_for_status()
        if shot in (5, 12):
            server.kill()
            server.start()

    assert until(human, game, is_finished)["result"]["reason"] == "fleet_sunk"
    assert human.get(f"{path}/audit").json()["intact"]
    assert "fleet_sunk" in next(line for line in bot.stdout if game["id"] in line)


@pytest.mark.parametrize("language", ["uk", "ru", "en"])
def test_the_bot_sets_and_guesses_words(start_bot, language):
    owner, _ = start_bot(f"speller-{language}")
    for rules in ({"setter": "opponent"}, {"setter": "creator"}, {"scoring": "attempts"}):
        body = {"kind": "hangman", "house": "easy", "hangman": {"language": language, **rules}}
        game = until(owner, owner.post("games", json=body).json(), is_finished)
        assert game["result"]["reason"] in ("word_guessed", "hanged", "attempts")


def test_the_bot_declines_a_paper_game(server, start_bot):
    start_bot("picky")
    human = server.register("scribe")
    game = human.post("games", json={"kind": "hangman", "mode": "paper", "opponent": "picky"}).json()
    assert until(human, game, lambda game: "aborted" in game)["aborted"]["reason"] == "declined"


def test_the_bot_stops_on_a_bad_token(example):
    bot = example("bot.py", REFEREE_TOKEN="nonsense")
    printed, _ = bot.communicate(timeout=60)
    assert bot.returncode == 1
    assert "token" in printed
    assert "Traceback" not in printed
