"""Interleaves resumable strategies on one thread, by work done."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from sokoban.search.base import Outcome
from sokoban.solver.job import Ending, Finished
from sokoban.solver.runner import MILLISECOND, Runner

Turns = Generator[None, None, Ending]
"""Yields between slices of work, and returns how they ended."""

# The work for which a waiting strategy is put back. Less would wake it sooner, but more often.
_WAIT = 20_000
# The work after which `later_share` holds. Most levels are solved by then.
_LONG = 50 * MILLISECOND
# With this part of the memory in use, the strategy that holds most gives way. Otherwise whichever
# asked next would fail, however little it needed.
_NEARLY_FULL = 0.9


class Strategy(NamedTuple):
    name: str
    start: Callable[[Runner], Iterator[None]]
    """A generator that yields between slices. It raises Finished to end them all, and returns or
    raises MemoryError to leave the work and its memory to the others."""
    share: float = 1
    delay: int = 0
    """The work that each other one does first, so that easy levels skip this one's set-up."""
    essential: bool = False
    """Whether the others end with it, because they might go on for ever."""
    later_share: float | None = None
    """Replaces `share` in a long search, since hard levels call for other strategies."""


def wait_for(condition: Callable[[], bool]) -> Iterator[None]:
    while not condition():
        yield


def take_turns(
    runner: Runner, strategies: Sequence[Strategy], until: Callable[[], bool] = lambda: False
) -> Turns:
    """Yield after each slice, until a strategy finishes or none is left.

    They give up once `until` holds.
    """
    running = [strategy.start(runner) for strategy in strategies]
    turns = [(float(strategy.delay), number) for number, strategy in enumerate(strategies)]
    heapq.heapify(turns)
    outcome, budget, held = Outcome.GAVE_UP, runner.job.budget, [0] * len(strategies)
    while turns:
        if budget.is_stopped:
            return Ending(Outcome.STOPPED)
        clock, number = heapq.heappop(turns)
        strategy, before, used = strategies[number], runner.board.work, budget.used
        runner.statistics.strategy = strategy.name
        try:
            next(running[number])
        except Finished as finished:
            return finished.ending._replace(strategy=strategy.name)
        except (StopIteration, MemoryError) as end:
            outcome = Outcome.OUT_OF_MEMORY if isinstance(end, MemoryError) else outcome
            if strategy.essential:
                break
            continue
        if until():
            return Ending(Outcome.GAVE_UP)
        if runner.board.work == before and turns:
            # It is waiting. It goes behind the next one, so that it saves no turns up.
            clock = max(clock, turns[0][0]) + _WAIT
        share = (before > _LONG and strategy.later_share) or strategy.share
        heapq.heappush(turns, (clock + (runner.board.work - before + 1) / share, number))
        held[number] += budget.used - used
        if budget.used > _NEARLY_FULL * budget.limit and len(turns) > 1:
            largest = max((each for _, each in turns), key=held.__getitem__)
            if 10 * held[largest] > budget.limit and not strategies[largest].essential:
                outcome, running[largest] = Outcome.OUT_OF_MEMORY, iter(())
                held[largest] = 0
        yield
    return Ending(outcome)


def take_inner_turns(
    outer: Runner, inner: Runner, strategies: Sequence[Strategy], until: Callable[[], bool]
) -> Turns:
    """`take_turns` on a smaller level, whose work is charged to the level that it came from.

    Raises Finished at a stop or the node limit, which hold for both levels.
    """
    turns = take_turns(inner, strategies, until)
    charged = 0
    while True:
        try:
            next(turns)
        except StopIteration as end:
            if end.value.outcome in (Outcome.STOPPED, Outcome.NODE_LIMIT):
                raise Finished(end.value.outcome) from None
            return end.value
        finally:
            outer.board.work += inner.board.work - charged
            charged = inner.board.work
        yield
