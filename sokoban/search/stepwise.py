"""The ground that A* and IDA* share: single pushes or pulls, pruned, with their lower bounds."""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.states import move_box, new_state
from cython.cimports.sokoban.engine.types import UNREACHABLE, Pushes
from cython.cimports.sokoban.engine.walk_distances import WalkDistances
from cython.cimports.sokoban.heuristics.heuristic import Heuristic
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    copy,
    flag,
    greater,
    has,
    put,
    same,
    wide,
)
from cython.cimports.sokoban.search.base import Search, count_node

from sokoban.search.base import Path

# After so many nodes, only one in `_SAMPLING` goes to the slow detectors. A single push changes
# little, so the sample finds the same deadlocks a few nodes later.
_SHORT_SEARCH = cython.declare(cython.int, 5000)
_SAMPLING = cython.declare(cython.int, 8)


class StepwiseSearch(Search):
    """Expands the state in `node`, making each child in `child`.

    Between slices a `lazy` heuristic may be set, and a `ceiling`: the length of a known solution,
    which nothing needs to reach. The player must end able to walk to `way_out`, unless that is -1.
    """

    def __init__(
        self,
        pruner: Pruner,
        heuristic: Heuristic,
        by_moves: bool,
        nontrivial: bool,
        push_cost: int = 1,
    ) -> None:
        """A step of a walk costs 1 if moves count. A large `push_cost` makes it break ties."""
        super().__init__(pruner)
        self.words = self.board.words
        self.backward = self.pruner.distances.backward
        self.nontrivial = nontrivial
        self.heuristic = heuristic
        self.ceiling = UNREACHABLE
        self.push_cost = push_cost
        self.way_out = self.board.player if self.backward else -1
        self.node = new_state(self.arena, self.words)
        self.child = new_state(self.arena, self.words)
        self.reach = self.arena.words(self.words)
        self.child_reach = self.arena.words(self.words)
        self._movable = self.arena.words(self.words)
        self.pushes = self.board.push_list(self.arena)
        self._order = self.arena.ints(self.board.box_count)
        self._ordered = 0
        self._tunnel = self.arena.octets(self.board.size)
        self.walks = WalkDistances(self.board) if by_moves else None
        self._stands = self.arena.words(self.words)

    def join_tunnel_pushes(self) -> None:
        """A push between two walled squares changes no route, so it can wait for the next one."""
        if self.walks is not None or self.backward or self.nontrivial:
            return
        for square in range(self.board.size):
            for side in range(4):
                target = self.board.step[square][side ^ 2]
                if self._is_walled(square, side) and self._is_walled(target, side):
                    self._tunnel[square] |= (1 - has(self.board.goals, target)) << side

    def _is_walled(self, square: int, side: int) -> bool:
        floor, step = self.board.floor, self.board.step
        across = has(floor, step[square][side ^ 1]) | has(floor, step[square][side ^ 3])
        return has(floor, square) and not across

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
        return self.board.listed(self.node.boxes), self.node.player

    def single_pushes(self, moves: Sequence[tuple[int, int, int]]) -> Path:
        """The solution for the (source, target, side) of each move from the root."""
        if self.backward:
            return [(target, source) for source, target, _ in reversed(moves)]
        pushes = []
        for source, target, side in moves:
            while source != target:
                pushes.append((source, self.board.neighbour(source, side ^ 2)))
                source = pushes[-1][1]
        return pushes

    def is_solved(self) -> bool:
        if not same(self.node.boxes, self.pruner.distances.targets, self.words):
            return False
        self.board.reach(self.child_reach, self.node.boxes, self.node.player)
        return self.way_out < 0 or has(self.child_reach, self.way_out)

    def estimate_start(self, player: int) -> int:
        """Load a root into `node`. Returns its estimate, or UNREACHABLE if it is lost."""
        copy(self.node.boxes, self.board.goals if self.backward else self.board.boxes, self.words)
        self.node.player = player
        if self.pruner.bad_start(self.node.boxes, player):
            return UNREACHABLE
        return self._priced(self.heuristic.evaluate(self.node))

    def _priced(self, pushes: int) -> int:
        return (
            pushes * self.push_cost if wide(pushes) * self.push_cost < UNREACHABLE else UNREACHABLE
        )

    def improved(self, estimate: int) -> int:
        """The estimate of `node` once the lazy heuristic has been asked."""
        if self.lazy is None:
            return estimate
        return self._priced(self.lazy.improve(self.node, estimate // self.push_cost))

    def list_pushes(self, moved: int) -> int:
        """Fill `pushes` with those of `node` that are worth trying, and return how many."""
        boxes, player = self.node.boxes, self.node.player
        if self.pruner.plugin_rejects(boxes, player) or not count_node(self):
            return 0
        self.board.reach(self.reach, boxes, player)
        if self.walks is not None:
            # PI-corrals reorder pushes, which changes the walks between them.
            copy(self._movable, boxes, self.words)
        elif not self.pruner.restrict(self._movable, boxes, self.reach, True):
            return 0
        if self.nodes <= _SHORT_SEARCH or self.nodes % _SAMPLING == 0:
            if self.pruner.bad_position(boxes, self.reach, player, moved, True):
                return 0
        elif self.pruner.known_dead(boxes, player, True):
            return 0
        self.heuristic.enter(self.node)
        count = self.board.single_moves(
            self.pushes, self._movable, boxes, self.reach, self.backward
        )
        self.generated += count
        kept = 0
        for i in range(count):
            push = self.pushes + i
            if self._tunnel[push.source] >> push.side & 1 and not self._follow_tunnel(push):
                continue
            self.pushes[kept] = push[0]
            kept += flag(not self.pruner.bad_square(push.target, push.side))
        return kept

    def _follow_tunnel(self, push: Pushes) -> bool:
        """Lengthen a push to the end of its tunnel. False if that is blocked."""
        square = push.source
        while self._tunnel[square] >> push.side & 1:
            square = push.target
            push.target = self.board.step[square][push.side ^ 2]
            push.length += 1
            if has(self.node.boxes, push.target) or not has(self.board.floor, push.target):
                return False
        return True

    def measure_walks(self, pushes: Pushes, count: int) -> None:
        """Prepare `cost_of` for these pushes from `node`."""
        if self.walks is not None:
            clear(self._stands, self.words)
            for i in range(count):
                put(self._stands, self.board.step[pushes[i].source][pushes[i].side])
            self.walks.measure(self._stands, self.node.boxes, self.node.player, UNREACHABLE)

    def cost_of(self, push: Pushes) -> int:
        """Its length and, if moves count, the walk to it."""
        if self.walks is None:
            return push.length
        return self.push_cost + self.walks.steps[self.board.step[push.source][push.side]]

    def make_child(self, push: Pushes) -> bool:
        """Put the state after a listed push into `child`. False if it is lost."""
        copy(self.child.boxes, self.node.boxes, self.words)
        move_box(self.child.boxes, push.source, push.target)
        self.child.player = self.board.step[push.target][push.side]
        return not self.pruner.bad_move(self.child.boxes, push.target, push.side, True)

    def estimate_child(self, push: Pushes, estimate: int) -> int:
        """The estimate after a push, given that of `node`, or UNREACHABLE if it is lost."""
        after = self._priced(self.heuristic.after(push))
        if not self.heuristic.admissible:
            return after
        # Pathmax: a true bound falls by no more than what has been done.
        done = self.cost_of(push) if self.heuristic.counts_walks else push.length * self.push_cost
        return greater(estimate - done, after)
