"""What can be proved of one level's positions, given as the cells of a game's planes."""

from __future__ import annotations

import copy
from collections import OrderedDict
from typing import Any
from weakref import WeakValueDictionary

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.states import move_box
from cython.cimports.sokoban.learning.goal_distances import GoalDistances
from cython.cimports.sokoban.native.bits import Bytes, clear, put, same
from cython.cimports.sokoban.native.memory import Arena, Budget
from cython.cimports.sokoban.state import State, StateFactory

from sokoban.learning import options
from sokoban.learning.level_set import LevelSet
from sokoban.model import Level

_DEAD = cython.declare(cython.int, options.DEAD)
_UNKNOWN = cython.declare(cython.int, options.UNKNOWN)
# A larger cache measures a large collection's levels again less often.
_CACHE_BYTES = 256 << 20
# Roughly what a level's sets of squares and its detectors take.
_BYTES_A_SQUARE = 1500


class LevelFacts:
    """Answers for the position that was loaded last. With no `max_states`, no distance is known."""

    def __init__(self, level: Level, width: int, by_pushes: bool, max_states: int) -> None:
        self._level = level = copy.copy(level)  # so that the sets it caches are freed with this
        floor, budget = level.floor, Budget(1 << 60)
        self._board = Board(budget, floor, level.boxes & floor, level.goals & floor, level.player)
        self._arena = arena = Arena(budget)
        self._floor_size = len(floor)
        self._cells, self._squares = arena.ints(len(floor)), arena.ints(len(floor))
        self._square_of = arena.ints(level.height * width)
        for i, square in enumerate(floor):
            self._cells[i] = square[0] * width + square[1]
            self._squares[i] = self._square_of[self._cells[i]] = self._board.number(square)
        self._boxes, self._reach = arena.words(self._board.words), arena.words(self._board.words)
        self._pushes = self._board.push_list(arena)
        if max_states:
            self._distances: GoalDistances = GoalDistances(self._board, by_pushes, max_states)

    @property
    def size(self) -> int:
        """Roughly its bytes."""
        return self._board.budget.used + _BYTES_A_SQUARE * self._floor_size

    def load(self, boxes: Bytes, player: int) -> None:
        clear(self._boxes, self._board.words)
        for i in range(self._floor_size):
            if boxes[self._cells[i]]:
                put(self._boxes, self._squares[i])
        self.move_player(player)

    def move_box(self, source: int, target: int) -> None:
        move_box(self._boxes, self._square_of[source], self._square_of[target])

    def move_player(self, cell: int) -> None:
        self._player = self._square_of[cell]

    def distance(self) -> int:
        """From the table alone: a count, DEAD or UNKNOWN."""
        if same(self._boxes, self._board.goals, self._board.words):
            return 0
        if self._distances is None:
            return _UNKNOWN
        found = self._distances.find(self._boxes, self._player)
        return found if found >= 0 else _DEAD if self._distances.complete else _UNKNOWN

    def is_dead(self) -> bool:
        """Whether the table or a detector proves it, or no push is left."""
        distance = self.distance()
        if distance != _UNKNOWN:
            return distance == _DEAD
        self._board.reach(self._reach, self._boxes, self._player)
        if not self._board.single_moves(self._pushes, self._boxes, self._boxes, self._reach, False):
            return True
        return self._state().deadlock() is not None

    def lower_bound(self) -> float:
        return self._state().lower_bound()

    def _state(self) -> State:
        if self._states is None:
            self._states: StateFactory = StateFactory(self._level)
        return self._states.make(self._boxes, self._player)  # it numbers the squares as we do


class FactsCache:
    """The facts of the levels that were played last. Copies of an environment share it."""

    def __init__(self, levels: LevelSet, by_pushes: bool, max_states: int) -> None:
        self._levels, self._by_pushes, self._max_states = levels, by_pushes, max_states
        self._kept: OrderedDict[int, LevelFacts] = OrderedDict()
        self._bytes = 0
        # Games still hold facts that are no longer kept, and should share them.
        self._alive: WeakValueDictionary[int, LevelFacts] = WeakValueDictionary()

    def __deepcopy__(self, memo: object) -> FactsCache:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return FactsCache, (self._levels, self._by_pushes, self._max_states)

    def get(self, index: int) -> LevelFacts:
        facts = self._kept.pop(index, None)
        if facts is None:
            level, width = self._levels.levels[index], self._levels.shape[1]
            facts = self._alive.get(index)
            if facts is None:
                facts = LevelFacts(level, width, self._by_pushes, self._max_states)
                self._alive[index] = facts
            self._bytes += facts.size
            while self._kept and self._bytes > _CACHE_BYTES:
                self._bytes -= self._kept.popitem(last=False)[1].size
        self._kept[index] = facts
        return facts
