"""Finds solutions of few pushes from scratch, where no small change leads to them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import cycle

from sokoban.heuristics.dual_potentials import excess_of, is_possible
from sokoban.heuristics.walled_matching import WalledMatching
from sokoban.heuristics.zero_cost_reach import ZeroCostReach
from sokoban.search.base import Outcome
from sokoban.search.filling import Filling
from sokoban.search.packing import PackingSearch, Script
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.lower_bounds import WORK_FOR_A_ZONE, unpacking, zones
from sokoban.solver.scheduler import wait_for
from sokoban.solver.shortening import shorten_and_offer
from sokoban.solver.workspace import MILLISECOND, Workspace

_MOST_FAILURES = 60


def by_packing(space: Workspace, best: Incumbent) -> Iterator[None]:
    """Solve the level afresh in fewer pushes, by one rule after another with growing allowances."""
    board, start = space.board, space.matching_bound
    matching, reduced_costs = (
        WalledMatching(space.forward.distances),
        space.potentials.reduced_costs(),
    )
    rules = yield from _rules(space)
    work, failures = 20.0 * MILLISECOND, 0
    for attempt, rule in enumerate(cycle([*rules[:1], None, *rules[1:]])):
        if rule is None:
            yield from wait_for(lambda: best.line is not None)
            rule = [(goal, -1) for goal in best.line.fill_order()] if best.line else []
        seed = attempt // (len(rules) + 1)
        free_reach, patience = ZeroCostReach(board, reduced_costs, False, seed), 2 - seed % 3 // 2
        search = PackingSearch(
            space.forward, free_reach, space.database, matching, rule, seed, patience
        )
        if best.fewest_pushes is not None:
            if best.fewest_pushes <= space.push_bound:
                return
            # The next shorter solution has two pushes less.
            search.ceiling = excess_of(best.fewest_pushes - 2 - start) + 1
        outcome = yield from space.pursue(search, work)
        line = space.trace(search.solution()) if outcome is Outcome.SOLVED else None
        del search
        if line is not None:
            yield from shorten_and_offer(space, line, best, "packing")
        elif outcome is Outcome.RUNNING:
            work *= 1.7 ** (1 / (len(rules) + 1))
        elif (failures := failures + 1) == _MOST_FAILURES:
            return
        yield


def _rules(space: Workspace) -> Generator[None, None, list[Filling | Script]]:
    """Filling the goals at no reduced cost if that works, else scripts that park boxes."""
    board = space.board
    reduced_costs = space.potentials.reduced_costs(reverse=True)
    filling = Filling(board, ZeroCostReach(board, reduced_costs, True))
    if filling.is_possible:
        return [filling]
    rules: list[Filling | Script] = []
    for turn, zone in enumerate(zones(space)):
        search = unpacking(space, zone, turn)
        if (yield from space.pursue(search, WORK_FOR_A_ZONE // 8)) is not Outcome.SOLVED:
            break
        if turn and (script := search.script()) not in rules:
            rules.insert(0, script)
    filling = Filling(
        board, ZeroCostReach(board, [0 if is_possible(at) else at for at in reduced_costs], True)
    )
    return [*rules, filling] if filling.is_possible else rules
