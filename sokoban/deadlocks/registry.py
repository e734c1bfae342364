"""The built-in detectors. To add one, write a `Detector` in a file of its own and list it here."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from sokoban.deadlocks.corral import Corral
from sokoban.deadlocks.corridor import Corridor
from sokoban.deadlocks.dead_squares import DeadSquares
from sokoban.deadlocks.detector import Detector
from sokoban.deadlocks.diagonal import Diagonal
from sokoban.deadlocks.freeze import Freeze
from sokoban.deadlocks.matching import Matching
from sokoban.deadlocks.patterns import Patterns
from sokoban.deadlocks.pi_corral import PiCorral
from sokoban.deadlocks.room import SmallRoom


class Stage(IntEnum):
    """When a detector is asked. `detector.pxd` says what it is told at each stage."""

    SQUARE = 0
    """About one box on the empty board, before it moves there. The answer must never change."""
    MOVE = 1
    """About each child, which should take only a look round the box that has moved."""
    LOOKUP = 2
    """About each position before it is expanded, and some children, so it must be quick."""
    POSITION = 3
    """About a position before it is expanded. It may be slow: a long A* asks about one in eight."""
    RESTRICT = 4
    """Which boxes are worth moving next. Not asked when moves count."""


class Registration(NamedTuple):
    name: str
    detector: type[Detector]
    stage: Stage
    pulls: bool = False
    """Whether it is also sound for a search that pulls boxes from the goals."""
    subsets: bool = False
    """Whether it is also sound when shown only some of the boxes, and `at.whole` is false."""
    learns: bool = False
    """Whether it runs sub-searches or recalls them, which `State.deadlock` leaves out."""


# Within a stage they are asked in this order, so the cheap ones come first.
REGISTRY = (
    Registration("dead-squares", DeadSquares, Stage.SQUARE, pulls=True, subsets=True),
    Registration("freeze", Freeze, Stage.MOVE, pulls=True, subsets=True),
    Registration("corridor", Corridor, Stage.MOVE, subsets=True),
    Registration("matching", Matching, Stage.POSITION, pulls=True),
    Registration("pi-corral", PiCorral, Stage.RESTRICT, subsets=True),
    Registration("corral", Corral, Stage.POSITION, pulls=True, subsets=True, learns=True),
    Registration("diagonal", Diagonal, Stage.POSITION, pulls=True, subsets=True, learns=True),
    Registration("room", SmallRoom, Stage.POSITION, pulls=True, subsets=True, learns=True),
    Registration("patterns", Patterns, Stage.LOOKUP, pulls=True, subsets=True, learns=True),
)

DETECTORS = tuple(entry.name for entry in REGISTRY)
