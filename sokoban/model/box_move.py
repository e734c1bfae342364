"""One push or pull."""

from typing import Literal, NamedTuple

from sokoban.model.square import Square


class BoxMove(NamedTuple):
    """The box on `source` goes one square in `direction`, to `target`."""

    source: Square
    target: Square
    direction: Literal["left", "up", "right", "down"]
    is_pull: bool = False
