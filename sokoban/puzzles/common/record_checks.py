"""Checks of a journal's record that has no checksum. They may raise if it is malformed."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from sokoban.errors import Cancelled
from sokoban.puzzles.common import records, verdict
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.path import GIVE_UP
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import level_of
from sokoban.puzzles.common.records import Deadline, Record

# For solving a puzzle again. More checks harder puzzles in full, but makes resuming slower.
_SOLVING_SECONDS = 0.2
# The keys of `backdoors` that a record has only if that search ran.
_SORTS = {"cells", "candidates"}


def is_consistent(puzzle: Puzzle, record: Record, keys: Collection[str]) -> bool:
    """Whether a record with these keys agrees with itself and with the puzzle's solution."""
    own = record.keys() - {"status", "title"}
    if record["title"] != puzzle.title:
        return False
    if record["status"] == "timeout":
        return not own
    if "errors" in keys:
        return record == records.check(puzzle, None) | {"title": puzzle.title}
    if "solution" in keys:
        if own != {"found", "columns"} or not _solutions_hold(puzzle, record):
            return False
    elif not set(keys) - _SORTS <= own <= set(keys):
        return False
    with suppress(Cancelled):
        status, mistakes, position = verdict.examine(puzzle, Deadline(_SOLVING_SECONDS))
        if record["status"] != status:
            return False
        if "mistakes" in keys and record["mistakes"] != records.mistake_records(puzzle, mistakes):
            return False
        if status == "unique" and position.solution is not None:
            return _deductions_hold(puzzle.grid.as_rows(position.solution), record)
    return record["status"] in verdict.STATUSES


def rating_holds(config: Config, puzzle: Puzzle, record: Record) -> bool:
    """Whether the level follows from the hardest technique and the score."""
    if record["status"] != "unique":
        return all(record[key] is None for key in record.keys() - {"status", "title"})
    techniques = {each.name: each for each in (*config.techniques, GIVE_UP)}
    used = []
    if record["hardest"] is not None:
        used.append(replace(techniques[record["hardest"]], score=record["score"]))
    return (
        record["level"] == level_of(used, config, puzzle.grid)
        and isinstance(record["guessed"], bool)
        and isinstance(record["score"], int)
        and isinstance(record["fewest_guesses"], int | None)
    )


def _solutions_hold(puzzle: Puzzle, record: Record) -> bool:
    grid, found = puzzle.grid, set(map(bytes.fromhex, record["found"]))
    if not len(found) == len(record["found"]) == verdict.STATUSES.index(record["status"]):
        return False
    for digits in found:
        for digit, given, allowed in zip(digits, puzzle.givens, grid.allowed, strict=True):
            if given not in (0, digit) or bool(digit) != bool(allowed):
                return False
        Puzzle(puzzle.kind, grid, digits)  # raises if digits clash, or one is too large
    return type(record["columns"]) is int and record["columns"] == grid.columns


def _deductions_hold(solution: tuple[tuple[int, ...], ...], record: Record) -> bool:
    steps = record.get("steps") or [*filter(None, [record.get("step")])]
    if "position" in record and record["score"] != sum(step["score"] for step in steps):
        return False
    placed = [step["placements"] for step in steps]
    removed = [step["eliminations"] for step in steps]
    for sort, sets in (("cells", placed), ("candidates", removed)):
        sets += record[sort]["backdoors"] if sort in record else []
    return all(
        (solution[row][column] == digit) == right
        for sets, right in ((placed, True), (removed, False))
        for candidates in sets
        for row, column, digit in candidates
    )
