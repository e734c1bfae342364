"""A complete search for the ways to bring the player, or one box, to a square.

Ways that move no other box come first. After those it prefers few pushes, few boxes out of place
and a short way left to go.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.analysis.route_search import RouteNode, route_node, routed_box
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.distances import DistanceTable
from cython.cimports.sokoban.engine.states import (
    States,
    add_state,
    copy_state,
    find_state,
    move_box,
    new_state,
    state_code,
    state_table,
    stored_state,
)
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
    Word,
    copy,
    count_common,
    flag,
    has,
    lesser,
    members,
    wide,
)
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.native.queues import Queues

from sokoban.model import Square


class RouteSearch:
    """Best first. A record is a state, with the routed box attached, and a `RouteNode`."""

    def __init__(self, pruner: Pruner, box: int | None, target: int, restore: bool) -> None:
        self._pruner = pruner
        self._board = self._pruner.board
        self._target, self._of_box, self._restore = target, box is not None, restore
        words = self._board.words
        self._queue = Queues(self._board.budget)
        self._arena = Arena(self._board.budget)
        self._seen = state_table(self._arena, words + 1, cython.sizeof(RouteNode))
        self._others = self._board.bits(self._arena, set(self._board.box_squares) - {box})
        self._node = new_state(self._arena, words + 1)
        self._child = new_state(self._arena, words + 1)
        self._reach = self._arena.words(words)
        self._child_reach = self._arena.words(words)
        self._pushes = self._board.push_list(self._arena)
        self._squares = self._arena.ints(self._board.size)
        self._distances = DistanceTable(
            self._pruner.distances.side_graph, False, [target], with_table=False
        )
        self._walker = Walker(self._board)
        self._walker.measure(self._arena.words(words), target, -1)
        self._number = -1
        self.exhausted = False
        copy(self._child.boxes, self._board.boxes, words)
        routed_box(self._child, words)[0] = box or 0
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
        how = route_node(self._seen, self._number).link
        while link_parent(how) != NO_PARENT:
            source, target = link_source(how), link_target(how)
            pushes.append((self._board.square(source), self._board.square(target)))
            how = route_node(self._seen, link_parent(how)).link
        return pushes[::-1]

    def last_walk(self, player: int) -> list[int]:
        """The squares from here to the target, among the boxes of the latest arrival."""
        walker = cython.declare(Walker, Walker(self._board))
        walker.measure(self._node.boxes, self._target, player)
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
            copy_state(node, stored_state(self._seen, self._number), words + 1)
            self._board.reach(self._reach, node.boxes, node.player)
            moved = link_target(route_node(self._seen, self._number).link)
            if self._pruner.bad_position(node.boxes, self._reach, node.player, moved, True):
                continue
            there = has(self._reach, self._target)
            if self._of_box:
                there = flag(routed_box(node, words)[0] == wide(self._target))
            if there and not (self._restore and self._displaced(node)):
                return True
            if not self._expand():
                return False
        self.exhausted = True
        return False

    def _expand(self) -> bool:
        words, node, child = self._board.words, self._node, self._child
        pushes = route_node(self._seen, self._number).pushes + 1
        for i in range(
            self._board.single_moves(self._pushes, node.boxes, node.boxes, self._reach, False)
        ):
            source, target, side = (
                self._pushes[i].source,
                self._pushes[i].target,
                self._pushes[i].side,
            )
            copy_state(child, node, words + 1)
            move_box(child.boxes, source, target)
            if self._pruner.bad_square(target, side) or self._pruner.bad_move(
                child.boxes, target, side, True
            ):
                continue
            if self._of_box and routed_box(node, words)[0] == wide(source):
                routed_box(child, words)[0] = target
            if not self._offer(source, link(self._number, source, target, side), pushes):
                return False
        return True

    def _offer(self, player: int, how: Word, pushes: Word) -> bool:
        """Queue `_child` if it can arrive and is new or reached sooner. False without room."""
        words, child = self._board.words, self._child
        child.player = self._board.reach(self._child_reach, child.boxes, player)
        code = state_code(child, words + 1)
        number = find_state(self._seen, child, code)
        displaced = self._displaced(child)
        if number >= 0 and (displaced or route_node(self._seen, number).pushes <= pushes):
            return True
        distance = self._distance(player)
        if distance == UNREACHABLE:
            return True
        if number < 0:
            number = add_state(self._seen, child, code)
        if number < 0:
            return False
        route_node(self._seen, number).link = how
        route_node(self._seen, number).pushes = pushes
        rank = pushes + distance
        if displaced:
            rank += (wide(1) << 40) + 2 * distance + 4 * displaced
        # An open floor has countless equal ways. Nearest first follows one of them to its end.
        return self._queue.push(0, (rank << 20) + distance, number)

    def _displaced(self, state: States) -> int:
        """How many of the other boxes' first squares they have left empty."""
        words = self._board.words
        taken = flag(self._of_box) & has(self._others, routed_box(state, words)[0])
        home = count_common(state.boxes, self._others, words) - taken
        return self._board.box_count - flag(self._of_box) - home

    def _distance(self, player: int) -> int:
        """What `_child` has left on an empty floor: pushes for a box, steps for the player."""
        if self._of_box:
            box = cython.cast(cython.int, routed_box(self._child, self._board.words)[0])
            side = self._distances.side_graph.side_towards(box, player)
            return self._distances.nearest[self._distances.side_graph.box_side[box][side]]
        least = cython.declare(cython.int, UNREACHABLE)
        for i in range(members(self._squares, self._child_reach, self._board.words)):
            least = lesser(least, self._walker.steps[self._squares[i]])
        return least
