"""Steers Schemathesis to real games, which random ids and names would never reach."""

import itertools
import os

import schemathesis

GAMES = itertools.cycle(os.environ["REFEREE_GAMES"].split())


@schemathesis.hook
def before_call(context, case, kwargs):
    if isinstance(case.query, dict) and "wait" in case.query:
        case.query["wait"] = 0
    if case.meta is None or case.meta.phase.name == "stateful":
        return  # Links lead to games of its own making.
    if case.headers and case.meta.phase.name != "coverage":
        case.headers.pop("Referee-As", None)  # A random one is refused before anything else is read.
    if case.operation.path.startswith("/v1/games/{id}"):
        case.path_parameters["id"] = next(GAMES)
