"""The ground that A* and IDA* share: single pushes or pulls, pruned, with their lower bounds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import MATCHING, UNREACHABLE
from cython.cimports.sokoban.engine.walk_distances import WalkDistances
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.native.bits import (
    Bits,
    Ints,
    clear,
    copy,
    drop,
    flag,
    greater,
    has,
    put,
    same,
)
from cython.cimports.sokoban.search.base import Search

_SHORT_SEARCH = cython.declare(cython.int, 5000)
_SAMPLING = cython.declare(cython.int, 8)


class StepwiseSearch(Search):
    """`node` and `child` are positions: the boxes, then one word for the player.

    Counting pushes, that is the lowest square of his region. Counting moves, it is his own square.

    A push, or a pull, is 4 * the box's square + the player's side. Between slices a `lazy` may
    be set, and a `ceiling`: the length of a known solution, which nothing needs to reach.
    """

    def __init__(self, pruner: Pruner, by_moves: bool, nontrivial: bool) -> None:
        super().__init__(pruner)
        self.words = self.board.words
        self.backward = self.pruner.distances.backward
        self.nontrivial = nontrivial
        self.assignment = Assignment(pruner.distances)
        self.ceiling = UNREACHABLE
        self.node = self.arena.words(self.words + 1)
        self.child = self.arena.words(self.words + 1)
        self.reach = self.arena.words(self.words)
        self.child_reach = self.arena.words(self.words)
        self._movable = self.arena.words(self.words)
        self.pushes = self.arena.ints(4 * self.board.box_count)
        self._order = self.arena.ints(self.board.box_count)
        self._ordered = 0
        self._onward = self.arena.octets(4 * self.board.size)
        self.walks = WalkDistances(self.board) if by_moves else None
        self._stands = self.arena.words(self.words)
        if not (by_moves or self.backward or nontrivial):
            self._find_tunnels()

    def _find_tunnels(self) -> None:
        """A push between two walled squares changes no route, so it can wait for the next one."""
        for push in range(4 * self.board.size):
            target = self.board.step[push ^ 2]
            if self._is_walled(push >> 2, push & 3) and self._is_walled(target, push & 3):
                self._onward[push] = not has(self.board.goals, target)

    def _is_walled(self, square: int, side: int) -> bool:
        floor, step = self.board.floor, self.board.step + 4 * square
        return has(floor, square) and not (has(floor, step[side ^ 1]) or has(floor, step[side ^ 3]))

    def prefer(self, order: Sequence[int]) -> None:
        """Break ties in favour of filling the targets in this order."""
        for i, square in enumerate(order):
            self._order[i] = square
        self._ordered = len(order)

    def unplanned(self, boxes: Bits) -> int:
        done = 0
        while done < self._ordered and has(boxes, self._order[done]):
            done += 1
        return self._ordered - done

    def position(self) -> tuple[list[int], int]:
        """The boxes and the player of the node expanded last."""
        return self.board.listed(self.node), self.node[self.words]

    def spelled_out(self, moves: Iterable[int]) -> list[int]:
        """A path from the root as single pushes from the start."""
        step = self.board.step
        if self.backward:
            return [4 * step[pull] + (pull & 3) for pull in moves][::-1]
        pushes = []
        for push in moves:
            pushes.append(push)
            while self._onward[pushes[-1]]:
                pushes.append(4 * step[pushes[-1] ^ 2] + (push & 3))
        return pushes

    def is_solved(self) -> bool:
        if not same(self.node, self.pruner.distances.targets, self.words):
            return False
        self.board.reach(self.child_reach, self.node, self.node[self.words])
        return not self.backward or has(self.child_reach, self.board.player)

    def estimate_start(self, player: int) -> int:
        """Load a root into `node`. Returns its bound, or -1 if it is lost."""
        copy(self.node, self.board.goals if self.backward else self.board.boxes, self.words)
        self.node[self.words] = player
        if self.pruner.bad_start(self.node, player):
            return -1
        estimate = self.assignment.update(self.node, player)
        if estimate < UNREACHABLE:
            return estimate
        return (
            -1
            if self.pruner.statistics.on[MATCHING] and self.pruner.statistics.note(MATCHING, True)
            else 0
        )

    def sharpened(self, estimate: int) -> int:
        """The best bound of `node`, or UNREACHABLE."""
        if self.lazy is None:
            return estimate
        return self.lazy.sharpen(self.node, self.node[self.words], estimate)

    def list_pushes(self, moved: int) -> int:
        """Fill `pushes` with those of `node` that are worth trying, and return how many."""
        player = self.node[self.words]
        self.nodes += 1
        self.board.reach(self.reach, self.node, player)
        if self.walks is not None:
            # PI-corrals reorder pushes, which changes the walks between them.
            copy(self._movable, self.node, self.words)
        elif not self.pruner.restrict(self._movable, self.node, self.reach):
            return 0
        # A single push changes little, so in a long search a sample finds the same deadlocks.
        if self.nodes <= _SHORT_SEARCH or self.nodes % _SAMPLING == 0:
            if self.pruner.bad_position(self.node, self.reach, player, moved):
                return 0
        elif self.pruner.known_dead(self.node, player):
            return 0
        self.assignment.update(self.node, player)
        count = self.board.single_moves(
            self.pushes, self._movable, self.node, self.reach, self.backward
        )
        self.generated += count
        kept = 0
        for i in range(count):
            push = self.pushes[i]
            self.pushes[kept] = push
            kept += flag(self.follow(push) and not self.pruner.bad_square(self.target, push & 3))
        return kept

    def measure_walks(self, pushes: Ints, count: int) -> None:
        """Prepare `walk` for these pushes from `node`."""
        if self.walks is not None:
            clear(self._stands, self.words)
            for i in range(count):
                put(self._stands, self.board.step[pushes[i]])
            self.walks.measure(self._stands, self.node, self.node[self.words], UNREACHABLE)

    def walk(self, push: int) -> int:
        """What getting to a push costs, which is nothing unless moves count."""
        return 0 if self.walks is None else self.walks.steps[self.board.step[push]]

    def walk_home(self) -> int:
        """What it costs to end a backward search on the player's own starting square."""
        if self.walks is None or not self.backward:
            return 0
        clear(self._stands, self.words)
        put(self._stands, self.board.player)
        self.walks.measure(self._stands, self.node, self.node[self.words], UNREACHABLE)
        return self.walks.steps[self.board.player]

    def follow(self, push: int) -> bool:
        """Set the `target` and `length` of a push from `node`. False if its tunnel is blocked."""
        self.length = 1
        self.target = self.board.step[push if self.backward else push ^ 2]
        while self._onward[push]:
            push = 4 * self.target + (push & 3)
            self.target = self.board.step[push ^ 2]
            self.length += 1
            if has(self.node, self.target) or not has(self.board.floor, self.target):
                return False
        return True

    def make_child(self, push: int) -> bool:
        """Put the boxes after a listed push into `child`. False if they are lost."""
        self.follow(push)
        copy(self.child, self.node, self.words)
        drop(self.child, push >> 2)
        put(self.child, self.target)
        return not self.pruner.bad_move(self.child, self.target, push & 3)

    def estimate_child(self, push: int, estimate: int) -> int:
        """The bound after the push followed last, given that of `node`, or -1 if it is lost."""
        after = self.assignment.after(push >> 2, self.target, push & 3, True)
        if self.pruner.statistics.on[MATCHING] and self.pruner.statistics.note(
            MATCHING, after == UNREACHABLE
        ):
            return -1
        return greater(estimate - self.length, 0 if after == UNREACHABLE else after)
