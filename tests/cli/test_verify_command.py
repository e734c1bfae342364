import pytest


@pytest.mark.parametrize(
    ("moves", "status", "pushes", "code"),
    [
        ("rrr", "solved", 3, 0),
        ("3R", "solved", 3, 0),
        ("R", "unfinished", 1, 1),
        ("Ru", "illegal", 1, 1),
    ],
)
def test_given_solution(run, levels, moves, status, pushes, code):
    result = run("verify", levels("longer"), "--solution", moves, "--json")
    (record,) = result.records
    assert (record["status"], record["pushes"], result.code) == (status, pushes, code)


def test_a_rejection_says_where_and_shows_the_board(run, levels):
    out = run("verify", levels("longer"), "--solution", "Ru").out
    assert "move 2: the player walks up into the wall at C1" in out
    assert "# @$ .#" in out


def test_unparsable_moves_are_bad_usage(run, levels):
    result = run("verify", levels("easy"), "--solution", "rx")
    assert result.code == 2
    assert "character 2" in result.err


def test_the_shortest_of_several_stored_solutions_is_reported(run, levels):
    path = levels("easy", "Solution\nrlrR", "Solution\nrR")
    (record,) = run("verify", path, "--json").records
    assert (record["status"], record["moves"]) == ("solved", 2)


def test_one_bad_stored_solution_fails_the_level(run, levels):
    path = levels("easy", "Solution\nrR", "Solution\nrRR")
    (record,) = run("verify", path, "--json").records
    assert record["status"] == "illegal"
    assert record["error"].startswith("solution 2 of 2: move 3")


def test_a_level_without_a_solution_is_unfinished(run, levels):
    result = run("verify", levels("easy", "done"), "--json")
    assert [record["status"] for record in result.records] == ["unfinished", "solved"]
    assert "no stored solution" in result.records[0]["error"]
    assert result.code == 1


@pytest.mark.parametrize(
    ("game", "status"),
    [
        ("Snapshot 12/3\nr", "solved"),
        ("Savegame\nr*l", "solved"),
        ("My saved game\nrl", "solved"),
        ("Snapshot\nru", "illegal"),
        ("Solution\nr", "unfinished"),
        ("Reverse Mode Solution\n[rr]L", "solved"),
        ("Backwards\n[]uuu", "solved"),
    ],
)
def test_other_games_beside_a_solution(run, levels, game, status):
    (record,) = run("verify", levels("easy", game, "Solution\nrR"), "--json").records
    assert record["status"] == status


@pytest.mark.parametrize("game", ["Snapshot\nr", "Solution\n[rr]L"])
def test_other_games_are_no_solution(run, levels, game):
    result = run("verify", levels("easy", game), "--json")
    assert (result.records[0]["status"], result.code) == ("unfinished", 1)
    assert "no stored solution" in result.records[0]["error"]
