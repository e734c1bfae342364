"""A complete search for the ways to bring the player, or one box, to a square.

Ways that move no other box come first. After those it prefers few pushes, few boxes out of place
and a short way left to go.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.types import (
    NO_PARENT,
    UNREACHABLE,
    link,
    link_parent,
    link_source,
    link_target,
)
from cython.cimports.sokoban.engine.walking import Walker
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    copy,
    count_common,
    digest,
    drop,
    flag,
    has,
    lesser,
    members,
    put,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.native.queues import Queues

from sokoban.model import Square


class RouteSearch:
    """A record is the boxes, the player's region, the errand's box, its link and its pushes."""

    def __init__(self, pruner: Pruner, box: int | None, target: int, restore: bool) -> None:
        self._pruner = pruner
        self._board = self._pruner.board
        self._target, self._of_box, self._restore = target, box is not None, restore
        words = self._board.words
        self._seen = HashTable(self._board.budget, words + 2, 2)
        self._queue = Queues(self._board.budget)
        self._queue.reset(0)
        self._arena = Arena(self._board.budget)
        self._others = self._board.bits(self._arena, set(self._board.box_squares) - {box})
        self._node = self._arena.words(words + 4)
        self._child = self._arena.words(words + 2)
        self._reach = self._arena.words(words)
        self._child_reach = self._arena.words(words)
        self._moves = self._arena.ints(4 * self._board.box_count)
        self._squares = self._arena.ints(self._board.size)
        self._distances = DistanceTable(
            self._pruner.distances.side_graph, False, [target], with_table=False
        )
        self._walker = Walker(self._board)
        self._walker.measure(self._arena.words(words), target, -1)
        self._number = -1
        self.exhausted = False
        copy(self._child, self._board.boxes, words)
        self._child[words + 1] = box or 0
        if not self._offer(self._board.player, link(NO_PARENT, 0, self._board.player, 0), 0):
            raise MemoryError

    def next_arrival(self) -> list[tuple[Square, Square]] | None:
        """The pushes of one more way, or None at a limit or once `exhausted`.

        The search does not go on from an arrival, which the caller is taken to have found dead.
        """
        with cython.nogil:
            arrived = self._advance()
        if not arrived:
            return None
        pushes = []
        how = self._node[self._board.words + 2]
        while link_parent(how) != NO_PARENT:
            source, target = link_source(how), link_target(how)
            pushes.append((self._board.square(source), self._board.square(target)))
            how = self._seen.record(link_parent(how))[self._board.words + 2]
        return pushes[::-1]

    def last_walk(self, player: int) -> list[int]:
        """The squares from here to the target, among the boxes of the latest arrival."""
        walker = cython.declare(Walker, Walker(self._board))
        walker.measure(self._node, self._target, player)
        path = [player]
        while player != self._target:
            around = [self._board.neighbour(player, side) for side in range(4)]
            player = around[[walker.steps[near] for near in around].index(walker.steps[player] - 1)]
            path.append(player)
        return path

    def _advance(self) -> bool:
        words, node = self._board.words, self._node
        while not self._queue.is_empty(0):
            if self._board.budget.stopped():
                return False
            self._queue.pop(0)
            self._number = self._queue.value
            copy(node, self._seen.record(self._number), words + 4)
            self._board.reach(self._reach, node, node[words])
            moved = link_target(node[words + 2])
            if self._pruner.bad_position(node, self._reach, node[words], moved):
                continue
            there = has(self._reach, self._target)
            if self._of_box:
                there = flag(node[words + 1] == wide(self._target))
            if there and not (self._restore and self._displaced(node)):
                return True
            if not self._expand():
                return False
        self.exhausted = True
        return False

    def _expand(self) -> bool:
        words, node, child = self._board.words, self._node, self._child
        for i in range(self._board.single_moves(self._moves, node, node, self._reach, False)):
            source, side = self._moves[i] >> 2, self._moves[i] & 3
            target = self._pruner.distances.destination(source, side)
            copy(child, node, words + 2)
            drop(child, source)
            put(child, target)
            if self._pruner.bad_square(target, side) or self._pruner.bad_move(child, target, side):
                continue
            if self._of_box and node[words + 1] == wide(source):
                child[words + 1] = target
            if not self._offer(
                source, link(self._number, source, target, side), node[words + 3] + 1
            ):
                return False
        return True

    def _offer(self, player: int, how: Word, pushes: Word) -> bool:
        """Queue `_child` if it is new and can still arrive. False if there is no room."""
        words, child = self._board.words, self._child
        child[words] = self._board.reach(self._child_reach, child, player)
        code = digest(child, words + 2, 0)
        if self._seen.find(child, code) >= 0:
            return True
        distance = self._distance(player)
        if distance == UNREACHABLE:
            return True
        number = self._seen.add(child, code)
        if number < 0:
            return False
        self._seen.record(number)[words + 2] = how
        self._seen.record(number)[words + 3] = pushes
        displaced = self._displaced(child)
        rank = pushes + distance
        if displaced:
            rank += (wide(1) << 40) + 2 * distance + 4 * displaced
        return self._queue.push(0, rank, number)

    def _displaced(self, record: Bits) -> int:
        """How many of the other boxes' first squares they have left empty."""
        words = self._board.words
        taken = flag(self._of_box) & has(self._others, record[words + 1])
        home = count_common(record, self._others, words) - taken
        return self._board.box_count - flag(self._of_box) - home

    def _distance(self, player: int) -> int:
        """What `_child` has left on an empty floor: pushes for a box, steps for the player."""
        if self._of_box:
            box = cython.cast(cython.int, self._child[self._board.words + 1])
            side = self._distances.side_graph.side_towards(box, player)
            return self._distances.nearest[self._distances.side_graph.box_side[4 * box + side]]
        least = cython.declare(cython.int, UNREACHABLE)
        for i in range(members(self._squares, self._child_reach, self._board.words)):
            least = lesser(least, self._walker.steps[self._squares[i]])
        return least
