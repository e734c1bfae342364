"""One thread's board, detectors and tables, each built when first needed."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cached_property

from sokoban.deadlocks.pruner import Pruner
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.engine import routes
from sokoban.engine.board import Board
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.heuristics.assignment import Assignment
from sokoban.heuristics.dual_potentials import DualPotentials
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.model import Square
from sokoban.planning.explorer import Reversibility
from sokoban.planning.hotspots import Blocking
from sokoban.planning.rooms import FloorPlan, floor_plan
from sokoban.search.base import Outcome, Search
from sokoban.search.cost_to_go import CostToGo
from sokoban.search.solution_path import SolutionPath
from sokoban.solver.job import Job

MILLISECOND = 100_000
"""In units of work, very roughly."""
_MOST_BOXES_FOR_BOUNDS = 64


class Workspace:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.board = Board(job.budget, *job.layout)
        self.side_graph = BoxSideGraph(self.board)
        self.statistics = DetectorStatistics(job.disabled)
        self.nodes = self.generated = self.matching_bound = self.push_bound = 0
        self.bound = 0
        """No solution is shorter, in the measure that is being searched for."""
        self.best: tuple[int, Sequence[int], int] | None = None
        """The misplaced boxes of the best position shown, its boxes and its player."""
        self._nearest: dict[bool, dict[int, int]] = {}
        self._batches_read = 0
        self._deadlocks_known = [0, 0]

    @property
    def is_huge(self) -> bool:
        """Whether the board is too large for plans and learned deadlocks."""
        return self.board.size > routes.MOST_SQUARES

    @property
    def has_bounds(self) -> bool:
        """Whether the level is of a size and kind for the bounds beyond the matching."""
        small = not self.is_huge and self.board.box_count <= _MOST_BOXES_FOR_BOUNDS
        return small and not self.job.nontrivial

    @cached_property
    def floor_plan(self) -> FloorPlan:
        return floor_plan(self.board)

    @cached_property
    def shallow(self) -> Pruner:
        """The forward pruner, which lacks its costly tests until `forward` is asked for."""
        return Pruner(self.side_graph, False, self.statistics, None)

    @cached_property
    def forward(self) -> Pruner:
        self.shallow.deepen(self._rooms)
        return self.shallow

    @cached_property
    def backward(self) -> Pruner:
        return Pruner(self.side_graph, True, self.statistics, self._rooms)

    @property
    def _rooms(self) -> Sequence[frozenset[int]]:
        return () if self.is_huge else self.floor_plan.rooms

    def pruner(self, backward: bool) -> Pruner:
        return self.backward if backward else self.forward

    @cached_property
    def reversibility(self) -> Reversibility:
        return Reversibility(self.board)

    @cached_property
    def blocking(self) -> Blocking:
        return Blocking(self.forward.distances)

    @cached_property
    def way_out(self) -> int:
        return -1 if self.job.way_out is None else self.board.number(self.job.way_out)

    @cached_property
    def final_players(self) -> list[int]:
        """One square of each region that the player can end in."""
        return [self.way_out] if self.way_out >= 0 else self.board.regions(self.board.goal_squares)

    @cached_property
    def potentials(self) -> DualPotentials:
        return DualPotentials(self.forward.distances, self.board.box_squares, self.board.player)

    @cached_property
    def cost_to_go(self) -> CostToGo:
        return CostToGo(self.potentials)

    @cached_property
    def database(self) -> PatternDatabase:
        """The forward pattern database, which starts empty."""
        return PatternDatabase(self.potentials)

    def nearest_target(self, backward: bool) -> dict[int, int]:
        """From each live square to the nearest target of one direction."""
        if backward not in self._nearest:
            distances = self.pruner(backward).distances
            least = {
                square: distances.least_distance(square) for square in self.board.floor_squares
            }
            self._nearest[backward] = {at: far for at, far in least.items() if far is not None}
        return self._nearest[backward]

    def estimate(self) -> None:
        """Start the bounds at the matching bound."""
        assignment = Assignment(self.shallow.distances)
        self.matching_bound = assignment.bound(self.board.box_squares, self.board.player) or 0
        self.prove_pushes(self.matching_bound)

    def prove_pushes(self, bound: int) -> None:
        """Note a lower bound on pushes, which is one on moves too."""
        self.push_bound = max(self.push_bound, bound)
        self.bound = max(self.bound, bound)

    def squares(self, pushes: Iterable[int]) -> list[tuple[Square, Square]]:
        """Each box's square before and after, from 4 * its number + the player's side."""
        square, neighbour = self.board.square, self.board.neighbour
        return [(square(push >> 2), square(neighbour(push >> 2, push & 3 ^ 2))) for push in pushes]

    def numbered(self, pushes: Iterable[tuple[Square, Square]]) -> list[int]:
        """The reverse of `squares`."""
        number, stride = self.board.number, self.board.stride
        sides = {1: 0, stride: 1, -1: 2, -stride: 3}
        return [4 * number(at) + sides[number(to) - number(at)] for at, to in pushes]

    def trace(self, pushes: list[int]) -> SolutionPath:
        """A solution as a line. Raises MemoryError if it does not fit, or a stop cut it short."""
        line = SolutionPath(self.board, self.cost_to_go, pushes)
        if self.job.budget.is_stopped:
            raise MemoryError
        return line

    def show(self, boxes: Sequence[int], player: int) -> None:
        """Offer a position, reached from the start, as the best so far."""
        misplaced = len(set(boxes).difference(self.board.goal_squares))
        if self.best is None or misplaced <= self.best[0]:
            self.best = misplaced, boxes, player

    @property
    def slice_work(self) -> int:
        """Short slices at first let the quickest strategy end an easy level."""
        return min(MILLISECOND // 4 + self.board.work // 32, 5 * MILLISECOND)

    def advance(self, search: Search) -> Outcome:
        """Run one slice of a search. Raises MemoryError when it has no room to go on."""
        nodes, generated = search.nodes, search.generated
        outcome = search.run(self.slice_work)
        self.nodes += search.nodes - nodes
        self.generated += search.generated - generated
        self.bound = max(self.bound, search.bound)
        if outcome is Outcome.FULL:
            raise MemoryError
        return outcome

    def slices(self, search: Search, work: float = math.inf) -> Iterator[Outcome]:
        """Run a search until it ends or has had this much work, with its state after each slice."""
        outcome = Outcome.RUNNING
        while outcome is Outcome.RUNNING and work > 0:
            before = self.board.work
            outcome = self.advance(search)
            work -= self.board.work - before
            yield outcome

    def pursue(self, search: Search, work: float = math.inf) -> Generator[None, None, Outcome]:
        """`slices` for a strategy that only wants the last state."""
        outcome = Outcome.RUNNING
        for outcome in self.slices(search, work):
            if outcome is Outcome.RUNNING:
                yield
        return outcome

    def share_deadlocks(self) -> None:
        """Publish the deadlocks learned here, and take in those of the other threads."""
        if self.is_huge:
            return
        shared = self.job.learned
        stores = [self.forward.learned, self.backward.learned]
        for backward, store in enumerate(stores):
            if records := store.export(self._deadlocks_known[backward]):
                shared.append((id(self), bool(backward), records))
        for finder, backward, records in shared[self._batches_read :]:
            self._batches_read += 1
            if finder != id(self):
                stores[backward].adopt(records)
        self._deadlocks_known = [store.count for store in stores]
