"""Finds the push that lost a game.

A lost game stays lost, so the positions of a game are solvable up to some push and dead after it.
"""

from __future__ import annotations

from collections.abc import Callable

from sokoban.analysis.context import Context
from sokoban.analysis.findings import LosingPush, Verdict
from sokoban.analysis.game import PlayedLevel
from sokoban.analysis.geometry import DIRECTIONS, direction_of


def losing_push(context: Context, game: PlayedLevel, quick: bool) -> LosingPush | None:
    """For a game that ends in a dead position. None if its start is proved dead too."""
    solvable: set[int] = set()

    def is_dead(share: float, pushes: int) -> bool:
        verdict: Verdict = "unknown"
        if seconds := context.seconds_left:
            verdict = context.judge(game.after(pushes), share * seconds if share else 0)
        if verdict == "solvable":
            solvable.add(pushes)
        return verdict == "dead"

    # The detectors narrow it down first, so that the solver is often asked only once.
    dead = _earliest(game.pushes, lambda pushes: is_dead(0, pushes))
    if not quick:
        dead = _earliest(dead, lambda pushes: is_dead(0.5, pushes))
    if dead == 0:
        return None
    source, target = game.push(dead)
    return LosingPush(
        push=dead,
        move=game.move_of(dead),
        source=source,
        target=target,
        direction=DIRECTIONS[direction_of(source, target)],
        proved_first=dead - 1 in solvable,
    )


def _earliest(dead: int, is_dead: Callable[[int], bool]) -> int:
    """Step back from a dead position in growing strides, then bisect the last of them."""
    stride, unproved = 1, -1
    while dead - unproved > 1:
        middle = max(dead - stride, (dead + unproved) // 2 if unproved >= 0 else 0)
        if is_dead(middle):
            dead, stride = middle, 2 * stride
        else:
            unproved = middle
    return dead
