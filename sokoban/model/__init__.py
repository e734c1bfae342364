"""The rules in plain Python: the referee for every answer."""

from sokoban.model.level import Level, SavedGame
from sokoban.model.replay import Verification, verify
from sokoban.model.square import Square, square_name

__all__ = ["Level", "SavedGame", "Square", "Verification", "square_name", "verify"]
