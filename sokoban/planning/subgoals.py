"""A solution told as subgoals: which box is parked where, and which goal is filled when."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from sokoban.model import Level, Square, square_name
from sokoban.model.replay import pushed_boxes


@dataclass(frozen=True, kw_only=True)
class Subgoal:
    """One step of a solution's plan: the box on `source` comes to rest on `target`."""

    kind: Literal["park", "fill"]
    """A parked box waits there while other goals are filled; one that fills a goal stays."""
    source: Square
    target: Square

    @property
    def text(self) -> str:
        source, target = square_name(self.source), square_name(self.target)
        if self.kind == "park":
            return f"park the box from {source} on {target}"
        return f"fill {target} with the box from {source}"


class _Run(NamedTuple):
    """Consecutive pushes of one box, which is known by its starting square."""

    box: Square
    source: Square
    target: Square
    pushes: int


def subgoals(level: Level, solution: str) -> tuple[tuple[Subgoal, ...], tuple[int, ...]]:
    """The subgoals of a solution in order, and for each push the index of the one it serves.

    A box's last run fills a goal. An earlier one parks it if it then waits while a goal is filled.
    Any other run only clears the way, and serves the next subgoal.
    """
    runs = _runs(level, solution)
    plan: list[Subgoal] = []
    served: list[int] = []
    # Backwards, so that what a box does next is already known.
    fills = 0
    fills_after_next_run: dict[Square, int] = {}
    for run in reversed(runs):
        if run.box not in fills_after_next_run:
            plan.append(Subgoal(kind="fill", source=run.source, target=run.target))
            fills += 1
        elif fills > fills_after_next_run[run.box]:
            plan.append(Subgoal(kind="park", source=run.source, target=run.target))
        fills_after_next_run[run.box] = fills
        served += [len(plan)] * run.pushes
    return tuple(reversed(plan)), tuple(len(plan) - later for later in reversed(served))


def _runs(level: Level, solution: str) -> list[_Run]:
    box_on = {box: box for box in level.boxes}
    pushes = []
    for source, target in pushed_boxes(level, solution):
        box_on[target] = box_on.pop(source)
        pushes.append((box_on[target], source, target))
    runs = []
    for box, group in groupby(pushes, key=lambda push: push[0]):
        made = list(group)
        runs.append(_Run(box, made[0][1], made[-1][2], len(made)))
    return runs
