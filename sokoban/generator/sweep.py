"""Pulls boxes away from the solved position, a layer at a time, and picks a place to start.

Every position reached can be solved by undoing its pulls. In a full sweep its layer is the fewest
pushes that solve it. A beam follows only the farthest positions of each layer, so it scores them
by a lower bound instead.
"""

from __future__ import annotations

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.states import (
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
    link,
    link_parent,
    link_source,
    link_target,
)
from cython.cimports.sokoban.generator.sweep import SweepNode, sweep_node
from cython.cimports.sokoban.native.bits import (
    Ints,
    clear,
    copy,
    count_common,
    field,
    greater,
    has,
    lesser,
    members,
    put,
)
from cython.cimports.sokoban.native.memory import Arena

# A change of box counts as so many pushes. More favours tangled levels over long ones.
_CHANGE_WEIGHT = cython.declare(cython.int, 3)
# The classes of a counting sort, by which a beam picks its positions.
_GAPS = cython.declare(cython.int, 256)
# Layers without a better position after which a beam gives up.
_PATIENCE = cython.declare(cython.int, 12)


class Sweep:
    """A breadth-first search by pulls. A record is a state and a `SweepNode`."""

    def __init__(self, board: Board) -> None:
        self._board = board
        words = board.words
        self._words = words
        arena = Arena(board.budget)
        self._arena = arena
        self._table = state_table(arena, words, cython.sizeof(SweepNode) + 8 * (words - 1))
        self._distance = arena.ints(board.size)
        self._pulls = self._board.push_list(arena)
        self._gaps = arena.ints(_GAPS)
        self._parent = new_state(arena, words)
        self._openers = arena.words(words)
        self._child = new_state(arena, words)
        self._reach = arena.words(words)
        self._after = arena.words(words)
        self.live = 0
        """The number of squares from which a box can reach a goal."""
        self.merit = self.score = self.changes = 0
        self._spread_distances(arena.ints(board.size))

    @property
    def positions(self) -> int:
        return self._table.count

    def run(self, least: int, most: int, beam: int) -> None:
        """Choose a start that scores from `least` to `most`, or else as near as there is.

        `beam` is how many positions of each layer to follow, or 0 for all of them.
        """
        self._least, self._most, self._beam = least, most, beam
        board = self._board
        copy(self._child.boxes, board.goals, self._words)
        for player in board.regions(board.goal_squares):
            self._child.player = player
            number = add_state(self._table, self._child, state_code(self._child, self._words))
            if number < 0:
                raise MemoryError
            root = sweep_node(self._table, number)
            root.link, root.runs, root.distance = link(NO_PARENT, 0, 0, 0), 0, 0
            clear(root.openers, self._words)
        start = pushes = improved = 0
        while start < self._table.count and (
            pushes - improved < _PATIENCE if beam else pushes < most
        ):
            end = self._table.count
            self._deepen(start, end)
            start = end
            pushes += 1
            if self._judge(start, self._table.count, pushes):
                improved = pushes

    def chosen(self) -> tuple[list[int], int, list[tuple[int, int]]]:
        """The start's boxes and player, and the source and target of each push."""
        state = stored_state(self._table, self._chosen)
        pushes = []
        step = sweep_node(self._table, self._chosen).link
        while link_parent(step) != NO_PARENT:
            pushes.append((link_target(step), link_source(step)))
            step = sweep_node(self._table, link_parent(step)).link
        return self._board.listed(state.boxes), state.player, pushes

    def _spread_distances(self, queue: Ints) -> None:
        """Pushes from each square to its nearest goal, with no other box in the way."""
        board = self._board
        seen = self._reach
        copy(seen, board.goals, self._words)
        end = members(queue, seen, self._words)
        while self.live < end:
            square = queue[self.live]
            self.live += 1
            for side in range(4):
                target = board.step[square][side]
                beyond = board.step[target][side]
                if has(board.floor, target) and has(board.floor, beyond) and not has(seen, target):
                    put(seen, target)
                    self._distance[target] = self._distance[square] + 1
                    queue[end] = target
                    end += 1

    def _score(self, number: int, pushes: int) -> int:
        node = sweep_node(self._table, number)
        if not self._beam:
            return pushes + _CHANGE_WEIGHT * (node.runs - 1)
        placed = count_common(
            stored_state(self._table, number).boxes, self._board.goals, self._words
        )
        runs = self._board.box_count - placed
        return node.distance + _CHANGE_WEIGHT * (runs - 1)

    def _judge(self, start: int, end: int, pushes: int) -> bool:
        """Whether a layer holds a better start than any before it."""
        board = self._board
        before = self.merit
        for number in range(start, end):
            score = self._score(number, pushes)
            if score > self._most:
                continue
            placed = count_common(stored_state(self._table, number).boxes, board.goals, self._words)
            changes = sweep_node(self._table, number).runs - 1
            merit = score
            if score >= self._least and not self._beam:
                # Taking turns and detours make a puzzle; more pushes alone make a chore.
                detours = pushes - sweep_node(self._table, number).distance
                merit = self._least + greater(0, 4 * changes + detours - 6 * placed)
            if merit > self.merit and (self._beam or 3 * placed <= board.box_count):
                self.merit, self.score, self.changes = merit, score, changes
                self._chosen = number
        return self.merit > before

    def _gap(self, number: int, best: int) -> int:
        """How far a position is behind the best. Its hash breaks ties, to keep a beam varied."""
        noise = field(state_code(stored_state(self._table, number), self._words), 0, 5)
        return lesser(16 * (best - self._score(number, 0)) + noise, _GAPS - 1)

    def _deepen(self, start: int, end: int) -> int:
        self._newest = end
        if not self._beam or end - start <= self._beam:
            for number in range(start, end):
                self._expand(number)
            return 0
        best = 0
        for number in range(start, end):
            best = greater(best, self._score(number, 0))
        for gap in range(_GAPS):
            self._gaps[gap] = 0
        for number in range(start, end):
            self._gaps[self._gap(number, best)] += 1
        widest = 0
        room = self._beam
        while self._gaps[widest] < room:
            room -= self._gaps[widest]
            widest += 1
        for number in range(start, end):
            gap = self._gap(number, best)
            if gap == widest:
                room -= 1
            if gap < widest or (gap == widest and room >= 0):
                self._expand(number)
        return 0

    def _expand(self, number: int) -> int:
        board, words = self._board, self._words
        boxes, child = self._parent.boxes, self._child
        # Copies, because adding records moves them.
        copy_state(self._parent, stored_state(self._table, number), words)
        parent = sweep_node(self._table, number)[0]
        copy(self._openers, sweep_node(self._table, number).openers, words)
        board.reach(self._reach, boxes, self._parent.player)
        for i in range(board.single_moves(self._pulls, boxes, boxes, self._reach, True)):
            source, target, side = self._pulls[i].source, self._pulls[i].target, self._pulls[i].side
            copy(child.boxes, boxes, words)
            move_box(child.boxes, source, target)
            child.player = board.reach(self._after, child.boxes, board.step[target][side])
            code = state_code(child, words)
            runs = parent.runs + 1 - has(self._openers, source)
            found = find_state(self._table, child, code)
            if found < 0:
                found = add_state(self._table, child, code)
                if found < 0:
                    raise MemoryError
                sweep_node(self._table, found).runs = runs + 1
            node = sweep_node(self._table, found)
            if found < self._newest or runs > node.runs:
                continue
            if runs < node.runs:
                node.link, node.runs = link(number, source, target, side), runs
                node.distance = parent.distance + self._distance[target] - self._distance[source]
                clear(node.openers, words)
            put(node.openers, target)
        return 0
