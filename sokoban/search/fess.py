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
from cython.cimports.sokoban.engine.types import (
    DEAD_SQUARES,
    EXHAUSTED,
    FULL,
    MET,
    NO_PARENT,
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
    same,
    wide,
)
from cython.cimports.sokoban.native.hash_table import HashTable
from cython.cimports.sokoban.native.memory import Buffer
from cython.cimports.sokoban.native.queues import Queues
from cython.cimports.sokoban.planning.move_evaluator import SCORE_BITS, Advisors, MoveEvaluator
from cython.cimports.sokoban.planning.packing_planner import PackingPlanner
from cython.cimports.sokoban.search.base import Search
from cython.cimports.sokoban.search.meeting import WAYS, MeetingTable, make_note
from cython.cimports.sokoban.search.parent_links import ParentLinks

from sokoban.search.base import Outcome, Push

_WORST = cython.declare(Word, (1 << 52) - 1)
_HEAVIEST = cython.declare(Word, 4000)
_TAKEN = cython.declare(Word, (1 << 64) - 1)
_FIRST_WIDTH = cython.declare(cython.int, 3)
_REMAINING_MOVES = cython.declare(
    cython.int, 0xFFFF
)  # in place of a source square, which it never is

# What vetting has found out about a move.
_UNSEEN = cython.declare(cython.int, 0)
_FRESH = cython.declare(cython.int, 1)
_LOST = cython.declare(cython.int, 2)
_KNOWN = cython.declare(cython.int, 3)


class FeatureSearch(Search):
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
        self._meeting: MeetingTable = meeting
        self._identity = identity
        self._planner = planner
        self.backward = pruner.distances.backward
        self._root_player = players[0]
        self._last_square = self.board.player if self.backward else way_out
        self._macros = Macros(pruner.distances)
        self._words = words
        self._move_words = cython.sizeof(Move) // 8
        self._key_words = (words if planner is None else 2 * words) + 1
        # After the position: its weight with the best score on its path, and its own score.
        self._table = HashTable(budget, self._key_words, 2)
        self._cells = HashTable(budget, 1, 0)
        self._queues = Queues(budget)
        self._move_store = Buffer(budget)
        self._rank_store = Buffer(budget)
        self.parents = ParentLinks(budget)
        self._origin = self.arena.words(2 * words + 1)
        self._node = self.arena.words(self._key_words)
        self._child = self.arena.words(self._key_words)
        self._reach = self.arena.words(words)
        self._child_reach = self.arena.words(words)
        self._free = self.arena.words(words)
        self._movable = self.arena.words(words)
        self._squares = self.arena.ints(self.board.box_count)
        copy(self._origin, self.board.goals if self.backward else self.board.boxes, words)
        copy(self._origin + words, self.board.boxes, words)
        self._goal_code = self.board.code(self.pruner.distances.targets)
        self.best_score = _TAKEN
        self._best_node = self._best_cell = self._turn = 0
        self._cell_of(_WORST)
        for player in players:
            if not self._queues.push(0, _WORST, link(NO_PARENT, 0, player, 0)):
                raise MemoryError

    def run(self, work: int) -> Outcome:
        with self.parents.lock:
            return super().run(work)

    def best_path(self) -> tuple[int, list[Push]]:
        """Where the player stood at the root, and the moves to the best-scoring node so far."""
        return self.parents.path(self._best_node) if self._table.count else (self._root_player, [])

    def best_position(self) -> tuple[list[int], int]:
        """The boxes and the player of the best-scoring node so far."""
        if not self._table.count:
            return self.board.listed(self._origin), self._root_player
        record = self._table.record(self._best_node)
        return self.board.listed(record), record[self._key_words - 1]

    def last_move(self) -> tuple[int, Push]:
        """Once solved or met: the node that it happened at, and the move from there."""
        made = self._last_link
        return link_parent(made), (link_source(made), link_target(made), link_side(made))

    def take_meeting(self) -> tuple[int, int]:
        """The search and the node that were met. Lets this search run on."""
        self.state = RUNNING
        return field(self._met_note, 46, 18) - 1, field(self._met_note, 16, 30)

    def step(self) -> None:
        if not self._queues.waiting:
            self.state = EXHAUSTED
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
        self._number = link_parent(origin)
        copy(self._node, self._table.record(self._number), self._key_words)
        self._code = self.board.code(self._node)
        player = self._node[self._key_words - 1]
        if self._planner is not None or not self.pruner.known_dead(self._node, player):
            self.board.reach(self._reach, self._node, player)
            self._expand(link_target(origin), False)

    def _next_cell(self) -> int:
        if self.nodes & 1 and not self._queues.is_empty(self._best_cell):
            return self._best_cell
        while True:
            self._turn = (self._turn + 1) % self._queues.count
            if not self._queues.is_empty(self._turn):
                return self._turn

    def _key_code(self, position: Bits, boxes_code: Word) -> Word:
        return digest(position + self._words, self._key_words - self._words, boxes_code)

    def _arrive(self, key: Word, origin: Word) -> None:
        """Make a queued move, and expand its position if that is new and may be alive."""
        node, last = self._node, self._key_words - 1
        moved = player = link_target(origin)
        score = best = key & _WORST
        is_root = flag(link_parent(origin) == NO_PARENT)
        if is_root:
            copy(node, self._origin, last)
        else:
            parent = self._table.record(link_parent(origin))
            best = min(best, parent[last + 1] & _WORST)
            copy(node, parent, last)
            drop(node, link_source(origin))
            put(node, moved)
            player = self.board.step[4 * moved + link_side(origin)]
        removed = flag(self._planner is not None and self._planner.remove_boxes(node, player))
        player = self.board.reach(self._reach, node, player)
        node[last] = player
        self._code = self.board.code(node)
        code = self._key_code(node, self._code)
        if self._table.find(node, code) >= 0:
            return
        number = self._table.add(node, code)
        if number < 0 or not self.parents.links.reserve(number + 1):
            self.state = FULL
            return
        self.parents.links.data[number] = origin
        record = self._table.record(number)
        record[last + 1] = best if self._novelty is not None else key & ~_WORST | best
        record[last + 2] = score
        self._number = number
        if removed:
            self._best_node = number
            self.state = SOLVED
            return
        if self._planner is None:
            if is_root and self.pruner.bad_start(node, player):
                return
            if self.pruner.bad_position(node, self._reach, player, moved):
                return
        if self._meeting is not None and not is_root:
            note = make_note(self._identity, number, player)
            self._meeting.record(self._code, self.backward, note)
        if self._novelty is not None and not is_root:
            self._novelty.note(key, link_source(origin), moved)
        if score < self.best_score:
            self.best_score = score
            self._best_node = number
            self._best_cell = max(self._cell_of(score), 0)
        self.nodes += 1
        self._expand(_FIRST_WIDTH, True)

    def _cell_of(self, score: Word) -> int:
        """The cell's number, or -1 when there is no room for a new one."""
        key = score & self._evaluator.cell_mask
        cell = self._cells.find(cython.address(key), mix(key))
        if cell < 0:
            cell = self._cells.add(cython.address(key), mix(key))
            if cell < 0 or (cell > 0 and not self._queues.add_queue()):
                self.state = FULL
                return -1
            self._turn = cell - 1
        return cell

    def _expand(self, width: int, first_time: bool) -> None:
        record = self._table.record(self._number) + self._key_words
        weight, score = record[0] >> SCORE_BITS, record[1]
        cell = self._cell_of(record[0] & _WORST)
        if self.state == FULL or not self._generate(first_time):
            return
        if first_time:
            packs = False
            for k in range(self._evaluator.advisor_count):
                advisor = self._evaluator.advisors + k
                if not (advisor.fallback and packs):
                    spoke = self._consult(advisor, score, cell, weight)
                    packs = spoke if k == 0 else packs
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
        if not self.pruner.restrict(self._movable, self._node, self._reach):
            return False
        self.board.grow(self._child_reach, self._reach)
        common(self._movable, self._movable, self._child_reach, words)
        self._macros.place(self._node, self._reach)
        self._macros.tried = self._macros.refused = 0
        self._evaluator.features.begin_all(self._node, self._reach, self._node[self._key_words - 1])
        for i in range(members(self._squares, self._movable, words)):
            room = self._count + self._macros.most
            if not self._move_store.reserve(room * self._move_words):
                self.state = FULL
            if self.state == FULL or self.board.budget.stopped():
                return False
            self._moves = cython.cast(Moves, self._move_store.data)
            moves = self._moves + self._count
            count = self._macros.generate(moves, self._squares[i])
            if count:
                self._evaluator.features.rate_all(moves, count)
                self._count += count
        if not self._rank_store.reserve(self._count):
            self.state = FULL
            return False
        if first_time and self._planner is None:
            self._look_ahead(self._moves, self._count)
        self.pruner.statistics.add(DEAD_SQUARES, self._macros.tried, self._macros.refused)
        self.generated += self._count
        self.board.work += 2 * self._count
        return self._count > 0

    def _look_ahead(self, moves: Moves, count: int) -> None:
        """See whether a child ends the game, or is known from the other end."""
        keys = self.board.keys
        marks = self._meeting.marks(not self.backward)
        for i in range(count):
            move = moves + i
            code = self._code ^ keys[move.source] ^ keys[move.target]
            made = link(self._number, move.source, move.target, move.side)
            if code == self._goal_code:
                self._make_child(move)
                if same(self._child, self.pruner.distances.targets, self._words) and (
                    self._last_square < 0 or has(self._child_reach, self._last_square)
                ):
                    self._last_link = made
                    self.state = SOLVED
                    return
            if self.state == RUNNING and has(marks, field(code, 0, self._meeting.bits + 3)):
                for way in range(WAYS):
                    note = self._meeting.note(code, not self.backward, way)
                    if note:
                        self._make_child(move)
                        if self._child[self._words] == note & 0xFFFF:
                            self._last_link, self._met_note = made, note
                            self.state = MET

    def _make_child(self, move: Moves) -> None:
        child, last = self._child, self._key_words - 1
        copy(child, self._node, last)
        drop(child, move.source)
        put(child, move.target)
        if move.splits:
            self.board.reach(self._child_reach, child, self.board.step[4 * move.target + move.side])
        else:
            minus(self._free, self.board.floor, child, self._words)
            self.board.widen(self._child_reach, self._free, self._reach, move.source)
        child[last] = first(self._child_reach, self._words)

    def _test_child(self, move: Moves) -> int:
        """Put a move to the quick tests, once."""
        if move.verdict == _UNSEEN:
            move.verdict = _LOST
            self._make_child(move)
            code = self._code ^ self.board.keys[move.source] ^ self.board.keys[move.target]
            self.board.work += 8
            if self._table.find(self._child, self._key_code(self._child, code)) >= 0:
                move.verdict = _KNOWN
            elif self._planner is not None or not (
                self.pruner.bad_move(self._child, move.target, move.side)
                or self.pruner.known_dead(self._child, self._child[self._words])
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
                player = self._child[self._words]
                if self.pruner.bad_position(self._child, self._child_reach, player, move.target):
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
            self.state = FULL
