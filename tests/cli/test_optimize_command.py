import signal

import pytest

import sokoban
from sokoban.solver.optimizing import Optimizer

BOARD = "#######\n#@$  .#\n#     #\n#######"
DETOUR = "duRduRR"


def with_solutions(*solutions):
    return "\n\n".join([BOARD, *(f"Solution\n{moves}" for moves in solutions)])


@pytest.mark.parametrize("metric", ["pushes", "moves"])
def test_a_stored_solution_is_shortened_and_saved_beside_the_old(run, levels, tmp_path, metric):
    output = tmp_path / "out.sok"
    result = run(
        "optimize", levels(with_solutions(DETOUR)), "--metric", metric, "--json", "-o", output
    )
    (record,) = result.records
    assert (result.code, record["status"], record["optimal"]) == (0, "solved", metric)
    assert (record["solution"], record["pushes"], record["moves"]) == ("RRR", 3, 3)
    assert [game.moves for game in sokoban.load(output)[0].solutions] == [DETOUR, "RRR"]


def test_a_solution_on_the_command_line(run, levels):
    assert "RRR" in run("optimize", levels(BOARD), "--solution", DETOUR).out
    assert run("optimize", levels(BOARD), "--solution", "Rx").code == 2


@pytest.mark.parametrize(
    ("solutions", "status", "error"),
    [
        (["RRRR"], "illegal", "move 4: "),
        (["RR"], "unfinished", "after move 2"),
        ([], "unfinished", "no stored solution"),
    ],
)
def test_a_bad_solution_is_refused_and_the_others_still_run(run, levels, solutions, status, error):
    path = levels(with_solutions(*solutions), with_solutions(DETOUR))
    before = path.read_bytes()
    result = run("optimize", path, "--json")
    assert (result.code, [record["status"] for record in result.records]) == (1, [status, "solved"])
    assert error in result.records[0]["error"]
    assert path.read_bytes() == before


def test_an_unfinished_game_beside_a_solution_is_only_noted(run, levels):
    (record,) = run("optimize", levels(with_solutions("RR", DETOUR)), "--json").records
    assert record["solution"] == "RRR"
    assert record["note"].startswith("Refused solution 1 of 2: after move 2")


def test_the_input_is_never_the_output(run, levels):
    path = levels(with_solutions(DETOUR))
    assert run("optimize", path, "-o", path).code == 2


def test_ctrl_c_keeps_the_best_so_far_out_of_the_journal(run, levels, tmp_path, monkeypatch):
    real = Optimizer.shorten

    def interrupted(*arguments):
        result = real(*arguments)
        signal.raise_signal(signal.SIGINT)
        return result

    monkeypatch.setattr(Optimizer, "shorten", interrupted)
    path, journal = levels(with_solutions(DETOUR), with_solutions(DETOUR)), tmp_path / "journal"
    result = run("optimize", path, "--json", "--resume", journal)
    assert (result.code, [record["solution"] for record in result.records]) == (130, ["RRR"])
    assert "RRR" not in journal.read_text()


@pytest.mark.parametrize("solution", [DETOUR, None])
def test_ctrl_c_keeps_what_an_optimal_search_has(run, levels, tmp_path, monkeypatch, solution):
    def interrupted(level, *, cancel, **options):
        signal.raise_signal(signal.SIGINT)
        assert cancel.is_set()
        return sokoban.Result(status="cancelled", solution=solution, lower_bound=3)

    monkeypatch.setattr(sokoban, "solve", interrupted)
    output, journal = tmp_path / "out.sok", tmp_path / "journal"
    result = run("solve", levels(BOARD), "--optimal=moves", "-o", output, "--resume", journal)
    assert result.code == 130
    assert "Lower bound on moves: 3" in result.out
    assert "cancelled" not in journal.read_text()
    if solution is None:
        assert not output.exists()
    else:
        assert f"Best solution so far:\n{DETOUR}" in result.out
        assert DETOUR in output.read_text()


def test_it_prints_the_counts_before_and_after(run, levels):
    path = levels(with_solutions(DETOUR))
    (record,) = run("optimize", path, "--metric", "box-lines", "--json").records
    assert record["before"]["moves"] == len(DETOUR)
    counts = [record[name] for name in ("moves", "box_lines", "box_changes", "pushing_sessions")]
    assert counts == [3, 1, 1, 1]
    out = run("optimize", path).out
    assert f"{len(DETOUR)} moves" in out
    assert "after:  3 pushes, 3 moves, 1 box line, 1 box change, 1 pushing session" in out


@pytest.mark.parametrize("text", ["3", "0-2", "3-2", "a-b", ""])
def test_a_malformed_range_is_refused(run, levels, text):
    result = run("optimize", levels(with_solutions(DETOUR)), "--pushes", text)
    assert result.code == 2
    assert "not a range of pushes" in result.err


def test_a_range_past_the_end_makes_the_level_invalid(run, levels):
    result = run("optimize", levels(with_solutions("RRR")), "--pushes", "7-9", "--json")
    assert result.records[0]["error"] == "the range 7-9 is not within the solution's 3 pushes"
