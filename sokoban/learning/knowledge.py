"""What is known of each game's position: deadlocks, bounds, distances and the worth of actions."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import cython
import numpy
from cython.cimports.libc.string import memset
from cython.cimports.sokoban.learning.games import BOXES, Counts, Doubles, Games, data_of
from cython.cimports.sokoban.learning.level_facts import LevelFacts
from cython.cimports.sokoban.native.bits import Bytes

from sokoban.learning import options
from sokoban.learning.level_facts import FactsCache

_DEAD = cython.declare(cython.int, options.DEAD)


class Knowledge:
    """`arrays` has the `wanted` names of `KNOWLEDGE`, and `update` rewrites them in place."""

    def __init__(self, games: Games, wanted: Collection[str], max_states: int) -> None:
        self._arguments = games, wanted, max_states
        self._games = games
        self._ends_on_deadlock = games.rules.end_on_deadlock
        self._deadlock_reward = games.rules.deadlock_reward
        measured = "distance" in wanted or "optimal_actions" in wanted
        self._follows_walks = not self._games.by_pushes and (measured or "fatal_actions" in wanted)
        self._cache = FactsCache(games.levels, self._games.by_pushes, max_states if measured else 0)
        self._facts: list[Any] = [None] * games.count
        self._facts_level = [-1] * games.count

        self.arrays: dict[str, Any] = {}
        row = (games.action_count,)
        if self._ends_on_deadlock or set(wanted) != {"lower_bound"}:
            self._deadlocked = cython.cast(Bytes, self._new_array("deadlocked", bool, ()))
        if "lower_bound" in wanted:
            self._lower_bound = cython.cast(Doubles, self._new_array("lower_bound", float, ()))
        if "distance" in wanted:
            self._distance = cython.cast(Counts, self._new_array("distance", "int64", ()))
        if "optimal_actions" in wanted:
            self._optimal = cython.cast(Bytes, self._new_array("optimal_actions", "int8", row))
        if "fatal_actions" in wanted:
            self._fatal = cython.cast(Bytes, self._new_array("fatal_actions", "int8", row))

    def _new_array(self, name: str, dtype: Any, row: tuple[int, ...]) -> cython.p_void:
        self.arrays[name] = numpy.zeros((self._games.count, *row), dtype)
        return data_of(self.arrays[name])

    def __reduce__(self) -> tuple[Any, ...]:
        return Knowledge, self._arguments, (self._cache, self.arrays)

    def __setstate__(self, state: tuple[FactsCache, dict[str, Any]]) -> None:
        self._cache = state[0]
        for name, saved in state[1].items():
            self.arrays[name][...] = saved

    def update(self) -> None:
        """Call it after every step and reset. It also ends dead games, if the rules say so."""
        games = self._games
        for game in range(games.count):
            if games._boxes_moved[game] or self._follows_walks:
                self._examine(game)
                games._boxes_moved[game] = False
            # An episode has at least one step, even on a level that starts dead.
            if self._ends_on_deadlock and self._deadlocked[game] and games._steps[game]:
                games._rewards[game] += 0 if games._terminated[game] else self._deadlock_reward
                games._terminated[game] = True

    def _loaded(self, game: int) -> LevelFacts:
        games = self._games
        if self._facts_level[game] != games._level[game]:
            self._facts[game] = self._cache.get(games._level[game])
            self._facts_level[game] = games._level[game]
        facts = cython.cast(LevelFacts, self._facts[game])
        facts.load(games.plane(game, BOXES), games._player[game])
        return facts

    def _examine(self, game: int) -> int:
        games, facts = self._games, self._loaded(game)
        if self._lower_bound and games._boxes_moved[game]:
            self._lower_bound[game] = facts.lower_bound()
        if not self._deadlocked:
            return 0
        # A proof holds for the rest of the episode, whatever later positions would show.
        if games._boxes_moved[game] and not (self._deadlocked[game] and games._steps[game]):
            self._deadlocked[game] = facts.is_dead()
        distance = _DEAD if self._deadlocked[game] else facts.distance()
        if self._distance:
            self._distance[game] = distance
        if self._optimal or self._fatal:
            self._mark_actions(game, facts, distance)
        return 0

    def _mark_actions(self, game: int, facts: LevelFacts, distance: int) -> int:
        games = self._games
        boxes = games.plane(game, BOXES)
        first = game * games.action_count
        if self._optimal:
            memset(self._optimal + first, 0, games.action_count)
        if self._fatal:
            memset(self._fatal + first, 0, games.action_count)
        if distance == _DEAD or distance == 0:
            return 0
        for action in range(games.action_count):
            cell = games.destination(game, action)
            if cell < 0:
                continue
            beyond = cell + games.offset(action)
            facts.move_player(cell)
            if boxes[cell]:
                facts.move_box(cell, beyond)
            if self._optimal and distance > 0:
                self._optimal[first + action] = facts.distance() == distance - 1
            if boxes[cell]:
                if self._fatal:
                    self._fatal[first + action] = facts.is_dead()
                facts.move_box(beyond, cell)
        return 0
