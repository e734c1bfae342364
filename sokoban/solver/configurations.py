"""Which features a search ranks by, and how they become its move evaluator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sokoban.engine.distances import DistanceTable
from sokoban.planning.advisor import Advice
from sokoban.planning.explorer import Explorer
from sokoban.planning.feature import Feature
from sokoban.planning.features import Bridges, Clumps, Distance, Noise, Regions, SquareSum
from sokoban.planning.hotspots import Hotspots
from sokoban.planning.move_evaluator import MoveEvaluator
from sokoban.planning.packing import OffPlan, Opener, Unpacked
from sokoban.planning.packing_planner import PackingPlanner
from sokoban.solver.runner import Runner

# Finding hotspots takes a pass over the board for each square.
_MOST_SQUARES_FOR_HOTSPOTS = 1024
# What greedy search would pay to open one more area. More favours room over nearness to the goals.
_PUSHES_PER_REGION = 4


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
    """Among positions that are equal in these, the moves tried least come first."""


class Objective:
    """What one search is after: the far end of the level, or a target position, plan or planner."""

    def __init__(
        self,
        runner: Runner,
        backward: bool,
        *,
        target: Sequence[int] | None = None,
        plan: Sequence[frozenset[int]] = (),
        planner: PackingPlanner | None = None,
        seed: int = 0,
    ) -> None:
        self._runner = runner
        self._board = board = runner.board
        self._backward = backward
        self._target = target
        self._origin = board.goal_squares if backward else board.box_squares
        self._plan = plan
        self._planner = planner
        self._seed = seed
        self._unpacked = Unpacked(board, plan) if plan else None

    def evaluator(self, configuration: Configuration) -> MoveEvaluator:
        fields = {name: self._terms(name) for name in configuration.order.split()}
        tie_breaks = {name: self._terms(name) for name in configuration.tie_breaks.split()}
        if self._seed:
            tie_breaks["noise"] = [(1, Noise(self._board, self._seed))]
        advisors = [self._advisor(name) for name in configuration.advisors.split()]
        return MoveEvaluator(
            fields, tie_breaks, configuration.cells.split(), advisors, configuration.novelty.split()
        )

    def _terms(self, name: str) -> list[tuple[int, Feature]]:
        if name == "effort":
            return [(1, self._feature("distance")), (_PUSHES_PER_REGION, Regions(self._board))]
        if name == "hotspots" and self._board.size > _MOST_SQUARES_FOR_HOTSPOTS:
            return []
        return [(1, self._feature(name))]

    def _feature(self, name: str) -> Feature:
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
            case "hotspots":
                return Hotspots(runner.tables.distances, runner.tables.blocking)
            case "distance":
                if self._target is None:
                    return Distance(runner.tables.pruner(self._backward).distances)
                return Distance(
                    DistanceTable(runner.tables.side_graph, self._backward, self._target)
                )
            case "misplaced":
                far_end = board.box_squares if self._backward else board.goal_squares
                elsewhere = set(board.floor_squares).difference(self._target or far_end)
                return SquareSum(board, dict.fromkeys(elsewhere, 1))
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
