"""Which features a search ranks by, and how they become that search."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sokoban.engine.distances import DistanceTable
from sokoban.heuristics.assignment import Assignment
from sokoban.planning.advisor import Advice
from sokoban.planning.explorer import Explorer
from sokoban.planning.feature import Feature
from sokoban.planning.features import Bridges, Clumps, Distance, Noise, Regions, SquareSum
from sokoban.planning.hotspots import Hotspots
from sokoban.planning.move_evaluator import MoveEvaluator
from sokoban.planning.novelty import Novelty
from sokoban.planning.packing import OffPlan, Opener, Unpacked
from sokoban.planning.packing_planner import PackingPlanner
from sokoban.search.fess import FeatureSearch
from sokoban.search.quick import QuickSearch
from sokoban.search.single_push import SinglePushSearch
from sokoban.solver.runner import Runner

# Finding hotspots takes a pass over the board for each square.
_MOST_SQUARES_FOR_HOTSPOTS = 1024
# Of a macro move's local pattern, in steps. Less would search each part of the board less deeply.
_RADIUS = 4


class Configuration(NamedTuple):
    """Each string is names of features, which `Objective` defines."""

    order: str
    """The score, in falling priority."""
    tie_breaks: str = ""
    """Follow `order`, unless the board is so large that the score has no room for them."""
    cells: str = ""
    advisors: str = ""
    """Features that have an advisor to lower them, "opener" or "explorer". With any advisor,
    a move that none nominates has weight."""
    novelty: str = ""
    """Among positions that are equal in these, the local patterns made least come first."""


class Costs(NamedTuple):
    """The weights of a search over single pushes."""

    misplaced: int = 0
    regions: int = 0
    staleness: int = 1
    distance: bool = False
    radius: int = 3
    """Of the local patterns that novelty counts, in steps."""
    runs: bool = False
    """Push a box on while that lowers the cost. Only forward, and with the quick detectors."""


class Objective:
    """What one search is after: the far end of the level, or a target position, plan or planner.

    A misplaced box costs 2, and `prices` add to the cost of a box on some squares.
    """

    def __init__(
        self,
        runner: Runner,
        backward: bool,
        *,
        target: Sequence[int] | None = None,
        prices: Mapping[int, int] | None = None,
        plan: Sequence[frozenset[int]] = (),
        planner: PackingPlanner | None = None,
        seed: int = 0,
    ) -> None:
        self._runner = runner
        self._board = board = runner.board
        self._backward = backward
        self._target = target
        self._prices = prices or {}
        self._origin = board.goal_squares if backward else board.box_squares
        self._plan = plan
        self._planner = planner
        self._seed = seed
        self._unpacked = Unpacked(board, plan) if plan else None

    def search(self, how: Configuration | Costs) -> QuickSearch:
        """A feature-space search, or with `Costs` one over single pushes."""
        tables = self._runner.tables
        is_quick = isinstance(how, Costs) and how.runs
        pruner = tables.quick if is_quick else tables.pruner(self._backward)
        ends = (
            pruner,
            tables.final_players if self._backward else [self._board.player],
            tables.way_out,
        )
        if isinstance(how, Configuration):
            return FeatureSearch(*ends, self._evaluator(how), self._planner)
        costs = dict.fromkeys(self._elsewhere(), how.misplaced)
        assignment = Assignment(pruner.distances) if how.distance else None
        novelty = self._novelty(how.radius)
        return SinglePushSearch(
            *ends, costs, how.regions, how.staleness, novelty, assignment, how.runs, self._seed
        )

    def _evaluator(self, configuration: Configuration) -> MoveEvaluator:
        fields = {name: self._feature(name) for name in configuration.order.split()}
        tie_breaks = {name: self._feature(name) for name in configuration.tie_breaks.split()}
        if self._seed:
            tie_breaks["noise"] = Noise(self._board, self._seed)
        names = configuration.advisors.split()
        if self._runner.tables.is_huge:
            names = [name for name in names if name not in ("opener", "explorer")]
        advisors = [self._advisor(name) for name in names]
        progress = configuration.novelty.split()
        novelty = self._novelty(_RADIUS) if progress else None
        cells = configuration.cells.split()
        return MoveEvaluator(fields, tie_breaks, cells, advisors, novelty, progress)

    def _novelty(self, radius: int) -> Novelty:
        return Novelty(self._runner.tables.surroundings(radius))

    def _elsewhere(self) -> set[int]:
        """The floor on which a box is misplaced."""
        far_end = self._board.box_squares if self._backward else self._board.goal_squares
        return set(self._board.floor_squares).difference(self._target or far_end)

    def _misplacement(self) -> dict[int, int]:
        costs = dict.fromkeys(self._elsewhere(), 2)
        if not self._prices:
            return costs
        costs |= {square: costs.get(square, 0) + price for square, price in self._prices.items()}
        # A feature cannot be negative, and the same amount on every square changes no order.
        lowest = min(0, *costs.values())
        return {square: costs.get(square, 0) - lowest for square in self._board.floor_squares}

    def _feature(self, name: str) -> Feature | None:
        runner, board = self._runner, self._board
        match name:
            case "regions":
                return Regions(board)
            case "bridges":
                return Bridges(board)
            case "clumps":
                return Clumps(board)
            case "doors":
                return SquareSum(board, dict.fromkeys(runner.tables.floor_plan.doors, 1))
            case "hotspots" if board.size > _MOST_SQUARES_FOR_HOTSPOTS:
                return None
            case "hotspots":
                return Hotspots(runner.tables.distances, runner.tables.blocking)
            case "distance":
                if self._target is None:
                    return Distance(runner.tables.pruner(self._backward).distances)
                return Distance(
                    DistanceTable(runner.tables.side_graph, self._backward, self._target)
                )
            case "misplaced":
                return SquareSum(board, self._misplacement())
            case "unmoved":
                return SquareSum(board, dict.fromkeys(self._origin, 1))
            case "near-origin":
                return Distance(runner.tables.pruner(not self._backward).distances, away=True)
            case "far-from-end":
                return SquareSum(board, runner.tables.nearest_target(self._backward))
            case "near-goals":
                lengths = runner.tables.nearest_target(backward=False)
                most = max(lengths.values())
                return SquareSum(board, {square: most - far for square, far in lengths.items()})
            case "unpacked" if self._unpacked:
                return self._unpacked
            case "off-plan" if self._unpacked:
                return OffPlan(runner.tables.distances, self._plan, self._unpacked)
            case "remaining" if self._planner:
                return self._planner
        raise KeyError(name)

    def _advisor(self, name: str) -> Advice:
        progress = ("unpacked",) if self._unpacked else ()
        if name == "explorer":
            explorer = Explorer(self._runner.tables.distances, self._runner.tables.reversibility)
            return Advice(holds=progress, source=explorer)
        if name == "opener" and self._unpacked:
            opener = Opener(
                self._board, self._plan, self._unpacked, self._runner.tables.reversibility
            )
            holds = (*progress, "regions", "bridges")
            return Advice(holds=holds, source=opener, by_merit=True, fallback=True)
        return Advice(improves=name, holds=progress)
