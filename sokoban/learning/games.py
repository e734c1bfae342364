"""Many games side by side: the one implementation of the rules for environments and labels.

A game's position is its planes, so an observation is a plain copy.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython
import numpy
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.sokoban.learning.games import (
    BOXES,
    GOALS,
    PLAYER,
    WALLS,
    Counts,
    Doubles,
    data_of,
)
from cython.cimports.sokoban.native.bits import Bits, Bytes, Count, Ints, flag, mix

from sokoban.learning.level_set import LevelSet
from sokoban.learning.options import Rules

# SplitMix64's increment.
_GAMMA = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


class Games:
    """The arrays have an item or a row for each game, and change in place.

    A step is 0 to 3 for up, right, down and left. A push is `direction * area + cell`, where the
    box stands on `cell`.
    """

    def __init__(self, levels: LevelSet, count: int, rules: Rules) -> None:
        height, width = levels.shape
        self.levels, self.rules, self.count = levels, rules, count
        self.by_pushes = rules.actions == "pushes"
        self.area = height * width
        self.action_count = 4 * self.area if self.by_pushes else 4
        self._offsets = [-width, 1, width, -1]
        self._level_count = len(levels.levels)
        self._max_steps = min(rules.max_episode_steps or 2**62, 2**62)
        self._step_reward, self._box_reward = rules.step_reward, rules.box_reward
        self._solved_reward = rules.solved_reward
        self._codes = cython.cast(Bytes, data_of(levels.codes))

        self._arrays: list[Any] = []
        self.planes = self._new_array(numpy.uint8, 4, height, width)
        self._planes = cython.cast(Bytes, data_of(self.planes))
        self.action_mask = self._new_array(numpy.int8, self.action_count)
        """The legal pushes. It is not kept for steps."""
        self._action_mask = cython.cast(Bytes, data_of(self.action_mask))
        self.actions = self._new_array(numpy.int64)
        """What `step` is to play."""
        self._actions = cython.cast(Counts, data_of(self.actions))
        self.level = self._new_array(numpy.int64)
        """The place in `levels`, from 0."""
        self._level = cython.cast(Counts, data_of(self.level))
        self.streams = self._new_array(numpy.uint64)
        """The state of the generator that draws each game's levels."""
        self._streams = cython.cast(Bits, data_of(self.streams))
        self.rewards = self._new_array(numpy.float64)
        self._rewards = cython.cast(Doubles, data_of(self.rewards))
        self.solved = self._new_array(bool)
        self._solved = cython.cast(Bytes, data_of(self.solved))
        self.terminated = self._new_array(bool)
        self._terminated = cython.cast(Bytes, data_of(self.terminated))
        self.truncated = self._new_array(bool)
        self._truncated = cython.cast(Bytes, data_of(self.truncated))
        self._boxes_moved = cython.cast(Bytes, data_of(self._new_array(bool)))
        self._steps = cython.cast(Counts, data_of(self._new_array(numpy.int64)))
        self._player = cython.cast(Counts, data_of(self._new_array(numpy.int64)))
        self._destinations = cython.cast(Counts, data_of(self._new_array(numpy.int64)))
        self._loose = cython.cast(Counts, data_of(self._new_array(numpy.int64)))

        self._queue_array = numpy.empty(self.area, numpy.intc)
        self._queue = cython.cast(Ints, data_of(self._queue_array))
        self._seen_array = numpy.empty(self.area, bool)
        self._seen = cython.cast(Bytes, data_of(self._seen_array))
        for game in range(self.count):
            self._start(game, 0)

    def _new_array(self, dtype: Any, *row: int) -> Any:
        self._arrays.append(numpy.zeros((self.count, *row), dtype))
        return self._arrays[-1]

    def __reduce__(self) -> tuple[Any, ...]:
        return Games, (self.levels, self.count, self.rules), self._arrays

    def __setstate__(self, arrays: list[Any]) -> None:
        for own, saved in zip(self._arrays, arrays, strict=True):
            own[...] = saved

    def reset(self, games: Iterable[int], level: int | None = None) -> None:
        """Start these games on a level, by its place in `levels`, or else each on a random one."""
        if level is not None and not 0 <= level < self._level_count:
            raise IndexError(level)
        for game in games:
            if not 0 <= game < self.count:
                raise IndexError(game)
            self._start(game, self._draw(game) if level is None else level)

    def step(self, autoreset: bool) -> None:
        """Play `actions`. With `autoreset`, a game that has ended starts again instead.

        Raises `IndexError` with a game's number, and plays nothing, if an action is out of range.
        """
        restarts = cython.declare(cython.bint, autoreset)
        for game in range(self.count):
            if not 0 <= self._actions[game] < self.action_count:
                raise IndexError(game)
            # In a loop that writes no planes, the processor can fetch those of many games at once.
            self._destinations[game] = self.destination(game, self._actions[game])
        for game in range(self.count):
            if restarts and (self._terminated[game] or self._truncated[game]):
                self._start(game, self._draw(game))
            else:
                self._play(game, self._actions[game], self._destinations[game])

    def legal_actions(self) -> Any:
        """A new array, true for each action that would move the player."""
        if self.by_pushes:
            return self.action_mask.astype(bool)
        array = numpy.empty((self.count, 4), bool)
        legal = cython.cast(Bytes, data_of(array))
        for i in range(4 * self.count):
            legal[i] = self.destination(i // 4, i % 4) >= 0
        return array

    def branch(self, parents: Iterable[int], actions: Iterable[int]) -> None:
        """Make games 1, 2 and so on the positions after an action in an earlier game."""
        game = cython.declare(Count, 0)
        for given, action in zip(parents, actions, strict=True):
            game += 1
            if not (0 <= given < game < self.count and 0 <= action < self.action_count):
                raise IndexError(game)
            parent = cython.declare(Count, given)
            memcpy(self.plane(game, 0), self.plane(parent, 0), 4 * self.area)
            masks, size = self._action_mask, self.action_count
            memcpy(masks + game * size, masks + parent * size, size)
            self._player[game], self._loose[game] = self._player[parent], self._loose[parent]
            self._play(game, action, self.destination(game, action))

    def plane(self, game: int, which: int) -> Bytes:
        return self._planes + (4 * game + which) * self.area

    def _draw(self, game: int) -> int:
        self._streams[game] += _GAMMA
        return mix(self._streams[game]) % self._level_count

    def _start(self, game: int, level: int) -> None:
        area, planes = self.area, self.plane(game, 0)
        codes = self._codes + level * area
        loose = player = 0
        for cell in range(area):
            code = codes[cell]
            planes[WALLS * area + cell] = code >> WALLS & 1
            planes[GOALS * area + cell] = code >> GOALS & 1
            planes[BOXES * area + cell] = code >> BOXES & 1
            planes[PLAYER * area + cell] = code >> PLAYER
            loose += flag(code == 1 << BOXES)
            player += cell * (code >> PLAYER)
        self._loose[game], self._player[game] = loose, player
        self._level[game], self._steps[game], self._rewards[game] = level, 0, 0
        self._solved[game] = self._terminated[game] = self._truncated[game] = False
        self._boxes_moved[game] = True
        if self.by_pushes:
            self._find_pushes(game)

    def _play(self, game: int, action: int, destination: int) -> None:
        """A game that has terminated stays as it is, and earns nothing."""
        self._steps[game] += 1
        self._truncated[game] = self._steps[game] >= self._max_steps
        self._rewards[game] = 0
        if self._terminated[game]:
            return
        placed = self._move(game, action, destination)
        self._loose[game] -= placed
        self._rewards[game] = self._step_reward + placed * self._box_reward
        if not self._loose[game]:
            self._rewards[game] += self._solved_reward
            self._solved[game] = self._terminated[game] = True

    def offset(self, action: int) -> int:
        """From a cell to the next one in the action's direction."""
        return self._offsets[action // self.area if self.by_pushes else action]

    def destination(self, game: int, action: int) -> int:
        """The player's cell after the action, or -1 if it is illegal."""
        if self.by_pushes:
            return (
                action % self.area if self._action_mask[game * self.action_count + action] else -1
            )
        walls, boxes = self.plane(game, WALLS), self.plane(game, BOXES)
        cell = self._player[game] + self._offsets[action]
        # The cell that must be free. A level is closed, so a box always has one beyond it.
        last = cell + boxes[cell] * self._offsets[action]
        # Here and in `_move`, a branch on walls would often be mispredicted.
        return cell | -(walls[last] | boxes[last])

    def _move(self, game: int, action: int, destination: int) -> int:
        """Make the move if it is legal, and return the change in the number of boxes on goals."""
        # The player's own cell, if the move is illegal.
        cell = destination + flag(destination < 0) * (self._player[game] + 1)
        boxes, offset = self.plane(game, BOXES), self.offset(action)
        player = self.plane(game, PLAYER)
        player[self._player[game]], player[cell] = 0, 1
        self._player[game] = cell
        if not boxes[cell]:
            return 0
        boxes[cell], boxes[cell + offset] = 0, 1
        self._boxes_moved[game] = True
        if self.by_pushes:
            self._find_pushes(game)
        goals = self.plane(game, GOALS)
        return goals[cell + offset] - goals[cell]

    def _find_pushes(self, game: int) -> None:
        walls, boxes = self.plane(game, WALLS), self.plane(game, BOXES)
        legal = self._action_mask + game * self.action_count
        memset(legal, 0, self.action_count)
        memcpy(self._seen, walls, self.area)
        self._queue[0] = self._player[game]
        self._seen[self._queue[0]] = True
        waiting = 1
        while waiting:
            waiting -= 1
            stand = self._queue[waiting]
            for direction in range(4):
                cell = stand + self._offsets[direction]
                if boxes[cell]:
                    beyond = cell + self._offsets[direction]
                    legal[direction * self.area + cell] = not (walls[beyond] or boxes[beyond])
                elif not self._seen[cell]:
                    self._seen[cell] = True
                    self._queue[waiting] = cell
                    waiting += 1
