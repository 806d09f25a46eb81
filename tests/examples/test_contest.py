import httpx
import pytest


@pytest.mark.parametrize(("format_", "games"), [("round_robin", 3), ("swiss", 2), ("knockout", 2)])
def test_the_contest_prints_the_servers_final_table(example, format_, games):
    contest = example("contest.py", "--format", format_)
    printed, _ = contest.communicate(timeout=180)
    assert contest.returncode == 0, printed

    announcement, _, *table = printed.splitlines()
    tournament = httpx.get(announcement.split()[-1], trust_env=False).json()
    columns = ("place", "username", "points", "games", "wins", "losses")
    assert (tournament["status"], tournament["format"]) == ("finished", format_)
    assert [line.split() for line in table] == [
        [str(row[column]) for column in columns] for row in tournament["standings"]
    ]
    assert sum(len(round_["games"]) for round_ in tournament["rounds"]) == games
