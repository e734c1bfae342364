"""The commands' work on one puzzle, as JSON values. It runs in whichever process a batch picks."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from sokoban.errors import Cancelled, InvalidPuzzle
from sokoban.puzzles.common import backdoors as backdoor_search
from sokoban.puzzles.common import listing, path, rating, verdict
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.faults import faults
from sokoban.puzzles.common.files import PuzzleText
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate, Step

Record = dict[str, Any]
Work = Callable[[Puzzle, threading.Event | None], Record]


class Deadline(threading.Event):
    """A `cancel` event that time sets."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._end = time.monotonic() + seconds

    def is_set(self) -> bool:
        return time.monotonic() >= self._end


def answer(
    kind: Kind, work: Work, time_limit: float | None, draft: PuzzleText, context: object
) -> Record:
    """A batch's task, once the first three arguments are bound."""
    try:
        puzzle = draft.parse(kind)
    except InvalidPuzzle as error:
        return {"title": "", "status": "invalid", "error": str(error)}
    try:
        record = work(puzzle, None if time_limit is None else Deadline(time_limit))
    except Cancelled:
        record = {"status": "timeout"}
    record["title"] = puzzle.title
    return record


def solve_draft(
    kind: Kind, method: str, time_limit: float | None, draft: PuzzleText, context: object
) -> Record:
    """`answer` with `solve`. A plain line takes less time to solve than to make into a `Puzzle`."""
    if time_limit is None and (plain := kind.plain_givens(draft.text)):
        grid, givens = plain
        if found := kind.first_two(grid, givens, method):
            return _solved(found, grid.columns)
    return answer(kind, partial(_solve, method), time_limit, draft, context)


def _solve(method: str, puzzle: Puzzle, cancel: threading.Event | None) -> Record:
    return _solved(verdict.solve(puzzle, method=method, cancel=cancel).found, puzzle.grid.columns)


def _solved(found: tuple[bytes, ...], columns: int) -> Record:
    """Solutions travel as hexadecimal, since rows of numbers would cost more than the solving."""
    status = verdict.STATUSES[len(found)]
    return {"title": "", "status": status, "found": [*map(bytes.hex, found)], "columns": columns}


def check(puzzle: Puzzle, cancel: threading.Event | None) -> Record:
    errors = [
        asdict(fault) | {"cells": [list(puzzle.square(cell)) for cell in fault.cells]}
        for fault in faults(puzzle)
    ]
    return {"status": "illegal" if errors else "valid", "errors": errors}


def rate(config: Config, puzzle: Puzzle, cancel: threading.Event | None) -> Record:
    return dict(vars(rating.rate(puzzle, config, cancel=cancel)))


def explain(
    config: Config, up_to: str | None, puzzle: Puzzle, cancel: threading.Event | None
) -> Record:
    found = path.explain(puzzle, config, up_to=up_to, cancel=cancel)
    whole = up_to is None and found.status == "unique" and not found.mistakes
    return {
        "status": found.status,
        "solved": found.solved,
        "level": rating.level_of(found.techniques, config, puzzle.grid) if whole else None,
        "score": found.score,
        "guessed": found.guessed,
        "mistakes": mistake_records(puzzle, found.mistakes),
        "steps": [
            _step(puzzle, step) | {"level": technique.level, "score": technique.score}
            for technique, step in zip(found.techniques, found.steps, strict=True)
        ],
        "position": found.reached.to_text(),
    }


def steps(
    config: Config,
    techniques: Sequence[str],
    exhaustive: bool,
    preset: str | None,
    puzzle: Puzzle,
    cancel: threading.Event | None,
) -> Record:
    status, mistakes, _ = verdict.examine(puzzle, cancel)
    found = listing.steps(
        puzzle, config, technique=techniques, exhaustive=exhaustive, cancel=cancel
    )
    ranked = listing.rank(puzzle, found, config, preset=preset, cancel=cancel)
    keys = ("direct_singles", "singles", "score")
    return {
        "status": status,
        "mistakes": mistake_records(puzzle, mistakes),
        "steps": [
            _step(puzzle, each.step) | {"progress": {key: getattr(each, key) for key in keys}}
            for each in ranked
        ],
    }


def hint(config: Config, puzzle: Puzzle, cancel: threading.Event | None) -> Record:
    found = path.hint(puzzle, config, cancel=cancel)
    return {
        "status": found.status,
        "text": found.text,
        "mistakes": mistake_records(puzzle, found.mistakes),
        "step": _step(puzzle, found.step) if found.step else None,
    }


def backdoors(
    config: Config,
    sorts: Sequence[str],
    using: str,
    max_size: int | None,
    puzzle: Puzzle,
    cancel: threading.Event | None,
) -> Record:
    """`sorts` holds "cells", "candidates" or both."""
    record: Record = {}
    for sort in sorts:
        found = backdoor_search.backdoors(
            puzzle,
            config,
            candidates=sort == "candidates",
            using=using,
            max_size=max_size,
            cancel=cancel,
        )
        record["status"], record["mistakes"] = found.status, mistake_records(puzzle, found.mistakes)
        if found.status == "unique" and not found.mistakes:
            sets = [_triples(puzzle, each) for each in found.found]
            record[sort] = {"size": found.size, "backdoors": sets, "truncated": found.truncated}
    return record


def _triples(puzzle: Puzzle, candidates: Sequence[Candidate]) -> list[list[int]]:
    return [[*puzzle.square(cell), digit] for cell, digit in candidates]


def mistake_records(puzzle: Puzzle, mistakes: Sequence[verdict.Mistake]) -> list[Record]:
    return [asdict(each) | {"cell": list(puzzle.square(each.cell))} for each in mistakes]


def _step(puzzle: Puzzle, step: Step) -> Record:
    houses = puzzle.grid.houses
    return {
        "technique": step.technique,
        "text": step.text,
        "eliminations": _triples(puzzle, step.eliminations),
        "placements": _triples(puzzle, step.placements),
        "code": step.code or None,
        "digits": list(step.digits),
        "cells": [list(puzzle.square(cell)) for cell in step.cells],
        "houses": [houses[index].name for index in step.houses],
        "cover": [houses[index].name for index in step.cover],
        "marks": [
            {"role": role, "group": group, "candidates": _triples(puzzle, candidates)}
            for role, candidates, group in step.marks
        ],
        "links": [
            {"start": _triples(puzzle, start), "end": _triples(puzzle, end), "strong": strong}
            for start, end, strong in step.links
        ],
    }
