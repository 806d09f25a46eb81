import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures/logs"
LOGS = sorted(FIXTURES.glob("*.log.json"))


def verify(log):
    command = [sys.executable, f"{ROOT}/examples/verify_log.py", str(log), f"{FIXTURES}/jwks.json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_there_are_logs_to_verify():
    assert LOGS


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.name)
def test_a_kept_log_verifies_and_a_changed_one_does_not(path, tmp_path):
    kept = verify(path)
    assert kept.returncode == 0, kept.stdout + kept.stderr

    log = json.loads(path.read_bytes())
    log["events"][0]["move_seconds"] += 1
    (tmp_path / path.name).write_text(json.dumps(log))
    changed = verify(tmp_path / path.name)
    assert changed.returncode == 1
    assert "Traceback" not in changed.stderr
