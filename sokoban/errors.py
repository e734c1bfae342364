"""The errors that bad input raises. Each message gives the cause and the place."""


class SokobanError(Exception):
    """The base of every error in this module."""


class InvalidLevel(SokobanError, ValueError):
    """One level breaks the rules. Its neighbours in a file may be fine."""


class UnreadableInput(SokobanError):
    """A whole input is missing, binary, empty, too large or malformed."""


class InvalidMoves(SokobanError, ValueError):
    """Move text cannot be parsed. A move into a wall is a verdict, not this error."""


class UnfinishedSolution(SokobanError, ValueError):
    """The moves that should solve a level are legal, but leave a box off its goal."""


class IllegalMove(SokobanError, ValueError):
    """The moves that should lead to a position break the rules."""

    def __init__(self, move: int, reason: str, board: str) -> None:
        super().__init__(move, reason, board)
        self.move = move
        """The number of the move that was refused, from 1."""
        self.reason = reason
        self.board = board
        """The XSB board after the last legal move."""

    def __str__(self) -> str:
        return f"move {self.move}: {self.reason}"


class InvalidPlugin(SokobanError, ValueError):
    """A user's heuristic or detector cannot be loaded, is not a function, or returned nonsense."""


class TooManyStates(SokobanError, ValueError):
    """A level's state space is larger than was allowed."""


class InvalidPuzzle(SokobanError, ValueError):
    """One sudoku or tectonic breaks the rules. Its neighbours in a file may be fine."""


class InvalidConfig(SokobanError, ValueError):
    """A configuration, or a request, names an unknown technique or option, or a bad value."""


class Cancelled(SokobanError):
    """The caller's `cancel` event was set before there was an answer."""


class NotGenerated(SokobanError):
    """A generator gave up: such puzzles are rare, or do not exist."""
