"""Which strategies run for each choice of algorithm, and on which thread."""

from __future__ import annotations

from functools import partial

from sokoban.solver import exhaustive
from sokoban.solver.parts import by_parts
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
from sokoban.solver.workspace import MILLISECOND, Workspace

_MOST_BOXES_FOR_PLANS = 256


def portfolio(space: Workspace, algorithm: str, thread: int) -> list[Strategy]:
    """Here A* and IDA* are bare, as measuring the detectors needs them. See also `proving`."""
    if algorithm == "astar":
        return [Strategy("astar", exhaustive.astar)]
    if algorithm == "idastar":
        return [Strategy("idastar", exhaustive.idastar)]
    chosen = _quick(space, algorithm, seed=0)
    # Threads deal the strategies out. Any that would get none run them all with other luck.
    hands = min(space.job.threads, len(chosen))
    if thread < hands:
        return chosen[thread::hands]
    # On a crowded board, more copies of the same searches would only cost set-up and memory.
    return [] if _is_crowded(space) else _quick(space, algorithm, seed=thread)


def _is_crowded(space: Workspace) -> bool:
    return space.is_huge or space.board.box_count > _MOST_BOXES_FOR_PLANS


def _quick(space: Workspace, algorithm: str, seed: int) -> list[Strategy]:
    crowded = _is_crowded(space)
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
    return [*_undivided(space, seed), Strategy("parts", parts, 3, 2 * MILLISECOND)]


def _undivided(space: Workspace, seed: int) -> list[Strategy]:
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
