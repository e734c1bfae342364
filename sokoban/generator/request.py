"""What to generate, with the defaults filled in and the impossible refused."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

Difficulty = Literal["easy", "medium", "hard", "expert"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_SIDES = range(6, 31)
_MOST_BOXES = 20


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    boxes: int
    difficulty: Difficulty

    @property
    def scores(self) -> range:
        """The scores that have this difficulty. A larger level is expected to take longer."""
        grade = DIFFICULTIES.index(self.difficulty) + 1
        bulk = self.width + self.height + 4 * self.boxes
        return range(3 * grade * bulk // 4, 3 * (grade + 1) * bulk // 4)

    def __str__(self) -> str:
        boxes = "1 box" if self.boxes == 1 else f"{self.boxes} boxes"
        return f"{self.difficulty} level of {self.width}x{self.height} with {boxes}"


def make_request(
    size: tuple[int, int] | None, boxes: int | None, difficulty: Difficulty
) -> Request:
    if difficulty not in DIFFICULTIES:
        raise ValueError(f"difficulty must be one of {', '.join(DIFFICULTIES)}, not {difficulty!r}")
    if boxes is not None and not (isinstance(boxes, int) and 1 <= boxes <= _MOST_BOXES):
        raise ValueError(f"boxes must be from 1 to {_MOST_BOXES}, not {boxes!r}")
    usual = min(4, 2 + DIFFICULTIES.index(difficulty))
    if size is None:
        side = 5 + max(usual, boxes or 0)
        size = (side, side)
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ValueError(f"size must be a width and a height, not {size!r}")
    width, height = size
    if not all(isinstance(side, int) and side in _SIDES for side in size):
        raise ValueError(
            f"width and height must be from {_SIDES[0]} to {_SIDES[-1]}, walls included,"
            f" not {width!r} and {height!r}"
        )
    area = (width - 2) * (height - 2)
    fitting = area // 5
    if boxes is None:
        boxes = min(fitting, usual + area // 100)
    if boxes > fitting:
        raise ValueError(
            f"{boxes} boxes cannot move in a level of {width}x{height}; it takes up to {fitting}"
        )
    return Request(width, height, boxes, difficulty)
