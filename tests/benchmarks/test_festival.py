import shutil
import sys
from pathlib import Path
from threading import Event

import pytest

from benchmarks.entrant import Entrant
from benchmarks.festival import FestivalError, board_text, run_festival
from benchmarks.suites import Case
from sokoban.model import Level


def statuses(binary, widths, time_limit=30):
    boards = [("#" * n, "#@$.".ljust(n - 1) + "#", "#" * n) for n in widths]
    cases = [Case(number, "corridor", Level(rows)) for number, rows in enumerate(boards, 1)]
    entrant = Entrant(suite="test", solver="Festival", time_limit=time_limit)
    return [record.status for record in run_festival(entrant, binary, cases, Event())]


def test_every_way_that_a_level_can_end(festival):
    assert statuses(festival, [5, 8, 6, 9, 5, 8, 8]) == [
        "solved",
        "unsolved",
        "rejected",
        "crashed",
        "solved",
        "unsolved",
        "unsolved",
    ]


def test_a_hang_costs_one_level(festival, monkeypatch):
    monkeypatch.setattr("benchmarks.festival.GRACE_SECONDS", 0)
    assert statuses(festival, [10, 5], time_limit=1) == ["timeout", "solved"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_another_program_is_not_scored_as_festival():
    with pytest.raises(FestivalError, match="is it Festival"):
        statuses(Path(shutil.which("true")), [5])


def test_rows_without_walls_stay_part_of_the_board():
    level = Level((" *", "-", "#####", "#@$.#", "#####"))
    assert board_text(level).splitlines() == ["-*---", "-----", "#####", "#@$.#", "#####"]
