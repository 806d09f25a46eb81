"""Steers Schemathesis to real games, which random ids and names would never reach."""

import json
import os
from collections import Counter

import schemathesis

# From "kind mode stage" to a game's id.
GAMES = json.loads(os.environ["REFEREE_GAMES"])
# The games that suit a route. The last three would end any other.
SUITED = {
    "fleet": {"battleship", "sheet"},
    "word": {"hangman", "sheet"},
    "shots": {"battleship", "move"},
    "guesses": {"hangman", "move"},
    "answers": {"paper", "answer"},
    "abort": {"refereed", "claim"},
    "resign": {"refereed", "claim"},
    "accept": {"hangman", "claim"},
}
CALLS: Counter[str] = Counter()


@schemathesis.hook
def before_load_schema(context, raw_schema):
    # Closed, an open set gives requests its real values, and holds answers to them.
    for schema in raw_schema["components"]["schemas"].values():
        if "x-extensible-enum" in schema:
            schema["enum"] = schema["x-extensible-enum"]
    for path, item in raw_schema["paths"].items():
        # A random Referee-As is refused before anything else is read, so one route tries it.
        # A random `wait` could hold an answer for a minute.
        unwanted = ["wait"] if path == "/v1/me" else ["wait", "Referee-As"]
        for operation in item.values():
            operation["parameters"] = [own for own in operation.get("parameters", []) if own["name"] not in unwanted]


def is_linked(case):
    return case.meta is not None and case.meta.phase.name == "stateful"


@schemathesis.hook
def before_call(context, case, kwargs):
    # Left to its default, a long poll would last as long as `request-timeout`.
    if case.operation.path == "/v1/games/{id}" and "after" in (case.query or {}):
        case.query["wait"] = 1
    if is_linked(case) or not case.operation.path.startswith("/v1/games/{id}"):
        return
    route = case.operation.path.split("/")[-1]
    wanted = SUITED.get(route, set())
    if route == "answers" and isinstance(case.body, dict):
        wanted = wanted | {"battleship" if "cell" in case.body else "hangman"}
    games = [game for name, game in GAMES.items() if wanted <= set(name.split())]
    case.path_parameters["id"] = games[CALLS[route] % len(games)]
    CALLS[route] += 1


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code < 300:
        with open("successes", "a") as successes:
            print("linked" if is_linked(case) else "direct", case.operation.path, file=successes)
