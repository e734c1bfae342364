"""Boxes and goals that are walled off from the player are ignored, with a warning."""

import pickle

import pytest

import sokoban

BOARD = "########\n#@ $.#$#\n#    #.#\n########"


@pytest.mark.parametrize(
    ("rest", "sealed"),
    [("#$.#\n####", 2), ("#$#\n###", 1), ("#..#\n####", 2), (" $ .", 2), ("#*#\n###", 0)],
)
def test_they_are_kept_but_not_in_play(rest, sealed):
    board = f"#####\n#@$.#\n#####\n{rest}"
    level = sokoban.Level.from_xsb(board)
    assert (str(level), str(level.start), len(level.sealed)) == (board, board, sealed)
    assert not level.sealed & (level.boxes | level.goals)
    assert pickle.loads(pickle.dumps(level)).boxes == level.boxes
    assert sokoban.solve(level).solution == "R"
    assert sokoban.verify(level, "R").board == board.replace("@$.", " @*")


@pytest.mark.parametrize("row", ["#@$#.#", "#@#$.#", "#+# $#"])
def test_they_do_not_make_up_the_count(row):
    with pytest.raises(sokoban.InvalidLevel, match=r"cannot reach the .* outside the walls"):
        sokoban.Level.from_xsb(f"######\n{row}\n######")


def test_a_level_may_start_solved_without_them():
    assert sokoban.Level.from_xsb("#######\n#@*#$.#\n#######").starts_solved


@pytest.mark.parametrize(
    "command",
    ["solve", "check", "analyze", "pruning", "verify --solution rR", "optimize --solution rR"],
)
def test_commands_warn_once(run, levels, command):
    result = run(*command.split(), levels(BOARD))
    assert result.code == 0
    assert result.err.count("ignored the box at G2 and the goal at G3") == 1


@pytest.mark.parametrize("command", ["verify", "optimize"])
def test_they_are_not_counted_as_left(run, levels, command):
    assert "1 box is not on a goal" in run(command, levels(BOARD), "--solution", "r").out
