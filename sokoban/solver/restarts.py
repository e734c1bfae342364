"""Other solutions to shorten, since the best one may have no better one near it."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import count, cycle
from random import Random

from sokoban.model.score import ORDERS
from sokoban.search.base import Outcome, Path
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import SquarePushes
from sokoban.solver.neighbourhoods import NeighbourhoodSearch
from sokoban.solver.portfolio import some_by_features
from sokoban.solver.resolving import Packer
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import wait_for
from sokoban.solver.shortening import shortened
from sokoban.solver.sublevels import attempt

# For the quick strategies in the first restart, and this much more in each later one.
_FIRST_WORK_FOR_QUICK = 100 * MILLISECOND
_MORE_EACH_TIME = 5 * MILLISECOND
# One restart in so many replaces the whole solution. More would stray further, and keep less.
_WHOLE_ONE_IN = 4
# For the first opening, for each later one beyond that, and for finishing one.
_WORK_FOR_AN_OPENING = 30 * MILLISECOND
_MORE_FOR_EACH_OPENING = MILLISECOND
_WORK_FOR_AN_ENDING = 30 * MILLISECOND
# The last pushes of an opening are often the ones that stalled it, so less and less of it is kept
# until the rest can be solved.
_PARTS_OF_AN_OPENING = (0.9, 0.7, 0.4)
# The stretches without a gain after which a restart is given up: more if it is within `_CLOSE`
# pushes of the best. More patience would get further with each, and try fewer.
_PATIENCE = 20
_PATIENCE_IF_CLOSE = 40
_CLOSE = 6
# The width of vicinity search round the stretches. More would leave less work for them.
_NARROW = 16
# The widths of vicinity search for detours, each for this many rounds without a gain.
_WIDTHS = (64, 256, 1024, 4096)
_ROUNDS_OF_A_WIDTH = 4


def by_restarts(
    runner: Runner, best: Incumbent, given: Sequence[SquarePushes] = ()
) -> Iterator[None]:
    """Iterated local search. It shortens the solutions given first."""
    yield from wait_for(lambda: best.path is not None)
    for pushes in given:
        path = runner.trace(runner.tables.numbered(pushes), best.metric)
        best.offer((yield from shortened(runner, path)), "given")
        yield from _shorten(runner, best, pushes, 0)
    for seed in count(1):
        assert best.path is not None
        search = NeighbourhoodSearch(runner, runner.tables.squares(best.path.made), seed)
        work = _FIRST_WORK_FOR_QUICK + seed * _MORE_EACH_TIME
        if (yield from search.perturb(seed % _WHOLE_ONE_IN == 0, work)):
            yield from _shorten(runner, best, search.pushes, seed)
        yield


def by_openings(runner: Runner, best: Incumbent) -> Iterator[None]:
    """Shorten solutions that start as a packing search does, for as far as that gets."""
    yield from wait_for(lambda: best.path is not None)
    packer = Packer(runner, best)
    for seed in count():
        search = yield from packer.search(seed)
        work = _WORK_FOR_AN_OPENING + seed * _MORE_FOR_EACH_OPENING
        outcome = yield from runner.pursue(search, work)
        opening = search.solution()
        del search
        pushes = opening if outcome is Outcome.SOLVED else None
        for part in _PARTS_OF_AN_OPENING if opening else ():
            pushes = pushes or (
                yield from _complete(runner, opening[: int(len(opening) * part)], seed)
            )
        if pushes:
            yield from _shorten(runner, best, runner.tables.squares(pushes), seed)
        yield


def _complete(runner: Runner, opening: Path, seed: int) -> Generator[None, None, Path | None]:
    """A solution that starts so, if the quick strategies soon find one."""
    board, tables = runner.board, runner.tables
    boxes, player = set(board.box_squares), board.player
    for player, target in opening:
        boxes ^= {player, target}
    portfolio = partial(some_by_features, chance=Random(seed + len(opening)))
    goals = set(board.goal_squares)
    if boxes == goals:  # but the player is shut in
        return None
    ending = yield from attempt(
        runner, boxes, player, goals, tables.way_out, set(), portfolio, _WORK_FOR_AN_ENDING
    )
    if ending.outcome is not Outcome.SOLVED:
        return None
    pushes = [*opening, *tables.numbered(ending.pushes)]
    return pushes if runner.trace(pushes, "pushes").gets_out else None


def by_detours(runner: Runner, best: Incumbent) -> Iterator[None]:
    """Shorten the best solution by another metric, and then by its own again."""
    failures = 0
    for metric in cycle(other for other in ORDERS if other != best.metric):
        if best.path is None or failures == _ROUNDS_OF_A_WIDTH * len(_WIDTHS):
            return
        before, widest = best.path, _WIDTHS[failures // _ROUNDS_OF_A_WIDTH]
        detour = yield from shortened(runner, runner.trace(before.made, metric), widest)
        if detour.made != before.made:
            path = runner.trace(detour.made, best.metric)
            best.offer((yield from shortened(runner, path, widest)), "detours")
        failures = failures + 1 if best.path is before else 0


def _shorten(runner: Runner, best: Incumbent, pushes: SquarePushes, seed: int) -> Iterator[None]:
    tables = runner.tables
    path = yield from shortened(runner, runner.trace(tables.numbered(pushes), "pushes"), _NARROW)
    search = NeighbourhoodSearch(runner, tables.squares(path.made), seed)
    failures = 0
    while failures < _patience(len(search.pushes), best):
        failures = 0 if (yield from search.try_a_stretch()) else failures + 1
        if len(search.pushes) < (best.fewest_pushes or 0):
            best.adopt(search.pushes, "restarts")
        yield
    path = runner.trace(tables.numbered(search.pushes), best.metric)
    widest = _NARROW if best.metric == "pushes" else _WIDTHS[0]
    best.offer((yield from shortened(runner, path, widest)), "restarts")


def _patience(pushes: int, best: Incumbent) -> int:
    is_close = best.metric == "pushes" and pushes <= (best.fewest_pushes or 0) + _CLOSE
    return _PATIENCE_IF_CLOSE if is_close else _PATIENCE
