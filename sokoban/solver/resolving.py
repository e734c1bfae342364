"""Finds solutions of few pushes from scratch, where no small change leads to them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from functools import cached_property
from itertools import count

from sokoban.heuristics.dual_potentials import excess_of
from sokoban.heuristics.pattern_database import PatternDatabase
from sokoban.heuristics.walled_matching import WalledMatching
from sokoban.heuristics.zero_cost_reach import ZeroCostReach
from sokoban.search.base import Outcome
from sokoban.search.conflicts import ConflictSearch, Stage
from sokoban.search.filling import Filling
from sokoban.search.packing import PackingSearch
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.lower_bounds import bringing
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.shortening import shorten_and_offer

# Searches that may run dry before it gives up. More try more seeds, at the others' cost.
_MOST_FAILURES = 60
_FIRST_WORK = 20 * MILLISECOND
_GROWTH = 1.03
_WORK_FOR_A_SCRIPT = 100 * MILLISECOND
# Where the order of filling the goals comes from, in turn.
_ORDERS = ("script", "script", "solution", "script", "any")
# The values of `PackingSearch.patience`, in turn. No one of them suits every level.
_PATIENCES = (4, 2, 1)


class Packer:
    """Makes packing searches, which share what they learn."""

    def __init__(self, runner: Runner, best: Incumbent) -> None:
        self._runner, self._best = runner, best
        board, tables = runner.board, runner.tables
        self._matching = WalledMatching(tables.distances)
        self._conflicts = bringing(runner, board.goal_squares, PatternDatabase(tables.potentials))
        self._unpacking_conflicts = PatternDatabase(tables.potentials)
        self._filling = Filling(board, tables.zero_cost_pulls)

    @cached_property
    def _free_filling(self) -> Filling:
        """For which every pull is free, so that the boxes may pay to get to their places."""
        board = self._runner.board
        return Filling(
            board, ZeroCostReach(self._runner.tables.potentials, True, board.floor_squares)
        )

    @cached_property
    def _fills_one_by_one(self) -> bool:
        return self._free_filling.is_possible

    def search(self, seed: int) -> Generator[None, None, PackingSearch]:
        """One for fewer pushes than the best. The seed chooses and varies the order of filling."""
        tables, goals = self._runner.tables, frozenset(self._runner.board.goal_squares)
        best, order = self._best, _ORDERS[seed % len(_ORDERS)]
        script, filling = None, self._filling
        if order == "solution" and best.path is not None:
            filled = best.path.fill_order()
            script = [Stage(frozenset(filled[: i + 1])) for i in range(len(filled))]
        elif order != "any" or not self._fills_one_by_one:
            script = yield from self._script(seed)
        if not script:
            script, filling = [Stage(goals)], self._free_filling
        search = PackingSearch(
            tables.forward,
            tables.zero_cost_pushes,
            tables.database,
            self._conflicts,
            self._matching,
            filling,
            script,
            seed,
        )
        search.way_out, search.patience = tables.way_out, _PATIENCES[seed % len(_PATIENCES)]
        if best.fewest_pushes is not None:
            # The next shorter solution has two pushes less.
            excess = excess_of(best.fewest_pushes - 2 - self._runner.bounds.matching)
            search.ceiling = min(search.ceiling, excess + 1)
        return search

    def _script(self, seed: int) -> Generator[None, None, list[Stage] | None]:
        """A cheapest way to pull the boxes from the goals, if each vanishes on a start square."""
        tables, starts = self._runner.tables, self._runner.board.box_squares
        search = ConflictSearch(
            tables.backward,
            tables.zero_cost_pulls,
            tables.final_players,
            starts,
            self._unpacking_conflicts,
        )
        search.seed = seed
        outcome = yield from self._runner.pursue(search, _WORK_FOR_A_SCRIPT)
        return search.script() if outcome is Outcome.SOLVED else None


def by_packing(runner: Runner, best: Incumbent, first_seed: int = 0) -> Iterator[None]:
    """Solve the level afresh in fewer pushes, by one search after another, each with more work."""
    packer = Packer(runner, best)
    work, failures = float(_FIRST_WORK), 0
    for seed in count(first_seed):
        if best.fewest_pushes is not None and best.fewest_pushes <= runner.bounds.pushes:
            return
        search = yield from packer.search(seed)
        outcome = yield from runner.pursue(search, work)
        path = runner.trace(search.solution(), best.metric) if outcome is Outcome.SOLVED else None
        del search
        if path is not None:
            yield from shorten_and_offer(runner, path, best, "packing")
        elif outcome is Outcome.RUNNING:
            work *= _GROWTH
        elif (failures := failures + 1) == _MOST_FAILURES:
            return
        yield
