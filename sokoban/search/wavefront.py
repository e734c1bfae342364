"""The fewest moves, by breadth-first search from both ends at once.

The positions that have the same boxes share one record, with a set of the player's squares for each
end. After a push the player spreads over the floor as a wave, one step in each layer, and stops
where an earlier wave has been. So each push from a set of boxes is made only once, at its least
cost, and a walk costs a few shifts.

The waves of a layer are kept in the order of their pushes, so among the solutions of fewest moves
it finds one of fewest pushes.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import move_box
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    NO_PARENT,
    OUT_OF_MEMORY,
    RUNNING,
    SOLVED,
    UNREACHABLE,
    Pushes,
    link,
)
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    clear,
    copy,
    digest,
    flag,
    has,
    lowered,
    meets,
    minus,
    prefetch,
    put,
    raised,
    union,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable, key_of
from cython.cimports.sokoban.native.memory import Buffer
from cython.cimports.sokoban.search.base import Search, count_node
from cython.cimports.sokoban.search.parent_links import ParentLinks
from cython.cimports.sokoban.search.wavefront import Wave, Waves, visited, wave_at

from sokoban.search.base import Path

# One node in so many goes to the slow detectors. The others get only the deadlocks learned so.
_SAMPLING = cython.declare(cython.int, 16)
# Waves. The record of one so far ahead is fetched while this one is worked on.
_LOOKAHEAD = cython.declare(cython.int, 8)


class WavefrontSearch(Search):
    """A record is a set of boxes, then the squares visited forward, then those visited backward.

    `_waves` is the layer in hand, of the end that `_backward` names, and `_other_waves` is the
    latest layer of the other end. `_walked` and `_pushed` say how far the layer has been worked
    through.
    """

    def __init__(self, forward: Pruner, backward: Pruner) -> None:
        """The level must not start solved."""
        super().__init__(forward)
        self._backward_pruner = backward
        budget = self.board.budget
        self._words = words = self.board.words
        self._table = HashTable(budget, words, 2 * words)
        self._parents = ParentLinks(budget)
        self._waves = Buffer(budget)
        self._other_waves = Buffer(budget)
        self._next_waves = Buffer(budget)
        self._boxes = self.arena.words(words)
        self._child = self.arena.words(words)
        self._around = self.arena.words(words)
        self._reach = self.arena.words(words)
        self._pushes = self.board.push_list(self.arena)
        self._size = cython.sizeof(Wave) // 8 + words - 1
        root = link(NO_PARENT, 0, 0, 0)
        self._backward = 1
        minus(self._reach, self.board.floor, self.board.goals, words)
        code = digest(self.board.goals, words, 0)
        self._begin_wave(self._add_record(self.board.goals, code), root, 0, self._reach)
        self._other_waves.swap(self._next_waves)
        self._backward = 0
        if not self.pruner.bad_start(self.board.boxes, self.board.player):
            put(self._around, self.board.player)
            code = digest(self.board.boxes, words, 0)
            self._begin_wave(self._add_record(self.board.boxes, code), root, 0, self._around)

    def use_pruners(self, forward: Pruner, backward: Pruner) -> None:
        self.pruner, self._backward_pruner = forward, backward

    def solution(self) -> Path:
        pushes = self._parents.path(self._forward_end)[1]
        pulls = self._parents.path(self._backward_end)[1]
        return [push[:2] for push in pushes] + [pull[1::-1] for pull in reversed(pulls)]

    def step(self) -> None:
        """Waves of equal pushes all walk before any of them moves a box, which keeps the order."""
        ahead = self._walked + _LOOKAHEAD * self._size
        if self._pushed == self._waves.size:
            self._next_layer()
        elif (
            self._walked < self._waves.size
            and wave_at(self._waves, self._walked).pushes
            == wave_at(self._waves, self._pushed).pushes
        ):
            if ahead < self._waves.size:
                prefetch(key_of(self._table, wave_at(self._waves, ahead).record))
            self._walk(wave_at(self._waves, self._walked))
            self._walked += self._size
        else:
            if wave_at(self._waves, self._pushed).touches:
                self._move_boxes(wave_at(self._waves, self._pushed))
            self._pushed += self._size

    def _next_layer(self) -> None:
        # The bound is that of the layers completed, and could be one more. But then a known
        # solution would meet it, and end the search before it had broken the tie.
        self.bound += flag(self._waves.size > 0)
        self._waves.swap(self._next_waves)
        self._next_waves.size = self._walked = self._pushed = 0
        if self._met:
            self._join()
        elif not self._waves.size:
            self.outcome = EXHAUSTED
        elif self._other_waves.size < self._waves.size:
            self._waves.swap(self._other_waves)
            self._backward ^= 1

    def _walk(self, wave: Waves) -> None:
        words, stride = self._words, self.board.stride
        front = cython.declare(Bits, wave.front)
        boxes, been = key_of(self._table, wave.record), visited(self, wave.record, self._backward)
        walked = touched = wide(0)
        for i in range(words):
            beside = raised(front, i, 1) | lowered(front, i, 1, words)
            beside |= raised(front, i, stride) | lowered(front, i, stride, words)
            self._around[i] = beside & self.board.floor[i] & ~boxes[i] & ~been[i]
            walked |= self._around[i]
            touched |= beside & boxes[i]
        wave.touches = touched != 0
        self.board.work += 2 + words
        if walked:
            self._spread_to(wave.record, wave.node, wave.pushes, self._around)

    def _move_boxes(self, wave: Waves) -> None:
        boxes = self._boxes
        copy(boxes, key_of(self._table, wave.record), self._words)
        count = self.board.single_moves(self._pushes, boxes, boxes, wave.front, self._backward)
        for i in range(count):
            if self.outcome != RUNNING:
                return
            self.generated += 1
            if self._backward:
                self._move_box(self._backward_pruner, wave, self._pushes + i)
            else:
                self._move_box(self.pruner, wave, self._pushes + i)

    def _move_box(self, pruner: Pruner, wave: Waves, push: Pushes) -> None:
        if pruner.bad_square(push.target, push.side):
            return
        words, child, player = self._words, self._child, self.board.step[push.target][push.side]
        copy(child, self._boxes, words)
        move_box(child, push.source, push.target)
        code = digest(child, words, 0)
        self._table.expect(code)
        self.board.work += 12
        if pruner.bad_move(child, push.target, push.side, True):
            return
        record = self._table.find(child, code)
        if record >= 0 and has(visited(self, record, self._backward), player):
            self.duplicates += 1
        elif not self._is_lost(pruner, player, push.target) and count_node(self):
            clear(self._around, words)
            put(self._around, player)
            if record < 0:
                record = self._add_record(child, code)
            origin = link(wave.node, push.source, push.target, push.side)
            self._begin_wave(record, origin, wave.pushes + 1, self._around)

    def _is_lost(self, pruner: Pruner, player: int, moved: int) -> bool:
        if pruner.plugin_rejects(self._child, player):
            return True
        if self.generated % _SAMPLING:
            return pruner.known_dead(self._child, player, True)
        self.board.reach(self._reach, self._child, player)
        return pruner.bad_position(self._child, self._reach, player, moved, True)

    def _add_record(self, boxes: Bits, code: Word) -> int:
        record = self._table.add(boxes, code)
        if record >= 0:
            clear(visited(self, record, 0), 2 * self._words)
        return record

    def _begin_wave(self, record: int, origin: Word, pushes: int, front: Bits) -> None:
        node = self._parents.links.size
        if record < 0 or node == NO_PARENT or not self._parents.links.reserve(node + 1):
            self.outcome = OUT_OF_MEMORY
            return
        self._parents.links.data[node] = origin
        self._spread_to(record, node, pushes, front)

    def _spread_to(self, record: int, node: int, pushes: int, front: Bits) -> None:
        words, been = self._words, visited(self, record, self._backward)
        end = self._next_waves.size
        if not self._next_waves.reserve(end + self._size):
            self.outcome = OUT_OF_MEMORY
            return
        wave = wave_at(self._next_waves, end)
        wave.record, wave.node, wave.pushes = record, node, pushes
        copy(wave.front, front, words)
        union(been, been, front, words)
        self._met |= meets(front, visited(self, record, self._backward ^ 1), words)

    def _join(self) -> None:
        """The ends meet in their latest layers only, or they would have met before."""
        self._keep_meeting(self._waves, self._backward ^ 1)
        self._keep_meeting(self._other_waves, self._backward)
        fewest = UNREACHABLE
        for i in range(self._waves.size // self._size):
            own = wave_at(self._waves, i * self._size)
            for j in range(self._other_waves.size // self._size):
                other = wave_at(self._other_waves, j * self._size)
                if own.pushes + other.pushes >= fewest:
                    break
                if own.record == other.record and meets(own.front, other.front, self._words):
                    fewest = own.pushes + other.pushes
                    self._forward_end = other.node if self._backward else own.node
                    self._backward_end = own.node if self._backward else other.node
        # Only a detector that is wrong can make them meet anywhere else.
        self.outcome = SOLVED if fewest < UNREACHABLE else EXHAUSTED

    def _keep_meeting(self, waves: Buffer, other_end: int) -> None:
        kept = wide(0)
        for i in range(waves.size // self._size):
            wave = wave_at(waves, i * self._size)
            if meets(wave.front, visited(self, wave.record, other_end), self._words):
                copy(waves.data + kept, cython.cast(Bits, wave), self._size)
                kept += self._size
        waves.size = kept
