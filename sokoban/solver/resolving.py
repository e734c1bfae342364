"""Finds solutions of few pushes from scratch, where no small change leads to them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import cycle

from sokoban.heuristics.dual_potentials import excess_of
from sokoban.heuristics.walled_matching import WalledMatching
from sokoban.heuristics.zero_cost_reach import ZeroCostReach
from sokoban.search.base import Outcome
from sokoban.search.filling import Filling
from sokoban.search.packing import PackingSearch, Script
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.lower_bounds import WORK_FOR_A_ZONE, unpacking, zones
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import wait_for
from sokoban.solver.shortening import shorten_and_offer

# Searches that may run dry before it gives up. More try more seeds, at the others' cost.
_MOST_FAILURES = 60


def by_packing(runner: Runner, best: Incumbent, first_seed: int = 0) -> Iterator[None]:
    """Solve the level afresh in fewer pushes, by one rule after another with growing allowances."""
    board, start = runner.board, runner.bounds.matching
    matching = WalledMatching(runner.tables.distances)
    reduced_costs = runner.tables.push_costs
    rules = yield from _rules(runner)
    work, failures = 20.0 * MILLISECOND, 0
    for attempt, rule in enumerate(cycle([*rules[:1], None, *rules[1:]])):
        if rule is None:
            yield from wait_for(lambda: best.path is not None)
            rule = [(goal, -1) for goal in best.path.fill_order()] if best.path else []
        seed = first_seed + attempt // (len(rules) + 1)
        free_reach, patience = ZeroCostReach(board, reduced_costs, False, seed), 2 - seed % 3 // 2
        search = PackingSearch(
            runner.tables.forward,
            free_reach,
            runner.tables.database,
            matching,
            rule,
            seed,
            patience,
        )
        if best.fewest_pushes is not None:
            if best.fewest_pushes <= runner.bounds.pushes:
                return
            # The next shorter solution has two pushes less.
            search.ceiling = excess_of(best.fewest_pushes - 2 - start) + 1
        outcome = yield from runner.pursue(search, work)
        path = runner.trace(search.solution(), best.metric) if outcome is Outcome.SOLVED else None
        del search
        if path is not None and path.gets_out:
            yield from shorten_and_offer(runner, path, best, "packing")
        elif outcome is Outcome.RUNNING:
            work *= 1.7 ** (1 / (len(rules) + 1))
        elif (failures := failures + 1) == _MOST_FAILURES:
            return
        yield


def _rules(runner: Runner) -> Generator[None, None, list[Filling | Script]]:
    """Filling the goals at no reduced cost if that works, else scripts that park boxes."""
    board = runner.board
    filling = Filling(board, ZeroCostReach(board, runner.tables.pull_costs, True))
    if filling.is_possible:
        return [filling]
    rules: list[Filling | Script] = []
    for turn, zone in enumerate(zones(runner)):
        search = unpacking(runner, zone, turn)
        if (yield from runner.pursue(search, WORK_FOR_A_ZONE // 8)) is not Outcome.SOLVED:
            break
        if turn and (script := search.script()) not in rules:
            rules.insert(0, script)
    filling = Filling(board, ZeroCostReach(board, runner.tables.free_pulls, True))
    return [*rules, filling] if filling.is_possible else rules
