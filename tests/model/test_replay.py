"""Replaying moves."""

import pytest

from sokoban.errors import InvalidMoves
from sokoban.model import Level, verify
from sokoban.model.replay import positions_after_pushes

ROOM = Level.from_xsb("7#|#@-$-.#|#5-#|7#")


@pytest.mark.parametrize("moves", ["rRR", "rrr", "RRR", "3r", " r\r\n2 R ", "(r2(R))", "r*RR"])
def test_spellings_of_a_solution(moves):
    verdict = verify(ROOM, moves)
    assert (verdict.status, verdict.solution) == ("solved", "rRR")
    assert (verdict.pushes, verdict.moves, verdict.illegal_move) == (2, 3, None)


def test_unfinished():
    verdict = verify(ROOM, "rrd")
    assert (verdict.status, verdict.solution) == ("unfinished", "rRd")
    assert verdict.board == "#######\n#   $.#\n#  @  #\n#######"


@pytest.mark.parametrize(
    ("board", "moves", "legal", "reason"),
    [
        (str(ROOM), "rur", "r", "the player walks up into the wall at C1"),
        (str(ROOM), "rrrr", "rRR", "the box at F2 is pushed right into the wall at G2"),
        ("7#|#@$$..#|7#", "R", "", "the box at C2 is pushed right into the box at D2"),
    ],
)
def test_illegal(board, moves, legal, reason):
    level = Level.from_xsb(board)
    verdict = verify(level, moves)
    assert (verdict.status, verdict.solution, verdict.reason) == ("illegal", legal, reason)
    assert (verdict.moves, verdict.illegal_move) == (len(legal), len(legal) + 1)
    assert verdict.board == verify(level, legal).board


def test_only_the_final_position_counts():
    level = Level.from_xsb("6#|#@*--#|#4-#|6#")
    assert verify(level, "").status == "solved"
    assert verify(level, "R").status == "unfinished"  # the player covers the goal
    assert verify(level, "RdrruL").status == "solved"


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("r rx", "unknown symbol 'x' at character 4"),
        ("r \u0663r", "unknown symbol"),
        ("r r 3", "nothing to repeat, at character 5"),
        ("2(r", "never closed"),
        ("9999(9999(9999r))", "limit of 10,000,000"),
        ("[]rr", "reverse .* unsupported"),
        ("r{d}", "multi-player games are unsupported"),
    ],
)
def test_bad_move_text(moves, message):
    with pytest.raises(InvalidMoves, match=message):
        verify(ROOM, moves)


def test_positions_after_pushes():
    assert list(positions_after_pushes(ROOM, "rrdur")) == [((1, 3), {(1, 4)}), ((1, 4), {(1, 5)})]
