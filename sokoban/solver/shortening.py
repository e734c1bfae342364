"""Shortens the best solution so far, by passes of vicinity search."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import suppress

from sokoban.search.base import Outcome
from sokoban.search.solution_path import SolutionPath
from sokoban.search.vicinity import VicinitySearch
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Finished, SquarePushes
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import wait_for

# The positions that a pass keeps for each layer and gap. Time and memory grow with it.
_FIRST_WIDTH = 4
_LAST_WIDTH = 1 << 14
# A new solution gains most from the narrow passes, so it goes back to this width.
_WIDTH_FOR_NEW_SOLUTIONS = 64
# The most boxes out of place. A wider gap allows larger changes, and multiplies the queues.
_WIDEST_GAP = 32
# The polish gets one part in so many of the search's work, within these limits: a shorter
# solution for a later answer.
_SEARCH_FOR_EACH_POLISH = 8
_LONGEST_POLISH = 1000 * MILLISECOND
_SHORTEST_POLISH = MILLISECOND // 2


def _pass(
    runner: Runner, path: SolutionPath, by_moves: bool, width: int, gap: int
) -> Generator[None, None, tuple[SolutionPath, VicinitySearch]]:
    search = VicinitySearch(
        runner.tables.forward, path, runner.tables.cost_to_go, by_moves, width, gap
    )
    if (yield from runner.pursue(search)) is not Outcome.SOLVED:
        raise AssertionError("the vicinity of a solution holds that solution")
    return runner.trace(search.solution()), search


def _is_worth_repeating(before: SolutionPath, after: SolutionPath, by_moves: bool) -> bool:
    """A wider pass costs several times more, so even a small gain pays for another narrow one."""
    return after.cost(by_moves)[0] * 300 <= before.cost(by_moves)[0] * 299


def by_vicinity(runner: Runner, best: Incumbent, name: str = "vicinity") -> Iterator[None]:
    """Search ever wider round the best solution, and start narrow again after each jump."""
    yield from wait_for(lambda: best.path is not None)
    width, gap, own = 0, 1, None
    while width <= _LAST_WIDTH and best.path is not None:
        if own is not None and best.path.cost(best.by_moves) < own.cost(best.by_moves):
            width, gap = min(width, _WIDTH_FOR_NEW_SOLUTIONS), 1
        before = best.path
        own, search = yield from _pass(runner, before, best.by_moves, width, gap)
        best.offer(own, name)
        if not search.narrowed and not search.confined:
            # Nothing was dropped, so the pass was exhaustive.
            runner.bounds.length = own.cost(best.by_moves)[0]
            return
        if _is_worth_repeating(before, own, best.by_moves) and width:
            gap = 1
        elif not search.narrowed and gap < _WIDEST_GAP:
            gap += 1 + gap // 3
        else:
            width = max(3 * width, _FIRST_WIDTH)
        del search
        yield


def polish(runner: Runner, pushes: SquarePushes, finder: str) -> Iterator[None]:
    """Shorten a solution for a fraction of the work that finding it took, into `job.best`."""
    work = min(runner.board.work // _SEARCH_FOR_EACH_POLISH, _LONGEST_POLISH)
    if work < _SHORTEST_POLISH + len(pushes) * (100 + runner.board.size // 4):
        return  # too little for even the narrowest pass
    until = runner.board.work + work
    best = Incumbent(runner, by_moves=False)
    runner.statistics.polishing = True
    with suppress(MemoryError, Finished):  # a limit leaves the best solution so far
        best.adopt(pushes, finder)
        for _ in by_vicinity(runner, best, finder):
            if runner.board.work >= until:
                return
            yield


def shorten_and_offer(
    runner: Runner, path: SolutionPath, best: Incumbent, finder: str
) -> Iterator[None]:
    """Offer a new solution, after the narrow passes that the best one has had too."""
    best.offer(path, finder)
    width = _FIRST_WIDTH
    while width <= _WIDTH_FOR_NEW_SOLUTIONS and best.path is not path:
        before = path
        path, _ = yield from _pass(runner, before, best.by_moves, width, 1)
        best.offer(path, finder)
        if not _is_worth_repeating(before, path, best.by_moves):
            width *= 4
