"""Feature-space search (Shoham and Schaeffer) over macro moves, by pushes or by pulls.

Positions are filed in cells by the best features on their path. Every other turn goes to the best
cell, the rest go round all cells, and a cell plays its move of least weight, then best score. With
one cell and no weights this is greedy best-first search.

A node queues only its advisors' moves and its best few others. One more entry stands for the rest
and, when its turn comes, has the node expanded again for four times as many. The box that has just
moved gets no moves, since the parent has a move to each place where they would lead.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.macros import Macros
from cython.cimports.sokoban.engine.states import (
    States,
    copy_state,
    find_state,
    move_box,
    new_state,
    stored_state,
)
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    NO_PARENT,
    OUT_OF_MEMORY,
    RUNNING,
    SOLVED,
    Move,
    Moves,
    link,
    link_parent,
    link_source,
    link_target,
)
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    common,
    copy,
    digest,
    drop,
    first,
    flag,
    lesser,
    members,
    minus,
    mix,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Buffer
from cython.cimports.sokoban.planning.move_evaluator import SCORE_BITS, Advisors, MoveEvaluator
from cython.cimports.sokoban.planning.packing_planner import PackingPlanner, bases_of
from cython.cimports.sokoban.search.base import count_node
from cython.cimports.sokoban.search.fess import FessNode, fess_node
from cython.cimports.sokoban.search.meeting import (
    WAYS,
    may_have,
)
from cython.cimports.sokoban.search.quick import REMAINING_MOVES, QuickSearch

_WORST = cython.declare(Word, (1 << 52) - 1)  # a score with all of its bits set
_HEAVIEST = cython.declare(Word, 4000)  # leaves the weight's 12 bits room for a staleness
_TAKEN = cython.declare(Word, (1 << 64) - 1)  # the rank of a move that is not to be picked
# Unadvised moves queued at first. More would fill the queues; fewer would repeat more expansions.
_FIRST_WIDTH = cython.declare(cython.int, 3)

# A move's `verdict`.
_UNSEEN = cython.declare(cython.int, 0)
_FRESH = cython.declare(cython.int, 1)
_LOST = cython.declare(cython.int, 2)
_KNOWN = cython.declare(cython.int, 3)


class FeatureSearch(QuickSearch):
    """A record is a state and a `FessNode`. With a planner, the state has its bases attached.

    Each cell has a queue, whose keys are a weight above a score. The link that stands for a node's
    remaining moves has the next width as its target.
    """

    def __init__(
        self,
        pruner: Pruner,
        players: Sequence[int],
        way_out: int,
        evaluator: MoveEvaluator,
        planner: PackingPlanner | None = None,
    ) -> None:
        """With a `planner` the search looks for a plan, not a solution.

        Boxes then vanish, so that most detectors do not apply and it cannot meet other searches.
        """
        sets = 1 if planner is None else 2
        super().__init__(pruner, players, way_out, sets, cython.sizeof(FessNode))
        budget, words = self.board.budget, self.board.words
        self._evaluator = evaluator
        self._novelty = self._evaluator.novelty
        self._planner = planner
        self._macros = Macros(pruner.distances)
        self._move_words = cython.sizeof(Move) // 8
        self._cells = HashTable(budget, 1, 0)
        self._move_store = Buffer(budget)
        self._rank_store = Buffer(budget)
        self._child = new_state(self.arena, self.state_words)
        self._child_reach = self.arena.words(words)
        self._free = self.arena.words(words)
        self._movable = self.arena.words(words)
        self._squares = self.arena.ints(self.board.box_count)
        if planner is not None:
            copy(bases_of(self.origin.boxes, words), self.board.boxes, words)
        self._best_cell = self._turn = 0
        self._cell_of(_WORST)

    def step(self) -> None:
        if not self.queues.waiting:
            self.outcome = EXHAUSTED
            return
        cell = self._next_cell()
        self.queues.pop(cell)
        self.board.work += 20
        key, origin = self.queues.key, self.queues.value
        if link_source(origin) == REMAINING_MOVES:
            self._resume(origin)
            return
        if self._novelty is not None and link_parent(origin) != NO_PARENT:
            staleness = self._novelty.staleness(
                key & self._evaluator.progress,
                stored_state(self.table, link_parent(origin)).boxes,
                link_source(origin),
                link_target(origin),
            )
            if wide(staleness) > key >> SCORE_BITS:
                # The same move has been made elsewhere since this one was queued.
                self.queues.push(cell, wide(staleness) << SCORE_BITS | key & _WORST, origin)
                return
        self._arrive(key, origin)

    def _resume(self, origin: Word) -> None:
        """Expand a node again, for the moves that were left out before."""
        self.number = link_parent(origin)
        copy_state(self.node, stored_state(self.table, self.number), self.state_words)
        boxes, player = self.node.boxes, self.node.player
        self._code = self.board.code(boxes)
        if self._planner is not None or not self.pruner.known_dead(boxes, player, True):
            self.board.reach(self.reach, boxes, player)
            self._expand(link_target(origin), False)

    def _next_cell(self) -> int:
        if self.nodes & 1 and not self.queues.is_empty(self._best_cell):
            return self._best_cell
        while True:
            self._turn = (self._turn + 1) % self.queues.count
            if not self.queues.is_empty(self._turn):
                return self._turn

    def _key_code(self, state: States, boxes_code: Word) -> Word:
        attached = self.state_words - self.words
        return digest(bases_of(state.boxes, self.words), attached, boxes_code ^ state.player)

    def _arrive(self, key: Word, origin: Word) -> None:
        """Make a queued move, and expand its position if that is new and may be alive."""
        node, boxes = self.node, self.node.boxes
        moved, player = link_target(origin), self.follow(origin)
        is_root = flag(link_parent(origin) == NO_PARENT)
        score = best = _WORST if is_root else key & _WORST
        if not is_root:
            best = min(best, fess_node(self.table, link_parent(origin)).key & _WORST)
        planned = flag(self._planner is not None and self._planner.remove_boxes(boxes, player))
        node.player = player = self.board.reach(self.reach, boxes, player)
        self._code = self.board.code(boxes)
        code = self._key_code(node, self._code)
        if find_state(self.table, node, code) >= 0:
            self.duplicates += 1
            return
        if not self.store(code, origin):
            return
        record = fess_node(self.table, self.number)
        record.key = best if self._novelty is not None else key & ~_WORST | best
        record.score = score
        # A level that starts solved can be won by taking a box away and back, which is no move.
        record.is_partial = is_root and self._code == self.goal_code
        if planned:
            self.best_node = self.number
            self.outcome = SOLVED
            return
        if self._planner is None and (
            (is_root and self.pruner.bad_start(boxes, player))
            or self.pruner.bad_position(boxes, self.reach, player, moved, True)
            or self.pruner.plugin_rejects(boxes, player)
        ):
            return
        if self.meeting is not None and not is_root:
            self.record(self._code)
        if self._novelty is not None and not is_root:
            before = stored_state(self.table, link_parent(origin)).boxes
            self._novelty.note(key & self._evaluator.progress, before, link_source(origin), moved)
        if self.offer_best(score):
            self._best_cell = max(self._cell_of(score), 0)
        if count_node(self):
            self._expand(_FIRST_WIDTH, True)

    def _cell_of(self, score: Word) -> int:
        """The cell's number, or -1 when there is no room for a new one."""
        key = score & self._evaluator.cell_mask
        cell = self._cells.find(cython.address(key), mix(key))
        if cell < 0:
            cell = self._cells.add(cython.address(key), mix(key))
            if cell < 0 or (cell > 0 and not self.queues.add_queue()):
                self.outcome = OUT_OF_MEMORY
                return -1
            self._turn = cell - 1
        return cell

    def _expand(self, width: int, first_time: bool) -> None:
        """Queue the advisors' moves from `node`, and `width` of the others."""
        record = fess_node(self.table, self.number)
        weight, score = record.key >> SCORE_BITS, record.score
        cell = self._cell_of(record.key & _WORST)
        if self.outcome == OUT_OF_MEMORY or not self._generate(first_time):
            return
        if first_time:
            first_spoke = False
            for k in range(self._evaluator.advisor_count):
                advisor = self._evaluator.advisors + k
                if not (advisor.fallback and first_spoke):
                    spoke = self._consult(advisor, score, cell, weight)
                    first_spoke = spoke if k == 0 else first_spoke
        ranks = self._rank_store.data
        for i in range(self._count):
            ranks[i] = self._rank(self._moves + i)
        if self._evaluator.advisor_count and self._count > 2:
            weight = min(weight + 1, _HEAVIEST)
        queued = 0
        while not self.board.budget.stopped():
            best = self._take_best(ranks)
            if best < 0:
                return
            move = self._moves + best
            if queued == width:
                rest = link(self.number, REMAINING_MOVES, lesser(4 * width, 0xFFFF), 0)
                self._push(cell, weight, move, rest)
                return
            if self._test_child(move) == _FRESH:
                self._queue(cell, weight, move)
                queued += 1

    def _generate(self, first_time: bool) -> bool:
        """Fill `_moves` with the node's moves, scored. False if there are none to consider."""
        words = self.words
        self._count = 0
        if not self.pruner.restrict(self._movable, self.node.boxes, self.reach, True):
            return False
        self.board.grow(self._child_reach, self.reach)
        common(self._movable, self._movable, self._child_reach, words)
        made = self.parents.links.data[self.number]
        parent = link_parent(made)
        if parent != NO_PARENT and not fess_node(self.table, parent).is_partial:
            drop(self._movable, link_target(made))
        self._macros.place(self.node.boxes, self.reach)
        self._macros.tried = self._macros.refused = 0
        self._evaluator.begin(self.node.boxes, self.reach, self.node.player)
        for i in range(members(self._squares, self._movable, words)):
            room = self._count + self._macros.most
            if not self._move_store.reserve(room * self._move_words):
                self.outcome = OUT_OF_MEMORY
            if self.outcome == OUT_OF_MEMORY or self.board.budget.stopped():
                return False
            self._moves = cython.cast(Moves, self._move_store.data)
            moves = self._moves + self._count
            count = self._macros.generate(moves, self._squares[i])
            if self._macros.is_capped:
                fess_node(self.table, self.number).is_partial = True
            if count:
                self._evaluator.rate(moves, count)
                self._count += count
        if not self._rank_store.reserve(self._count):
            self.outcome = OUT_OF_MEMORY
            return False
        if first_time and self._planner is None:
            self._look_ahead(self._moves, self._count)
        self.pruner.dead_squares.calls += self._macros.tried
        self.pruner.dead_squares.cuts += self._macros.refused
        self.generated += self._count
        self.board.work += 2 * self._count
        return self._count > 0

    def _look_ahead(self, moves: Moves, count: int) -> None:
        """See whether a child ends the game, or is known from the other end."""
        keys = self.board.keys
        for i in range(count):
            move = moves + i
            code = self._code ^ keys[move.source] ^ keys[move.target]
            made = link(self.number, move.source, move.target, move.side)
            if code == self.goal_code:
                self._make_child(move)
                if self.is_end(self._child.boxes, self._child_reach):
                    self.last_link, self.outcome = made, SOLVED
                    return
            if self.outcome == RUNNING and may_have(self.meeting, code, not self.backward):
                for way in range(WAYS):
                    if self.meeting.note(code, not self.backward, way):
                        self._make_child(move)
                        self.meet(code, self._child.player, made)

    def _make_child(self, move: Moves) -> None:
        boxes = self._child.boxes
        copy_state(self._child, self.node, self.state_words)
        move_box(boxes, move.source, move.target)
        if move.splits:
            self.board.reach(self._child_reach, boxes, self.board.step[move.target][move.side])
        else:
            minus(self._free, self.board.floor, boxes, self.words)
            self.board.widen(self._child_reach, self._free, self.reach, move.source)
        self._child.player = first(self._child_reach, self.words)

    def _test_child(self, move: Moves) -> int:
        """Put a move to the quick tests, once."""
        if move.verdict == _UNSEEN:
            child = self._child
            move.verdict = _LOST
            self._make_child(move)
            code = self._code ^ self.board.keys[move.source] ^ self.board.keys[move.target]
            self.board.work += 8
            if find_state(self.table, child, self._key_code(child, code)) >= 0:
                move.verdict = _KNOWN
                self.duplicates += 1
            elif self._planner is not None or not (
                self.pruner.bad_move(child.boxes, move.target, move.side, True)
                or self.pruner.known_dead(child.boxes, child.player, True)
            ):
                move.verdict = _FRESH
        return move.verdict

    def _consult(self, advisor: Advisors, score: Word, cell: int, weight: Word) -> bool:
        """Queue an advisor's nominee at no extra weight. False if it has none."""
        ranks = self._rank_store.data
        holds = advisor.holds
        for i in range(self._count):
            move = self._moves + i
            fits = flag(
                (move.advice & advisor.advice == advisor.advice)
                & (
                    (advisor.improves == 0)
                    | (move.score & advisor.improves < score & advisor.improves)
                )
                & (move.score & holds[0] <= score & holds[0])
                & (move.score & holds[1] <= score & holds[1])
                & (move.score & holds[2] <= score & holds[2])
            )
            rank = move.score
            if advisor.by_merit:
                rank = wide((1 << 20) - move.merit) << 32 | move.score >> 20
            ranks[i] = rank if fits else _TAKEN
        self.board.work += self._count // 4
        while not self.board.budget.stopped():
            best = self._take_best(ranks)
            if best < 0:
                break
            move = self._moves + best
            if (
                move.verdict == _UNSEEN
                and self._test_child(move) == _FRESH
                and self._planner is None
            ):
                boxes, player = self._child.boxes, self._child.player
                if self.pruner.bad_position(boxes, self._child_reach, player, move.target, True):
                    move.verdict = _LOST
            if move.verdict == _FRESH:
                self._queue(cell, weight, move)
                return True
            if move.verdict == _KNOWN:
                return True
        return False

    def _take_best(self, ranks: Bits) -> int:
        """The move of least rank, which is then struck off, or -1."""
        best = -1
        least = _TAKEN
        for i in range(self._count):
            best = i if ranks[i] < least else best
            least = min(least, ranks[i])
        if best >= 0:
            ranks[best] = _TAKEN
        self.board.work += 1 + self._count // 16
        return best

    def _rank(self, move: Moves) -> Word:
        if self._novelty is None:
            return move.score
        progress = move.score & self._evaluator.progress
        staleness = self._novelty.staleness(progress, self.node.boxes, move.source, move.target)
        return wide(staleness) << SCORE_BITS | move.score

    def _queue(self, cell: int, weight: Word, move: Moves) -> None:
        move.verdict = _KNOWN
        self._push(cell, weight, move, link(self.number, move.source, move.target, move.side))

    def _push(self, cell: int, weight: Word, move: Moves, made: Word) -> None:
        key = (weight << SCORE_BITS) + self._rank(move)
        self.board.work += 3
        if not self.queues.push(cell, key, made):
            self.outcome = OUT_OF_MEMORY
