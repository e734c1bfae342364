"""Large neighbourhood search: solves stretches of a solution again, in fewer pushes.

A stretch is a small level, in which the boxes that it does not move are walls and the goals are
where it leaves the others. Its bounds are far tighter than the whole level's, and any box may take
any of its goals.
"""

from __future__ import annotations

import math
import random
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial

from sokoban.model import Square
from sokoban.model.score import Criterion
from sokoban.search.base import Outcome
from sokoban.solver.exhaustive import from_cheaper_end
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import Job, Layout, SquarePushes
from sokoban.solver.lower_bounds import by_relaxation
from sokoban.solver.portfolio import some_by_features
from sokoban.solver.resolving import by_packing
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, take_inner_turns, wait_for
from sokoban.solver.shortening import reordered

# The work for a stretch grows with each failure. Faster growth would reach large changes sooner,
# and try fewer small ones.
_FIRST_WORK = 5 * MILLISECOND
_GROWTH = 1.01
# The work that A* does on a stretch before the other strategies are set up.
_HEAD_START = MILLISECOND // 10
# How often a stretch may be replaced by one as long, the solution is reordered, and boxes near the
# stretch may move too. Each opens other stretches, and makes a try dearer.
_CHANCE_OF_EQUAL = 0.25
_CHANCE_OF_REORDERING = 0.2
_CHANCE_OF_NEIGHBOURS = 0.3
_MOST_NEIGHBOURS = 3
_ORDERS: tuple[Criterion, ...] = ("moves", "box-changes", "box-lines")


def by_stretches(runner: Runner, best: Incumbent) -> Iterator[None]:
    """Work on the solution of fewest pushes, with ever more work for a stretch."""
    yield from wait_for(lambda: best.path is not None)
    search = NeighbourhoodSearch(runner, [], seed=0)
    while best.path is not None:
        if not search.pushes or best.path.score.pushes < len(search.pushes):
            search.pushes = list(runner.tables.squares(best.path.made))
        if (yield from search.try_a_stretch()):
            best.adopt(search.pushes, "stretches")
        yield


class NeighbourhoodSearch:
    """Holds a solution, which only `perturb` lengthens. Stretches are as large as is affordable."""

    def __init__(self, runner: Runner, pushes: SquarePushes, seed: int) -> None:
        self.pushes = list(pushes)
        self._runner = runner
        self._random = random.Random(seed)
        self._boxes = 4.0
        self._work = float(_FIRST_WORK)
        self._tried: dict[int, float] = {}
        """The work that a stretch has had, by its hash."""

    def try_a_stretch(self) -> Generator[None, None, bool]:
        """Returns whether it has saved any pushes."""
        self._runner.board.work += MILLISECOND // 10 + 10 * len(self.pushes)
        before = len(self.pushes)
        with suppress(MemoryError):
            if self._random.random() < _CHANCE_OF_REORDERING:
                yield from self._reorder()
            boxes = max(2, round(self._boxes * self._random.uniform(0.6, 1.5)))
            middle = max(0, self._random.randrange(-before // 16, before))
            yield from self._replace(*_span(self.pushes, middle, boxes))
        return len(self.pushes) < before

    def perturb(self, whole: bool, work: int) -> Generator[None, None, bool]:
        """Let some of the quick strategies replace a long stretch, with however many pushes.

        Returns whether they did so within this much work.
        """
        start, end = 0, len(self.pushes)
        if not whole:
            boxes = round(self._runner.board.box_count * self._random.uniform(0.3, 0.9))
            middle = max(0, self._random.randrange(-end // 2, end))
            start, end = _span(self.pushes, middle, max(2, boxes))
        job = self._job_for(start, end, chance_of_neighbours=1)
        if job.layout.boxes == job.layout.goals:
            return False
        inner = Runner(job, self._runner.statistics)
        chosen = [each._replace(name="restarts") for each in some_by_features(inner, self._random)]
        ending = yield from take_inner_turns(
            self._runner, inner, chosen, lambda: inner.board.work > work
        )
        if ending.outcome is Outcome.OUT_OF_MEMORY:
            # A failed set-up takes time but counts no work. Uncharged, it would get every turn.
            self._runner.board.work += max(0, work - inner.board.work)
        if ending.outcome is not Outcome.SOLVED:
            return False
        if not inner.trace(inner.tables.numbered(ending.pushes), "pushes").gets_out:
            return False  # not every strategy minds the way out
        self.pushes[start:end] = ending.pushes
        return True

    def _reorder(self) -> Iterator[None]:
        runner, tables = self._runner, self._runner.tables
        path = runner.trace(tables.numbered(self.pushes), self._random.choice(_ORDERS))
        self.pushes = list(tables.squares((yield from reordered(runner, path, 16)).made))

    def _replace(self, start: int, end: int) -> Iterator[None]:
        job = self._job_for(start, end, _CHANCE_OF_NEIGHBOURS)
        key = hash((job.layout, end - start))
        takes_equal = self._random.random() < _CHANCE_OF_EQUAL
        if job.layout.boxes == job.layout.goals:
            return  # a cycle, which vicinity search cuts out
        if not takes_equal and self._tried.get(key, 0) > self._work / 2:
            self._work *= _GROWTH
            return
        found, is_least = yield from self._solve(job, self.pushes[start:end], takes_equal)
        self._tried[key] = math.inf if is_least else self._work
        self._boxes *= 1.04 if is_least else 0.96
        self._boxes = min(max(self._boxes, 2), self._runner.board.box_count)
        if len(found) < end - start:
            self._work = max(self._work / 1.2, _FIRST_WORK)
        elif not is_least:
            self._work *= _GROWTH
        if len(found) <= end - start:
            self.pushes[start:end] = found

    def _job_for(self, start: int, end: int, chance_of_neighbours: float) -> Job:
        board, whole, pushes = self._runner.board, self._runner.job, self.pushes
        left, reached = _ends(pushes[:start])
        boxes, goals = _ends(pushes[start:end])
        still = (whole.layout.boxes - left | reached) - boxes
        if self._random.random() < chance_of_neighbours:
            near = sorted(still & _around(pushes[start:end]))
            freed = set(self._random.sample(near, min(len(near), _MOST_NEIGHBOURS)))
            still, boxes, goals = still - freed, boxes | freed, goals | freed
        player = pushes[start - 1][0] if start else whole.layout.player
        walkable = board.walkable(map(board.number, still), board.number(player))
        floor, way_out = frozenset(map(board.square, walkable)), whole.way_out
        if end < len(pushes):
            (row, column), (next_row, next_column) = pushes[end]
            way_out = 2 * row - next_row, 2 * column - next_column
        layout = Layout(floor, floor & boxes, floor & goals, player)
        return Job(layout, whole.budget, whole.disabled, way_out=way_out)

    def _solve(
        self, job: Job, given: SquarePushes, takes_equal: bool
    ) -> Generator[None, None, tuple[SquarePushes, bool]]:
        """The best pushes for a stretch, and whether none can be fewer."""
        inner = Runner(job, self._runner.statistics)
        inner.estimate()
        best = Incumbent(inner, "pushes")
        if takes_equal:  # as if it knew the next longer solution
            best.fewest_pushes = len(given) + 2
        elif inner.bounds.matching < len(given):
            best.adopt(given, "given")
        else:
            self._runner.board.work += inner.board.work
            return given, True
        packing = partial(by_packing, best=best, first_seed=self._random.randrange(1000))
        strategies = [Strategy("stretches", partial(from_cheaper_end, best=best))]
        if inner.has_bounds:
            strategies += [
                Strategy("stretches", packing, 3, _HEAD_START),
                Strategy("stretches", by_relaxation, 1, _HEAD_START),
            ]

        def is_over() -> bool:
            return (best.length or math.inf) <= inner.bounds.length or inner.board.work > self._work

        ending = yield from take_inner_turns(self._runner, inner, strategies, is_over)
        if ending.outcome is Outcome.SOLVED:
            return ending.pushes, True
        found = job.best[1] if job.best else given
        return found, min(len(found), len(given)) <= inner.bounds.length


def _span(pushes: SquarePushes, middle: int, boxes: int) -> tuple[int, int]:
    """The longest stretch that moves so many boxes: on from one push, and then back from it."""
    start = end = middle
    moved: set[Square] = set()
    while end < len(pushes) and (pushes[end][0] in moved or len(moved) < boxes):
        moved.discard(pushes[end][0])
        moved.add(pushes[end][1])
        end += 1
    moved = _ends(pushes[start:end])[0]
    while start and (pushes[start - 1][1] in moved or len(moved) < boxes):
        start -= 1
        moved.discard(pushes[start][1])
        moved.add(pushes[start][0])
    return start, end


def _ends(pushes: SquarePushes) -> tuple[set[Square], set[Square]]:
    """Where the boxes that move stand before these pushes, and where after them."""
    sources: set[Square] = set()
    targets: set[Square] = set()
    for source, target in pushes:
        if source in targets:
            targets.remove(source)
        else:
            sources.add(source)
        targets.add(target)
    return sources, targets


def _around(pushes: SquarePushes) -> set[Square]:
    squares = {square for push in pushes for square in push}
    return {
        (row + i, column + j) for row, column in squares for i in (-1, 0, 1) for j in (-1, 0, 1)
    }
