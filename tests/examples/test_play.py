import string
import time


def type_in(process, *lines):
    printed, _ = process.communicate("".join(f"{line}\n" for line in lines), timeout=120)
    assert process.returncode == 0, printed
    return printed


def test_a_person_plays_battleship_with_slips_and_a_break(example):
    ships = "A1-A4, C1-C3, E1-E3, G1-G2, I1-I2, A6-A7, C6, E6, G6, I6"
    cells = [f"{column}{row}" for column in "abcdefghij" for row in range(1, 11)]

    first = type_in(example("play.py", "sailor", "battleship"), "A1-A5", ships, "z99", "a1")
    second = type_in(example("play.py", "sailor", "battleship"), *cells)

    assert first.count("Your ships") == 2
    assert " 1 " in first and "A1: " in first and "The game is kept" in first
    assert "Your ships" not in second and "tried that before" in second
    assert "(fleet sunk)" in second


def test_a_person_plays_the_classic_preset(example):
    cells = [f"{column}{row}" for column in "abcdefghij" for row in range(1, 11)]
    play = example("play.py", "ensign", "battleship", "--preset", "classic")

    printed = type_in(play, "A1-A5, B1-B4, C1-C3, D1-D3, E1-E2", *cells)

    assert "The ships are 5-4-3-3-2" in printed and printed.count("Your ships") == 1
    assert "(fleet sunk)" in printed


def test_a_person_guesses_the_built_in_players_word(example):
    printed = type_in(example("play.py", "reader", "hangman"), "1", *string.ascii_lowercase)
    assert "The word: " in printed
    assert "You won (word guessed)" in printed or "You lost (hanged)" in printed


def test_two_friends_meet_by_naming_each_other(server, example):
    guest = server.register("guest")
    host = example("play.py", "host", "hangman", "--against", "guest", "--language", "uk")
    host.stdin.write("коти\nшибениця\n")
    host.stdin.flush()
    while not guest.get("me/games", params={"awaiting": True}).json()["items"]:
        assert host.poll() is None, host.stdout.read()
        time.sleep(0.1)

    guessed = type_in(example("play.py", "guest", "hangman", "--against", "host"), "И", "шибениця")

    assert "ш и _ _ _ и _ я" in guessed and "You won (word guessed)" in guessed
    watched = type_in(host)
    assert "plural" in watched and "You lost (word guessed)" in watched
