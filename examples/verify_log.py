#!/usr/bin/env python3
"""Checks the chain, the seals, the lot and the receipt of an exported log.

Usage: verify_log.py LOG JWKS

It follows docs/log-format.md, and needs `pip install cryptography`. It knows no
rules of play: `paper-referee audit` judges those.
Exit codes: 0 all match, 1 a mismatch, 2 unusable input.
"""

import base64
import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

Json = dict[str, Any]


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def from_base64(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))


def first(log: Json, **fields: object) -> Json:
    """The first event that has these fields, or an empty one."""
    return next((e for e in log["events"] if fields.items() <= e.items()), {})


def check_chain(log: Json) -> Iterator[str]:
    previous = log["game_id"]
    for seq, event in enumerate(log["events"], 1):
        body = {name: value for name, value in event.items() if name != "hash"}
        # This is RFC 8785 for an event, whose names are ASCII and numbers whole.
        text = json.dumps(body, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        if event["seq"] != seq or event["hash"] != sha256(previous + text):
            yield f"the chain breaks at event {seq}"
        previous = event["hash"]


def check_seals(log: Json) -> Iterator[str]:
    for sheet in log["sheets"]:
        seat = sheet["seat"]
        salt = first(log, type="opened", seat=seat).get("salt")
        seal = sha256(f"{log['game_id']}:{seat}:{salt}:{sheet['sheet']}")
        if salt is None or first(log, type="sealed", seat=seat).get("seal") != seal:
            yield f"the sheet of seat {seat} does not match its seal"


def check_lot(log: Json) -> Iterator[str]:
    if lot := first(log, type="lot_drawn"):
        if first(log, type="created").get("lot_seal") != sha256(lot["secret"]):
            yield "the secret of the lot does not match its seal"
        nonce = first(log, type="joined").get("nonce", "")
        digest = sha256(f"{log['game_id']}:{lot['secret']}:{nonce}")
        if lot["seat"] != int(digest, 16) & 1:
            yield "the lot names the wrong seat"


def check_receipt(log: Json, jwks: Json) -> Iterator[str]:
    header, claims, signature = log["receipt"].split(".")
    keys = {key["kid"]: key["x"] for key in jwks["keys"]}
    try:
        key = from_base64(keys[json.loads(from_base64(header))["kid"]])
        Ed25519PublicKey.from_public_bytes(key).verify(from_base64(signature), f"{header}.{claims}".encode())
    except (KeyError, InvalidSignature):
        yield "the receipt is not signed by any of these keys"
    last = log["events"][-1]
    head = {
        "game_id": log["game_id"],
        "seq": last["seq"],
        "hash": last["hash"],
        "final": last["type"] in ("finished", "aborted"),
    }
    if not head.items() <= json.loads(from_base64(claims)).items():
        yield "the receipt is not for the last event of this log"


def without_duplicates(pairs: list[tuple[str, Any]]) -> Json:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("an object has a name twice")
    return dict(pairs)


def main(paths: list[str]) -> int:
    if len(paths) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        log, jwks = (json.loads(Path(path).read_bytes(), object_pairs_hook=without_duplicates) for path in paths)
        if log["format"] != 1:
            raise ValueError("only format 1 is known")
        checks = check_chain(log), check_seals(log), check_lot(log)
        faults = [f for check in (*checks, check_receipt(log, jwks)) for f in check]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        print(f"Not a signed log and its keys: {error!r}", file=sys.stderr)
        return 2
    for fault in faults:
        print(f"Mismatch: {fault}.")
    if not faults:
        events, sheets = len(log["events"]), len(log["sheets"])
        print(f"All match. Events: {events}. Open sheets: {sheets}.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
