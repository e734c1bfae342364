"""The least excess of a relaxed game, in which a box vanishes on reaching an exit.

Fewer boxes never cost more. So a depth-first search within a budget needs only the moves of the
boxes that its proof turns out to depend on, and each proof is a pattern that holds wherever those
boxes stand so. Conflicts in different parts of a level then add up, where A* would multiply them.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    HOPELESS,
    OUT_OF_MEMORY,
    RUNNING,
    SOLVED,
    UNREACHABLE,
)
from cython.cimports.sokoban.heuristics.pattern_database import PatternDatabase, pattern_at
from cython.cimports.sokoban.heuristics.zero_cost_reach import ZeroCostReach
from cython.cimports.sokoban.native.bits import (
    Bits,
    clear,
    common,
    copy,
    drop,
    field,
    first,
    flag,
    has,
    lesser,
    members,
    minus,
    mix,
    put,
    size_of,
    union,
    wide,
    within,
)
from cython.cimports.sokoban.search.base import Search, count_node
from cython.cimports.sokoban.search.conflicts import steps_apart
from cython.cimports.sokoban.search.proof_stack import (
    BOXES,
    CONTEXT,
    CORE,
    OPEN,
    REACH,
    TRIED,
    ProofStack,
    top_set,
)

# The packings of patterns that are tried beside the greedy one. More would find next to nothing.
_PACKINGS = cython.declare(cython.int, 4)
# A pattern is shrunk if this many nodes of its proof, and a third of them, came after the last
# shrinking. More would leave patterns large, and less would spend most of the work on shrinking.
_NODES_TO_SHRINK = cython.declare(cython.int, 8)
# The try without one box gets these nodes, and that box's share of the proof's.
_NODES_FOR_A_TRY = cython.declare(cython.int, 8)


class Stage(NamedTuple):
    """A step of a script: boxes are brought to all of `squares`, and one of them is then pushed."""

    squares: frozenset[int]
    source: int = -1
    """-1 for no push."""
    side: int = 0


class ConflictSearch(Search):
    """Iterative deepening on excess, which ends as SOLVED. `excess` is what has been proved so far.

    There are no cycles: a move either costs some of the budget or brings its box nearer.
    """

    def __init__(
        self,
        pruner: Pruner,
        free_reach: ZeroCostReach,
        players: Sequence[int],
        exits: Iterable[int],
        database: PatternDatabase,
    ) -> None:
        """The patterns that it learns go into `database`. The exits must include all targets."""
        super().__init__(pruner)
        self._database = database
        self._free_reach = free_reach
        self._stack = ProofStack(database)
        self._words = words = self.board.words
        self._exits = self.board.bits(self.arena, exits)
        self._origin = self.arena.words(words)
        origin = self.board.goals if self._free_reach.backward else self.board.boxes
        minus(self._origin, origin, self._exits, words)
        self._boxes = self.arena.words(words)
        self._context = self.arena.words(words)
        self._reach = self.arena.words(words)
        self._fence = self.arena.words(words)
        self._kept = self.arena.words(words)
        self._untried = self.arena.words(words)
        self._squares = self.arena.ints(self.board.box_count)
        self._kept_proof = self.arena.ints(self.board.box_count)
        self._roots = len(players)
        self._players = self.arena.ints(self._roots)
        self._proved = self.arena.ints(self._roots)
        for root, player in enumerate(players):
            self._players[root] = player
        self.excess = self._own_nodes = self._shrunk_nodes = 0
        # The depth of the position whose pattern is being shrunk, or 0.
        self._shrink_depth = 0

    def step(self) -> None:
        if self._stack.depth and self._stack.depth == self._shrink_depth:
            self._shrink()
        elif self._stack.depth:
            move = self._choose_move()
            if move < 0:
                self._conclude()
            else:
                self._try_move(move >> 2, move & 3)
        else:
            self.excess = UNREACHABLE
            for root in range(self._roots):
                if self._proved[root] < self.excess:
                    self._root, self.excess = root, self._proved[root]
            if self.excess >= HOPELESS:
                self.outcome = EXHAUSTED
                return
            copy(self._boxes, self._origin, self._words)
            clear(self._context, self._words)
            self._ask(self._players[self._root], self.excess, -1)

    def script(self) -> list[Stage]:
        """A backward solution played forward. It can be had once only."""
        stages = []
        while self._stack.depth:
            frame, squares = self._stack.top, frozenset(self.board.listed(self._set(BOXES)))
            target = self.board.step[frame.source][frame.side]
            stages.append(Stage(squares ^ {frame.source, target}, target, frame.side))
            self._stack.pop()
        return [*stages, Stage(frozenset(self.board.goal_squares))]

    def excess_over(self, boxes: Bits, player: int, budget: int, nodes: int) -> int:
        """An excess over the budget, if so many nodes prove one for this position, or else 0.

        A box on an exit stays there for good, so what this learns is no bound on the real game.
        """
        until = self.nodes + nodes
        self.outcome, self._node_limit, self._root = RUNNING, -1, 0
        self._proved[0] = 0
        copy(self._boxes, boxes, self._words)
        clear(self._context, self._words)
        self._ask(player, budget, -1)
        while self._stack.depth and self.outcome == RUNNING and self.nodes < until:
            if self.board.budget.stopped():
                break
            self.step()
        self._shrink_depth = 0
        while self._stack.depth:
            self._stack.pop()
        return self._proved[0]

    def _set(self, which: int) -> Bits:
        return top_set(self._stack, which)

    def _is_known(self, player: int, budget: int) -> bool:
        """Whether the patterns already put `_boxes` over the budget. They become the proof."""
        total = self._database.pack(self._boxes, player, budget, _PACKINGS) if budget >= 0 else 0
        self._stack.proof_size = self._database.packed if budget >= 0 else 0
        for i in range(self._stack.proof_size):
            self._stack.proof[i] = self._database.packing[i]
        return total > budget

    def _ask(self, player: int, budget: int, last: int) -> None:
        """Start on whether the position in `_boxes` costs more than the budget."""
        words, boxes = self._words, self._boxes
        if self._is_known(player, budget):
            self.duplicates += 1
            self._pass_down()
            return
        self.board.reach(self._reach, boxes, player)
        while self._free_reach.remove_some(boxes, self._reach, self._exits):
            if self.board.budget.stopped():
                return
        if within(boxes, self._exits, words) or (
            self._shrink_depth and self.nodes >= self._give_up_at
        ):
            self._won()
            return
        if not count_node(self):
            return
        if not self._stack.push():
            self.outcome = OUT_OF_MEMORY
            return
        frame = self._stack.top
        frame.player, frame.budget, frame.last = player, budget, last
        frame.nodes_before, frame.shrunk_before = self._own_nodes, self._shrunk_nodes
        self._own_nodes += flag(not self._shrink_depth)
        copy(self._set(BOXES), boxes, words)
        copy(self._set(REACH), self._reach, words)
        common(self._set(CONTEXT), self._context, boxes, words)
        self._seed()
        self.board.work += 60

    def _seed(self) -> None:
        """Start the core. Any boxes would do, and these are likely to be needed anyway."""
        words = self._words
        boxes, core, last = self._set(BOXES), self._set(CORE), self._stack.top.last
        best = 0
        for i in range(self._stack.proof_size):
            group = pattern_at(self._database, self._stack.proof[i]).boxes
            merit = size_of(group, words) + (flag(last >= 0 and has(group, last)) << 16)
            if merit > best and within(group, boxes, words):
                best = merit
                copy(core, group, words)
        if best:
            return
        if last < 0 or not has(boxes, last):
            minus(self._fence, self._set(CONTEXT), self._exits, words)
            if first(self._fence, words) < 0:
                minus(self._fence, boxes, self._exits, words)
            last = self._nearest(self._fence)
        put(core, last)

    def _nearest(self, boxes: Bits) -> int:
        """The box nearest to the player, or -1."""
        best, least = -1, 1 << 30
        for i in range(members(self._squares, boxes, self._words)):
            apart = steps_apart(self._squares[i], self._stack.top.player, self.board.stride)
            if apart < least:
                best, least = self._squares[i], apart
        return best

    def _choose_move(self) -> int:
        """A move of the core alone that is not yet refuted, as 4 times square plus side, or -1.

        Those that the other boxes allow come first, since their proofs may block the rest.
        """
        words, step = self._words, self.board.step
        boxes, reach = self._set(BOXES), self._set(REACH)
        core, opened = self._set(CORE), self._set(OPEN)
        count = members(self._squares, core, words)
        if count != self._stack.top.core_size:
            self._stack.top.core_size = count
            minus(self._fence, self.board.floor, core, words)
            copy(opened, reach, words)
            self.board.flood(opened, self._fence)
        best, least = -1, 1 << 30
        for i in range(count):
            square = self._squares[i]
            for side in range(0 if has(self._exits, square) else 4):
                stand, cost = step[square][side], self._free_reach.reduced_cost[square][side]
                if cost >= HOPELESS or not has(opened, stand):
                    continue
                ahead = step[stand][side] if self._free_reach.backward else step[square][side ^ 2]
                is_tried = has(self._set(TRIED + side), square)
                if is_tried or has(core, ahead) or not has(self.board.floor, ahead):
                    continue
                rank = flag(has(boxes, ahead) or not has(reach, stand)) << 11 | flag(cost > 0) << 10
                rank += steps_apart(square, self._stack.top.player, self.board.stride)
                if self.seed:
                    rank += field(mix(wide(self.seed) << 20 | 4 * square + side), 0, 3)
                if rank < least:
                    best, least = 4 * square + side, rank
        self.board.work += 10 + 5 * count
        return best

    def _try_move(self, source: int, side: int) -> None:
        words, step = self._words, self.board.step
        frame, boxes, backward = self._stack.top, self._set(BOXES), self._free_reach.backward
        stand = step[source][side]
        ahead = step[stand][side] if backward else step[source][side ^ 2]
        target, player = stand if backward else ahead, ahead if backward else source
        put(self._set(TRIED + side), source)
        frame.source, frame.side = source, side
        frame.cost = self._free_reach.reduced_cost[source][side]
        frame.target = -1 if has(self._exits, target) else target
        budget = frame.budget - frame.cost
        is_legal = flag(budget >= 0 and has(self._set(REACH), stand) and not has(boxes, ahead))
        self._stack.needed(self._context)
        union(self._context, self._context, self._set(CONTEXT), words)
        # A move that is blocked needs no blockers if the boxes already in the proof refute it.
        copy(self._boxes, boxes if is_legal else self._context, words)
        drop(self._boxes, source)
        drop(self._boxes, player)
        if frame.target >= 0:
            put(self._boxes, target)
            put(self._context, target)
        self.generated += 1
        if is_legal:
            self._ask(player, budget, frame.target)
        elif not self._is_known(player, budget):
            self._add_blockers(stand, ahead)
        elif not self._stack.refute():
            self.outcome = OUT_OF_MEMORY

    def _add_blockers(self, stand: int, ahead: int) -> None:
        """Add to the core what stops a move: a box ahead, or those that shut the player out."""
        words, fence = self._words, self._fence
        boxes, reach, core = self._set(BOXES), self._set(REACH), self._set(CORE)
        self.board.grow(fence, reach)
        common(fence, fence, boxes, words)
        if has(boxes, ahead):
            put(core, ahead)
        elif has(fence, stand) or (self._free_reach.backward and has(boxes, stand)):
            put(core, stand)
        else:
            minus(self._boxes, self.board.floor, fence, words)
            minus(self._boxes, self._boxes, core, words)
            self.board.area(self._reach, self._boxes, stand)
            self.board.grow(self._boxes, self._reach)
            common(fence, fence, self._boxes, words)
            union(core, core, fence, words)
        self._stack.merge()

    def _pass_down(self) -> None:
        """Hand the proof to the position that asked for it."""
        while self._stack.depth > self._shrink_depth and self._stack.is_settled_without_move():
            self._stack.pop()
        if self._stack.depth > self._shrink_depth:
            if not self._stack.refute():
                self.outcome = OUT_OF_MEMORY
        elif self._stack.depth:
            self._keep_proof()
        else:
            total = 0
            for i in range(self._stack.proof_size):
                total = lesser(
                    total + pattern_at(self._database, self._stack.proof[i]).excess, HOPELESS
                )
            self._proved[self._root] = total

    def _won(self) -> None:
        """The budget was enough, or is taken to be. While shrinking, that only keeps a box."""
        if not self._shrink_depth:
            self.outcome = SOLVED
        while self._shrink_depth and self._stack.depth > self._shrink_depth:
            self._stack.pop()

    def _conclude(self) -> None:
        """Every move of the core is refuted, so it becomes a pattern."""
        frame = self._stack.top
        excess, core = self._stack.core_excess(), self._set(CORE)
        self._stack.proof_size = 0
        aside = 0 if excess > frame.budget else self._stack.add_aside()
        if aside <= frame.budget:
            number = self._database.add(core, self._set(OPEN), excess)
            if number < 0:
                self.outcome = OUT_OF_MEMORY
                return
            own = self._own_nodes - frame.nodes_before
            new = own - (self._shrunk_nodes - frame.shrunk_before)
            if new >= _NODES_TO_SHRINK and 3 * new >= own and frame.core_size > 3:
                self._shrink_depth = self._stack.depth
                self._shrunk_nodes += new
                self._allowance = own // frame.core_size + _NODES_FOR_A_TRY
                self._shrink_budget = frame.budget - aside
                self._stack.proof[0], self._stack.proof_size = number, 1
                self._keep_proof()
                copy(self._untried, core, self._words)
                return
            self._stack.proof[self._stack.proof_size] = number
            self._stack.proof_size += 1
        self._stack.pop()
        self._pass_down()

    def _keep_proof(self) -> None:
        """Take the proof as the smallest so far of the core that is being shrunk."""
        clear(self._kept, self._words)
        self._kept_size = self._stack.proof_size
        for i in range(self._kept_size):
            self._kept_proof[i] = self._stack.proof[i]
            group = pattern_at(self._database, self._kept_proof[i]).boxes
            union(self._kept, self._kept, group, self._words)

    def _shrink(self) -> None:
        """Try the core without one more of its boxes. That often splits it into patterns."""
        frame = self._stack.top
        common(self._untried, self._untried, self._kept, self._words)
        box = self._nearest(self._untried)
        if box >= 0:
            drop(self._untried, box)
            copy(self._boxes, self._kept, self._words)
            drop(self._boxes, box)
            copy(self._context, self._boxes, self._words)
            self._give_up_at = self.nodes + self._allowance
            self._ask(frame.player, self._shrink_budget, frame.last)
            return
        self._stack.proof_size = self._kept_size
        for i in range(self._kept_size):
            self._stack.proof[i] = self._kept_proof[i]
        if self._shrink_budget < frame.budget:
            self._stack.add_aside()
        self._shrink_depth = 0
        self._stack.pop()
        self._pass_down()
