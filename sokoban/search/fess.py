"""Feature-space search (Shoham and Schaeffer) over macro moves, by pushes or by pulls.

Positions are filed in cells by the best features on their path. Every other turn goes to the best
cell, the rest go round all cells, and a cell plays its move of least weight, then best score. With
one cell and no weights this is greedy best-first search.

A node queues only its advisors' moves and its best few others. One more entry stands for the rest
and, when its turn comes, has the node expanded again for four times as many.
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.macros import Macros
from cython.cimports.sokoban.engine.states import (
    States,
    add_state,
    copy_state,
    find_state,
    move_box,
    new_state,
    state_table,
    stored_state,
)
from cython.cimports.sokoban.engine.types import (
    EXHAUSTED,
    MET,
    NO_PARENT,
    OUT_OF_MEMORY,
    RUNNING,
    SOLVED,
    Move,
    Moves,
    link,
    link_parent,
    link_side,
    link_source,
    link_target,
)
from cython.cimports.sokoban.native.bits import (
    Bits,
    Word,
    common,
    copy,
    digest,
    first,
    flag,
    has,
    lesser,
    members,
    minus,
    mix,
    same,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Buffer
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.planning.move_evaluator import SCORE_BITS, Advisors, MoveEvaluator
from cython.cimports.sokoban.planning.packing_planner import PackingPlanner, bases_of
from cython.cimports.sokoban.search.base import Search, count_node
from cython.cimports.sokoban.search.fess import FessNode, fess_node
from cython.cimports.sokoban.search.meeting import (
    WAYS,
    MeetingTable,
    make_note,
    may_have,
    note_node,
    note_player,
    note_search,
)
from cython.cimports.sokoban.search.parent_links import ParentLinks

from sokoban.search.base import Outcome
from sokoban.search.parent_links import Macro

_WORST = cython.declare(Word, (1 << 52) - 1)  # a score with all of its bits set
_HEAVIEST = cython.declare(Word, 4000)  # leaves the weight's 12 bits room for a staleness
_TAKEN = cython.declare(Word, (1 << 64) - 1)  # the rank of a move that is not to be picked
# Unadvised moves queued at first. More would fill the queues; fewer would repeat more expansions.
_FIRST_WIDTH = cython.declare(cython.int, 3)
# In place of a link's source square, which it never is. The link's target is then the next width.
_REMAINING_MOVES = cython.declare(cython.int, 0xFFFF)

# A move's `verdict`.
_UNSEEN = cython.declare(cython.int, 0)
_FRESH = cython.declare(cython.int, 1)
_LOST = cython.declare(cython.int, 2)
_KNOWN = cython.declare(cython.int, 3)


class FeatureSearch(Search):
    """A record is a state and a `FessNode`. With a planner, the state has its bases attached.

    Each cell has a queue, whose keys are a weight above a score and whose values are links.
    """

    def __init__(
        self,
        pruner: Pruner,
        evaluator: MoveEvaluator,
        players: Sequence[int],
        meeting: MeetingTable | None = None,
        identity: int = 0,
        planner: PackingPlanner | None = None,
        way_out: int = -1,
    ) -> None:
        """Search from the start, or backward from the goals, with the player on each of `players`.

        With a `planner` the search looks for a plan, not a solution: boxes vanish, so that most
        detectors do not apply and it cannot meet other searches. Going forward, the player must end
        able to walk to `way_out`, if one is given.
        """
        super().__init__(pruner)
        budget, words = self.board.budget, self.board.words
        self._evaluator = evaluator
        self._novelty = self._evaluator.novelty
        self.meeting: MeetingTable = meeting
        self._identity = identity
        self._planner = planner
        self.backward = pruner.distances.backward
        self._root_player = players[0]
        self._last_square = self.board.player if self.backward else way_out
        self._macros = Macros(pruner.distances)
        self._words = words
        self._move_words = cython.sizeof(Move) // 8
        self._state_words = words if planner is None else 2 * words
        self._table = state_table(self.arena, self._state_words, cython.sizeof(FessNode))
        self._cells = HashTable(budget, 1, 0)
        self._queues = Queues(budget)
        self._move_store = Buffer(budget)
        self._rank_store = Buffer(budget)
        self.parents = ParentLinks(budget)
        self._origin = new_state(self.arena, 2 * words)
        self._node = new_state(self.arena, self._state_words)
        self._child = new_state(self.arena, self._state_words)
        self._reach = self.arena.words(words)
        self._child_reach = self.arena.words(words)
        self._free = self.arena.words(words)
        self._movable = self.arena.words(words)
        self._squares = self.arena.ints(self.board.box_count)
        copy(self._origin.boxes, self.board.goals if self.backward else self.board.boxes, words)
        copy(bases_of(self._origin.boxes, words), self.board.boxes, words)
        self._goal_code = self.board.code(self.pruner.distances.targets)
        self.best_score = _TAKEN
        self._best_node = self._best_cell = self._turn = 0
        self._cell_of(_WORST)
        for player in players:
            if not self._queues.push(0, _WORST, link(NO_PARENT, 0, player, 0)):
                raise MemoryError

    def run(self, work: int, nodes: int | None = None) -> Outcome:
        with self.parents.lock:
            return super().run(work, nodes)

    def best_path(self) -> tuple[int, list[Macro]]:
        """Where the player stood at the root, and the moves to the best-scoring node so far."""
        return self.parents.path(self._best_node) if self._table.count else (self._root_player, [])

    def best_position(self) -> tuple[list[int], int]:
        """The boxes and the player of the best-scoring node so far."""
        if not self._table.count:
            return self.board.listed(self._origin.boxes), self._root_player
        state = stored_state(self._table, self._best_node)
        return self.board.listed(state.boxes), state.player

    def last_move(self) -> tuple[int, Macro]:
        """Once solved or met: the node that it happened at, and the move from there."""
        made = self._last_link
        return link_parent(made), (link_source(made), link_target(made), link_side(made))

    def take_meeting(self) -> tuple[int, int]:
        """The search and the node that were met. Lets this search run on."""
        self.outcome = RUNNING
        return note_search(self._met_note), note_node(self._met_note)

    def step(self) -> None:
        if not self._queues.waiting:
            self.outcome = EXHAUSTED
            return
        cell = self._next_cell()
        self._queues.pop(cell)
        self.board.work += 20
        key, origin = self._queues.key, self._queues.value
        if link_source(origin) == _REMAINING_MOVES:
            self._resume(origin)
            return
        if self._novelty is not None and link_parent(origin) != NO_PARENT:
            staleness = self._novelty.staleness(key, link_source(origin), link_target(origin))
            if wide(staleness) > key >> SCORE_BITS:
                # The same move has been made elsewhere since this one was queued.
                self._queues.push(cell, wide(staleness) << SCORE_BITS | key & _WORST, origin)
                return
        self._arrive(key, origin)

    def _resume(self, origin: Word) -> None:
        """Expand a node again, for the moves that were left out before."""
        self._number = link_parent(origin)
        copy_state(self._node, stored_state(self._table, self._number), self._state_words)
        boxes, player = self._node.boxes, self._node.player
        self._code = self.board.code(boxes)
        if self._planner is not None or not self.pruner.known_dead(boxes, player, True):
            self.board.reach(self._reach, boxes, player)
            self._expand(link_target(origin), False)

    def _next_cell(self) -> int:
        if self.nodes & 1 and not self._queues.is_empty(self._best_cell):
            return self._best_cell
        while True:
            self._turn = (self._turn + 1) % self._queues.count
            if not self._queues.is_empty(self._turn):
                return self._turn

    def _key_code(self, state: States, boxes_code: Word) -> Word:
        attached = self._state_words - self._words
        return digest(bases_of(state.boxes, self._words), attached, boxes_code ^ state.player)

    def _arrive(self, key: Word, origin: Word) -> None:
        """Make a queued move, and expand its position if that is new and may be alive."""
        node, boxes = self._node, self._node.boxes
        moved = player = link_target(origin)
        score = best = key & _WORST
        is_root = flag(link_parent(origin) == NO_PARENT)
        if is_root:
            copy_state(node, self._origin, self._state_words)
        else:
            best = min(best, fess_node(self._table, link_parent(origin)).key & _WORST)
            copy_state(node, stored_state(self._table, link_parent(origin)), self._state_words)
            move_box(boxes, link_source(origin), moved)
            player = self.board.step[moved][link_side(origin)]
        planned = flag(self._planner is not None and self._planner.remove_boxes(boxes, player))
        player = self.board.reach(self._reach, boxes, player)
        node.player = player
        self._code = self.board.code(boxes)
        code = self._key_code(node, self._code)
        if find_state(self._table, node, code) >= 0:
            self.duplicates += 1
            return
        number = add_state(self._table, node, code)
        if number < 0 or not self.parents.links.reserve(number + 1):
            self.outcome = OUT_OF_MEMORY
            return
        self.parents.links.data[number] = origin
        record = fess_node(self._table, number)
        record.key = best if self._novelty is not None else key & ~_WORST | best
        record.score = score
        self._number = number
        if planned:
            self._best_node = number
            self.outcome = SOLVED
            return
        if self._planner is None and (
            (is_root and self.pruner.bad_start(boxes, player))
            or self.pruner.bad_position(boxes, self._reach, player, moved, True)
            or self.pruner.plugin_rejects(boxes, player)
        ):
            return
        if self.meeting is not None and not is_root:
            note = make_note(self.backward, self._identity, number, player)
            self.meeting.record(self._code, note)
        if self._novelty is not None and not is_root:
            self._novelty.note(key, link_source(origin), moved)
        if score < self.best_score:
            self.best_score = score
            self._best_node = number
            self._best_cell = max(self._cell_of(score), 0)
        if count_node(self):
            self._expand(_FIRST_WIDTH, True)

    def _cell_of(self, score: Word) -> int:
        """The cell's number, or -1 when there is no room for a new one."""
        key = score & self._evaluator.cell_mask
        cell = self._cells.find(cython.address(key), mix(key))
        if cell < 0:
            cell = self._cells.add(cython.address(key), mix(key))
            if cell < 0 or (cell > 0 and not self._queues.add_queue()):
                self.outcome = OUT_OF_MEMORY
                return -1
            self._turn = cell - 1
        return cell

    def _expand(self, width: int, first_time: bool) -> None:
        """Queue the advisors' moves from `_node`, and `width` of the others."""
        record = fess_node(self._table, self._number)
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
                rest = link(self._number, _REMAINING_MOVES, lesser(4 * width, 0xFFFF), 0)
                self._push(cell, weight, move, rest)
                return
            if self._test_child(move) == _FRESH:
                self._queue(cell, weight, move)
                queued += 1

    def _generate(self, first_time: bool) -> bool:
        """Fill `_moves` with the node's moves, scored. False if there are none to consider."""
        words = self._words
        self._count = 0
        if not self.pruner.restrict(self._movable, self._node.boxes, self._reach, True):
            return False
        self.board.grow(self._child_reach, self._reach)
        common(self._movable, self._movable, self._child_reach, words)
        self._macros.place(self._node.boxes, self._reach)
        self._macros.tried = self._macros.refused = 0
        self._evaluator.begin(self._node.boxes, self._reach, self._node.player)
        for i in range(members(self._squares, self._movable, words)):
            room = self._count + self._macros.most
            if not self._move_store.reserve(room * self._move_words):
                self.outcome = OUT_OF_MEMORY
            if self.outcome == OUT_OF_MEMORY or self.board.budget.stopped():
                return False
            self._moves = cython.cast(Moves, self._move_store.data)
            moves = self._moves + self._count
            count = self._macros.generate(moves, self._squares[i])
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
            made = link(self._number, move.source, move.target, move.side)
            if code == self._goal_code:
                self._make_child(move)
                if same(self._child.boxes, self.pruner.distances.targets, self._words) and (
                    self._last_square < 0 or has(self._child_reach, self._last_square)
                ):
                    self._last_link = made
                    self.outcome = SOLVED
                    return
            if self.outcome == RUNNING and may_have(self.meeting, code, not self.backward):
                for way in range(WAYS):
                    note = self.meeting.note(code, not self.backward, way)
                    if note:
                        self._make_child(move)
                        if self._child.player == note_player(note):
                            self._last_link, self._met_note = made, note
                            self.outcome = MET

    def _make_child(self, move: Moves) -> None:
        boxes = self._child.boxes
        copy_state(self._child, self._node, self._state_words)
        move_box(boxes, move.source, move.target)
        if move.splits:
            self.board.reach(self._child_reach, boxes, self.board.step[move.target][move.side])
        else:
            minus(self._free, self.board.floor, boxes, self._words)
            self.board.widen(self._child_reach, self._free, self._reach, move.source)
        self._child.player = first(self._child_reach, self._words)

    def _test_child(self, move: Moves) -> int:
        """Put a move to the quick tests, once."""
        if move.verdict == _UNSEEN:
            child = self._child
            move.verdict = _LOST
            self._make_child(move)
            code = self._code ^ self.board.keys[move.source] ^ self.board.keys[move.target]
            self.board.work += 8
            if find_state(self._table, child, self._key_code(child, code)) >= 0:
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
        staleness = self._novelty.staleness(move.score, move.source, move.target)
        return wide(staleness) << SCORE_BITS | move.score

    def _queue(self, cell: int, weight: Word, move: Moves) -> None:
        move.verdict = _KNOWN
        self._push(cell, weight, move, link(self._number, move.source, move.target, move.side))

    def _push(self, cell: int, weight: Word, move: Moves, made: Word) -> None:
        key = (weight << SCORE_BITS) + self._rank(move)
        self.board.work += 3
        if not self._queues.push(cell, key, made):
            self.outcome = OUT_OF_MEMORY
