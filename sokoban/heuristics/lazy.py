"""Lazy evaluation: a costly heuristic is asked only about a state that is about to be expanded."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.sokoban.engine.states import States, load_state, new_state
from cython.cimports.sokoban.engine.types import HOPELESS, UNREACHABLE
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.memory import Arena

from sokoban.heuristics.pattern_database import PatternDatabase, PatternHeuristic
from sokoban.heuristics.walled_matching import FrozenWallsHeuristic

# A heuristic gets these tries, more for each gain, and one offer in so many whatever it gains.
# Asking oftener saves expansions on the levels that it suits and wastes time on the rest.
_FREE_TRIES = cython.declare(cython.int, 1000)
_TRIES_FOR_A_GAIN = cython.declare(cython.int, 50)
_SAMPLING = cython.declare(cython.int, 32)


class LazyHeuristic:
    """An admissible heuristic, its record of gains, and the one to ask if it gains nothing."""

    def __init__(self, heuristic: Heuristic, otherwise: LazyHeuristic | None = None) -> None:
        self._heuristic = heuristic
        self._otherwise = otherwise
        self._offers = self._tries = self._gains = 0

    def improve(self, state: States, estimate: int) -> int:
        """Raise a bound in pushes, or return UNREACHABLE.

        A push takes one box to the other colour of a chessboard, so all solutions are even or all
        are odd, like the matching bound. The `estimate` must have that parity, and keeps it.
        """
        self._offers += 1
        if self._tries <= _FREE_TRIES + _TRIES_FOR_A_GAIN * self._gains + self._offers // _SAMPLING:
            self._tries += 1
            bound = self._heuristic.evaluate(state)
            if bound > estimate:
                self._gains += 1
                return UNREACHABLE if bound >= HOPELESS else bound + ((bound ^ estimate) & 1)
        return estimate if self._otherwise is None else self._otherwise.improve(state, estimate)

    def bound(self, boxes: Iterable[int], player: int, estimate: int) -> int | None:
        board = self._heuristic.board
        arena = Arena(board.budget)
        state = load_state(board, new_state(arena, board.words), boxes, player)
        improved = self.improve(state, estimate)
        return None if improved == UNREACHABLE else improved


def costly_bounds(database: PatternDatabase) -> LazyHeuristic:
    """The pattern database, and then the matching round frozen boxes."""
    walls = LazyHeuristic(FrozenWallsHeuristic(database.potentials.distances))
    return LazyHeuristic(PatternHeuristic(database), walls)
