"""Which strategies run for each choice of algorithm, and on which thread."""

from __future__ import annotations

from functools import partial

from sokoban.solver import exhaustive
from sokoban.solver.parts import by_parts
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy
from sokoban.solver.strategies import (
    CLEARING,
    GREEDY,
    OPENING_ONWARD,
    PLACING,
    PLACING_BY_ROOMS,
    PLACING_NOVEL,
    by_plans,
    by_target,
    by_turns,
    straight,
)

# With more boxes, making one plan takes longer than greedy search needs for an easy level.
_MOST_BOXES_FOR_PLANS = 256


def portfolio(
    runner: Runner, algorithm: str, thread: int = 0, threads: int = 1, seed: int = 0
) -> list[Strategy]:
    """The strategies that look for any solution. `proving` has those for the shortest."""
    chosen = _quick(runner, algorithm, seed)
    # The strategies are divided among the threads. A thread that is left over runs them all again,
    # with a seed of its own.
    busy = min(threads, len(chosen))
    if thread < busy:
        return chosen[thread::busy]
    # On a crowded board, more copies of the same searches would only cost set-up and memory.
    return [] if _is_crowded(runner) else _quick(runner, algorithm, seed=thread)


def _is_crowded(runner: Runner) -> bool:
    return runner.tables.is_huge or runner.board.box_count > _MOST_BOXES_FOR_PLANS


def _quick(runner: Runner, algorithm: str, seed: int) -> list[Strategy]:
    crowded = _is_crowded(runner)
    if algorithm == "greedy" or (crowded and algorithm != "auto"):
        return _greedy(seed)
    if algorithm == "fess":
        return _planned(seed)
    if algorithm == "target":
        return _targeted(seed)
    if crowded:
        # Depth first, a level of thousands of easy boxes costs one position a push.
        return [Strategy("idastar", exhaustive.idastar), *_greedy(seed)]
    parts = partial(by_parts, portfolio=partial(_undivided, seed=seed))
    return [*_undivided(runner, seed), Strategy("parts", parts, 3, 2 * MILLISECOND)]


def _undivided(runner: Runner, seed: int) -> list[Strategy]:
    return [*_greedy(seed), *_planned(seed), *_targeted(seed)]


def _greedy(seed: int) -> list[Strategy]:
    return [
        Strategy("greedy", partial(straight, backward=False, configuration=GREEDY, seed=seed), 0.5),
        Strategy(
            "greedy-backward",
            partial(straight, backward=True, configuration=GREEDY, seed=seed),
            0.5,
        ),
        Strategy(
            "placing", partial(straight, backward=False, configuration=PLACING_NOVEL, seed=seed), 1
        ),
    ]


def _planned(seed: int) -> list[Strategy]:
    return [Strategy("plan", partial(by_plans, seed=seed), 2.5, MILLISECOND)]


def _targeted(seed: int) -> list[Strategy]:
    onward = partial(by_target, opening=OPENING_ONWARD, placing=PLACING, seed=seed)
    by_rooms = partial(by_target, opening=CLEARING, placing=PLACING_BY_ROOMS, seed=seed)
    return [
        Strategy("target", onward, 1.5, 2 * MILLISECOND),
        Strategy("turns", partial(by_turns, seed=seed), 2, 2 * MILLISECOND),
        Strategy("target-rooms", by_rooms, 1, 2 * MILLISECOND),
    ]
