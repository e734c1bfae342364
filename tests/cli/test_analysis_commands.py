"""`analyze` and `route`."""

import pytest

OVERSHOOT = "#######\n#@$ . #\n#######"


def test_analyze_gives_each_level_a_line(run, levels):
    result = run("analyze", levels("easy", "stuck", "invalid"), "--json")
    easy, stuck, invalid = result.records
    assert result.code == 2
    assert (easy["verdict"], easy["lower_bound"], easy["deadlocks"]) == ("solvable", 1, [])
    assert [push["source"] for push in easy["available_pushes"]] == [[1, 3]]
    assert easy["dead_squares"] == [[1, 1]]
    assert easy["assignment"] == [{"box": [1, 3], "goal": [1, 4]}]
    assert (stuck["verdict"], stuck["lower_bound"]) == ("dead", None)
    assert (stuck["deadlocks"][0]["kind"], stuck["deadlocks"][0]["boxes"]) == ("corner", [[1, 1]])
    assert (invalid["status"], invalid["verdict"]) == ("invalid", None)
    assert set(invalid) == {*easy, "error"}


@pytest.mark.parametrize(
    ("options", "status", "code"),
    [
        ((), "solvable", 0),
        (("--quick",), "unknown", 0),
        (("--time-limit", "1e-300"), "timeout", 3),
        (("--moves", "rrr"), "dead", 1),
        (("--moves", "u"), "illegal", 1),
    ],
)
def test_analyze_exit_status(run, levels, options, status, code):
    result = run("analyze", levels(OVERSHOOT), "--json", *options)
    assert (result.records[0]["status"], result.code) == (status, code)


def test_analyze_draws_the_guilty_box_and_names_the_losing_push(run, levels):
    out = run("analyze", levels(OVERSHOOT), "--moves", "RRlrR").out
    assert "    ABCDEFG\n  1 #######\n  2 #!  +X#\n" in out
    assert "Dead (corner): The box on F2 is in a corner that is not a goal." in out
    assert "The game was lost by push 3 (move 5), E2 right." in out


def test_analyze_keeps_proofs_apart_from_suggestions(run, levels):
    out = run("analyze", levels("######\n#    ####\n# $ $ ..#\n# @  ####\n######")).out
    proved, suggested = out.split("Proved of every solution:")[1].split("Suggested by")
    assert "H3 has to get its final box before G3" in proved
    assert "Fill the goals in the order H3, G3." in suggested


@pytest.mark.parametrize("command", [("analyze",), ("route", "--to", "B2")])
def test_bad_moves(run, levels, command):
    path = levels(OVERSHOOT)
    out = run(*command, path, "--moves", "ru").out
    assert "move 2: the player walks up into the wall at C1" in out
    assert "# @$. #" in out
    result = run(*command, path, "--moves", "rx")
    assert (result.code, result.out) == (2, "")
    assert "character 2" in result.err


@pytest.mark.parametrize(
    ("options", "status", "way", "code"),
    [
        (("--to", "d2"), "yes", "RR", 0),
        (("--from", "1,2", "--to", "D2"), "yes", "R", 0),
        (("--from", "D2", "--to", "B2"), "yes", "RRll", 0),
        (("--from", "F2", "--to", "E2"), "no", None, 1),
        (("--from", "C2", "--to", "F2"), "no", None, 1),
        (("--to", "D2", "--restore"), "no", None, 1),
        (("--to", "D2", "--time-limit", "1e-300"), "timeout", None, 3),
        (("--to", "AA9"), "invalid", None, 2),
    ],
)
def test_route(run, levels, options, status, way, code):
    result = run("route", levels(OVERSHOOT), "--json", *options)
    assert (result.records[0]["status"], result.records[0]["route"]) == (status, way)
    assert result.code == code


def test_route_refuses_what_is_not_a_square(run, levels):
    result = run("route", levels("easy"), "--to", "2C")
    assert result.code == 2
    assert "'2C' is not a square" in result.err
