# cython: annotation_typing=True
"""The heuristic and the detector through which compiled searches call Python functions."""

from collections.abc import Callable

import cython
from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.states import States
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.bits import Bits, Ints, copy, members, put
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.state import StateFactory

from sokoban.model import Level


@cython.cclass
class _Callback:
    """Turns a search's position into a `State` of the user's level, and calls a function with it.

    The search's board may be smaller, because boxes that start frozen are walls there.
    """

    _board: Board
    _factory: StateFactory
    _function: Callable[..., int]
    _failures: list[BaseException]
    _arena: Arena
    _numbers: Ints  # for each square of the search's board, its number on the factory's
    _squares: Ints
    _fixed: Bits
    _boxes: Bits

    def __init__(
        self,
        board: Board,
        level: Level,
        function: Callable[..., int],
        failures: list[BaseException],
    ) -> None:
        self._board, self._function, self._failures = board, function, failures
        self._factory = level._state_factory
        whole: Board = self._factory.board
        self._arena = Arena(board.budget)
        self._numbers = self._arena.ints(board.size)
        self._squares = self._arena.ints(board.box_count)
        for square in board.floor_squares:
            self._numbers[square] = whole.number(board.square(square))
        in_play = {self._numbers[square] for square in board.floor_squares}
        self._fixed = whole.bits(self._arena, set(whole.goal_squares) - in_play)
        self._boxes = self._arena.words(whole.words)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def call(self, boxes: Bits, player: cython.int) -> cython.int:
        """After a failure, which stops the search, this is 0."""
        if self._board.budget.stopped():
            return 0
        copy(self._boxes, self._fixed, self._factory.board.words)
        for i in range(members(self._squares, boxes, self._board.words)):
            put(self._boxes, self._numbers[self._squares[i]])
        with cython.gil:
            try:
                return self._function(self._factory.make(self._boxes, self._numbers[player]))
            except BaseException as error:
                self._failures.append(error)
                self._board.budget.stop()
                return 0


@cython.cclass
class PythonHeuristic(Heuristic):
    """Its function returns whole pushes, or -1 for a dead end."""

    _callback: _Callback

    def __init__(
        self,
        distances: DistanceTable,
        level: Level,
        function: Callable[..., int],
        failures: list[BaseException],
    ) -> None:
        super().__init__(distances)
        self._callback = _Callback(self.board, level, function, failures)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def evaluate(self, state: States) -> cython.int:
        value = self._callback.call(state.boxes, state.player)
        return UNREACHABLE if value < 0 else value


@cython.cclass
class PythonDetector(Detector):
    """Its function returns whether a state is dead."""

    _callback: _Callback

    def __init__(
        self,
        distances: DistanceTable,
        level: Level,
        function: Callable[..., int],
        failures: list[BaseException],
        name: str,
    ) -> None:
        super().__init__(distances)
        self.name = name
        self._callback = _Callback(self.board, level, function, failures)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self, at: Queries) -> cython.bint:
        return self._callback.call(at.boxes, at.player)
