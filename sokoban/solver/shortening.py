"""Shortens the best solution so far, by passes of vicinity search."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress

from sokoban.model import Square
from sokoban.search.base import Outcome
from sokoban.search.solution_path import SolutionPath
from sokoban.search.vicinity import VicinitySearch
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.scheduler import wait_for
from sokoban.solver.workspace import MILLISECOND, Workspace

_FIRST_WIDTH = 4
_LAST_WIDTH = 1 << 14
_WIDTH_FOR_NEW_SOLUTIONS = 64
_WIDEST_GAP = 32
_SEARCH_FOR_EACH_POLISH = 8
_LONGEST_POLISH = 1000 * MILLISECOND
_SHORTEST_POLISH = MILLISECOND // 2


def _pass(
    space: Workspace, line: SolutionPath, by_moves: bool, width: int, gap: int
) -> Generator[None, None, tuple[SolutionPath, VicinitySearch]]:
    search = VicinitySearch(space.forward, line, space.cost_to_go, by_moves, width, gap)
    if (yield from space.pursue(search)) is not Outcome.SOLVED:
        raise AssertionError("the vicinity of a solution holds that solution")
    return space.trace(search.solution()), search


def _is_worth_repeating(before: SolutionPath, after: SolutionPath, by_moves: bool) -> bool:
    """A wider pass costs several times more, so even a small gain pays for another narrow one."""
    return after.cost(by_moves)[0] * 300 <= before.cost(by_moves)[0] * 299


def by_vicinity(space: Workspace, best: Incumbent, name: str = "vicinity") -> Iterator[None]:
    """Search ever wider round the best solution, and start narrow again after each jump."""
    yield from wait_for(lambda: best.line is not None)
    width, gap, own = 0, 1, None
    while width <= _LAST_WIDTH and best.line is not None:
        if own is not None and best.line.cost(best.by_moves) < own.cost(best.by_moves):
            width, gap = min(width, _WIDTH_FOR_NEW_SOLUTIONS), 1
        before = best.line
        own, search = yield from _pass(space, before, best.by_moves, width, gap)
        best.offer(own, name)
        if not search.narrowed and not search.confined:
            # Nothing was dropped, so the pass was exhaustive.
            space.bound = own.cost(best.by_moves)[0]
            return
        if _is_worth_repeating(before, own, best.by_moves) and width:
            gap = 1
        elif not search.narrowed and gap < _WIDEST_GAP:
            gap += 1 + gap // 3
        else:
            width = max(3 * width, _FIRST_WIDTH)
        del search
        yield


def polish(
    space: Workspace, pushes: Sequence[tuple[Square, Square]], finder: str
) -> Iterator[None]:
    """Shorten a solution for a fraction of the work that finding it took, into `job.best`."""
    work = min(space.board.work // _SEARCH_FOR_EACH_POLISH, _LONGEST_POLISH)
    if work < _SHORTEST_POLISH + len(pushes) * (100 + space.board.size // 4):
        return  # too little for even the narrowest pass
    until = space.board.work + work
    best = Incumbent(space, by_moves=False)
    with suppress(MemoryError):
        best.adopt(pushes, finder)
        for _ in by_vicinity(space, best, finder):
            if space.board.work >= until or space.job.budget.is_stopped:
                return
            yield


def shorten_and_offer(
    space: Workspace, line: SolutionPath, best: Incumbent, finder: str
) -> Iterator[None]:
    """Offer a new solution, after the narrow passes that the best one has had too."""
    best.offer(line, finder)
    width = _FIRST_WIDTH
    while width <= _WIDTH_FOR_NEW_SOLUTIONS and best.line is not line:
        before = line
        line, _ = yield from _pass(space, before, best.by_moves, width, 1)
        best.offer(line, finder)
        if not _is_worth_repeating(before, line, best.by_moves):
            width *= 4
