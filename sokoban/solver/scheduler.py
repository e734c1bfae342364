"""Interleaves resumable strategies on one thread, by work done."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sokoban.solver.job import Finished
from sokoban.solver.workspace import Workspace

Start = Callable[[Workspace], Iterator[None]]
"""A generator that yields between slices of work, and raises Finished to settle the level."""

_WAIT = 20_000


class Strategy(NamedTuple):
    name: str
    start: Start
    share: float = 1
    delay: int = 0
    """The work that each other one does first, so that easy levels skip this one's set-up."""


def essential(start: Start) -> Start:
    """A strategy with which all the others end, because they might go on for ever."""

    def run(space: Workspace) -> Iterator[None]:
        with suppress(MemoryError):
            yield from start(space)
        space.job.settled = True

    return run


def wait_for(condition: Callable[[], bool]) -> Iterator[None]:
    while not condition():
        yield


def take_turns(space: Workspace, strategies: Sequence[Strategy]) -> Iterator[None]:
    """Yield after each slice, and let the first Finished through with its strategy's name.

    Ends when the budget is stopped, or every strategy has given up or run out of memory.
    """
    running = [strategy.start(space) for strategy in strategies]
    turns = [(float(strategy.delay), number) for number, strategy in enumerate(strategies)]
    heapq.heapify(turns)
    while turns and not (space.job.settled or space.job.budget.is_stopped):
        clock, number = heapq.heappop(turns)
        before = space.board.work
        try:
            next(running[number])
        except Finished as finished:
            finished.strategy = strategies[number].name
            raise
        except (StopIteration, MemoryError):
            continue  # its memory goes to the others
        if space.board.work == before and turns:
            # It is waiting. It goes behind the next one, so that it saves no turns up.
            clock = max(clock, turns[0][0]) + _WAIT
        spent = (space.board.work - before + 1) / strategies[number].share
        heapq.heappush(turns, (clock + spent, number))
        yield
