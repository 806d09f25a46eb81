import httpx


def test_the_contest_prints_the_servers_final_table(example):
    contest = example("contest.py")
    printed, _ = contest.communicate(timeout=180)
    assert contest.returncode == 0, printed

    announcement, _, *table = printed.splitlines()
    tournament = httpx.get(announcement.split()[-1], trust_env=False).json()
    columns = ("rank", "username", "points", "games", "wins", "losses")
    assert tournament["status"] == "finished"
    assert [line.split() for line in table] == [
        [str(row[column]) for column in columns] for row in tournament["standings"]
    ]
    assert [row["games"] for row in tournament["standings"]] == [2, 2, 2]
    assert sum(row["points"] for row in tournament["standings"]) == 6
