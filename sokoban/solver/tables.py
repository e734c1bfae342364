"""One thread's board, detectors and tables, each built when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from sokoban.deadlocks.detector import Detector
from sokoban.deadlocks.pruner import Pruner, distances_for
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.engine.board import Board
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.engine.distances import DistanceTable
from sokoban.engine.rooms import FloorPlan, floor_plan
from sokoban.engine.surroundings import Surroundings
from sokoban.heuristics.dual_potentials import DualPotentials
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.heuristics.zero_cost_reach import ZeroCostReach
from sokoban.planning.explorer import Reversibility
from sokoban.planning.hotspots import Blocking
from sokoban.search.base import Path
from sokoban.search.cost_to_go import CostToGo
from sokoban.solver.job import Job, SquarePushes

_MOST_SQUARES_FOR_PAIRS = 4096


class LevelTables:
    """Reading one of them never changes another. They have scratch space, so none is shared."""

    def __init__(self, job: Job, statistics: DetectorStatistics) -> None:
        self._job = job
        self._statistics = statistics
        self.board = Board(job.budget, *job.layout)
        self.side_graph = BoxSideGraph(self.board)
        self._surroundings: dict[int, Surroundings] = {}
        self._nearest: dict[bool, dict[int, int]] = {}

    @property
    def is_huge(self) -> bool:
        """Whether the board is too large for tables with an entry for each pair of squares."""
        return self.board.size > _MOST_SQUARES_FOR_PAIRS

    @cached_property
    def distances(self) -> DistanceTable:
        """In pushes, to the goals."""
        return distances_for(self.side_graph, False, self._statistics)

    @cached_property
    def quick(self) -> Pruner:
        """A forward pruner without the detectors that are slow to set up."""
        return Pruner(self.distances, self._statistics, True, self._plugins)

    @cached_property
    def forward(self) -> Pruner:
        return Pruner(self.distances, self._statistics, False, self._plugins)

    @cached_property
    def _backward_distances(self) -> DistanceTable:
        return distances_for(self.side_graph, True, self._statistics)

    @cached_property
    def quick_backward(self) -> Pruner:
        return Pruner(self._backward_distances, self._statistics, True)

    @cached_property
    def backward(self) -> Pruner:
        return Pruner(self._backward_distances, self._statistics)

    @property
    def has_learned(self) -> bool:
        """Whether a pruner that learns has been built, which takes a while on a large board."""
        return "forward" in vars(self) or "backward" in vars(self)

    def pruner(self, backward: bool) -> Pruner:
        return self.backward if backward else self.forward

    @cached_property
    def _plugins(self) -> Sequence[Detector]:
        return self._job.plugins.detectors_on(self.distances) if self._job.plugins else ()

    @cached_property
    def floor_plan(self) -> FloorPlan:
        return floor_plan(self.board)

    @cached_property
    def reversibility(self) -> Reversibility:
        return Reversibility(self.board)

    @cached_property
    def blocking(self) -> Blocking:
        return Blocking(self.distances)

    @cached_property
    def way_out(self) -> int:
        return -1 if self._job.way_out is None else self.board.number(self._job.way_out)

    @cached_property
    def final_players(self) -> list[int]:
        """One square of each region that the player can end in."""
        return [self.way_out] if self.way_out >= 0 else self.board.regions(self.board.goal_squares)

    @cached_property
    def potentials(self) -> DualPotentials:
        return DualPotentials(self.distances, self.board.box_squares, self.board.player)

    @cached_property
    def backward_potentials(self) -> DualPotentials:
        goals = self.board.goal_squares
        return DualPotentials(self._backward_distances, goals, self.final_players[0])

    @cached_property
    def zero_cost_pushes(self) -> ZeroCostReach:
        return ZeroCostReach(self.potentials, backward=False)

    @cached_property
    def zero_cost_pulls(self) -> ZeroCostReach:
        return ZeroCostReach(self.potentials, backward=True)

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
            distances = self.backward.distances if backward else self.distances
            least = {at: distances.least_distance(at) for at in self.board.floor_squares}
            self._nearest[backward] = {at: far for at, far in least.items() if far is not None}
        return self._nearest[backward]

    def surroundings(self, radius: int) -> Surroundings:
        if radius not in self._surroundings:
            self._surroundings[radius] = Surroundings(self.board, radius)
        return self._surroundings[radius]

    def squares(self, path: Path) -> SquarePushes:
        square = self.board.square
        return [(square(source), square(target)) for source, target in path]

    def numbered(self, pushes: SquarePushes) -> Path:
        number = self.board.number
        return [(number(source), number(target)) for source, target in pushes]
