"""Other solutions to shorten, since the best one may have no better one near it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from sokoban.model.score import ORDERS
from sokoban.search.base import Outcome
from sokoban.solver.incumbent import Incumbent
from sokoban.solver.job import SquarePushes
from sokoban.solver.portfolio import portfolio
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import take_turns
from sokoban.solver.shortening import shorten_and_offer, shortened

# Rounds without a gain before it gives up. More would keep a search with no time limit going.
_MOST_FAILURES = 40


def by_restarts(runner: Runner, best: Incumbent, others: Sequence[SquarePushes]) -> Iterator[None]:
    """The others given, and then by turns a detour over another metric and a fresh solution."""
    for pushes in others:
        path = runner.trace(runner.tables.numbered(pushes), best.metric)
        best.offer((yield from shortened(runner, path)), "given")
    detours = [metric for metric in ORDERS if metric != best.metric]
    failures = 0
    for round_ in count():
        if best.path is None or failures == _MOST_FAILURES:
            return
        before = best.path
        widest = 64 << 2 * min(failures // len(detours), 3)
        detour = runner.trace(before.made, detours[round_ % len(detours)])
        detour = yield from shortened(runner, detour, widest)
        if detour.made != before.made:
            path = runner.trace(detour.made, best.metric)
            best.offer((yield from shortened(runner, path, widest)), "restarts")
        if runner.job.way_out is None and round_ % 2:
            yield from _afresh(runner, best, round_ // 2)
        failures = failures + 1 if best.path is before else 0


def _afresh(runner: Runner, best: Incumbent, seed: int) -> Iterator[None]:
    until = runner.board.work + 200 * MILLISECOND * (seed + 1)
    strategies = portfolio(runner, "auto", seed=seed)
    ending = yield from take_turns(runner, strategies, lambda: runner.board.work > until)
    if ending.outcome is Outcome.SOLVED:
        path = runner.trace(runner.tables.numbered(ending.pushes), best.metric)
        yield from shorten_and_offer(runner, path, best, "restarts")
