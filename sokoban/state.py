# cython: binding=True
"""`State`: one position of a level, for searches that are written in Python."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.sokoban.deadlocks.pruner import Pruner
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.states import States, move_box, same_state, state_code
from cython.cimports.sokoban.engine.types import UNREACHABLE
from cython.cimports.sokoban.heuristics.assignment import Assignment
from cython.cimports.sokoban.native.bits import Bits, flag, has, same
from cython.cimports.sokoban.native.bits import copy as copy_bits
from cython.cimports.sokoban.native.memory import Arena, Budget

from sokoban.deadlocks.pruner import distances_for
from sokoban.deadlocks.registry import REGISTRY
from sokoban.deadlocks.statistics import DetectorStatistics
from sokoban.engine.box_sides import BoxSideGraph
from sokoban.errors import IllegalMove, InvalidLevel
from sokoban.model import Level, Square, square_name, verify
from sokoban.model.box_move import BoxMove
from sokoban.model.moves import parse_moves
from sokoban.model.replay import DIRECTIONS, STEPS, draw_position

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

_DIRECTION_OF = {step: DIRECTIONS[letter] for letter, step in STEPS.items()}


class StateFactory:
    """One level's board and tables, which all of its states share.

    Threads may share it too: its scratch space is never in use while Python code runs.
    """

    def __init__(self, level: Level) -> None:
        floor = level.floor
        self.level = level
        self.geometry = (level.walls, level.goals, floor)
        self.decorations = level.boxes - floor
        budget = Budget(1 << 60)
        self.board = Board(budget, floor, level.boxes & floor, level.goals & floor, level.player)
        self.numbers = {square: self.board.number(square) for square in floor}
        self.squares = [self.board.square(number) for number in range(self.board.size)]
        self._moves: list[Any] = [None] * (8 * self.board.size)
        self._arena = Arena(budget)
        self.reach = self._arena.words(self.board.words)
        self._pushes = self.board.push_list(self._arena)

    def start(self) -> State:
        return self.make(self.board.boxes, self.board.player)

    def checked(self, boxes: Iterable[Square], player: Square) -> State:
        stand = self._floor_square("the player", player)
        placed: set[Square] = set()
        for given in boxes:
            box = _as_square("a box", given)
            if box in placed or box == stand:
                other = "the player" if box == stand else "another box"
                raise InvalidLevel(f"a box and {other} are both on {square_name(box)}")
            placed.add(box if box in self.decorations else self._floor_square("a box", box))
        placed -= self.decorations
        if len(placed) != self.board.box_count:
            wanted = "1 box" if self.board.box_count == 1 else f"{self.board.box_count} boxes"
            raise InvalidLevel(f"the level needs {wanted} on its floor, not {len(placed)}")
        arena = Arena(self.board.budget)
        return self.make(self.board.bits(arena, map(self.numbers.get, placed)), self.numbers[stand])

    def _floor_square(self, piece: str, given: Square) -> Square:
        square = _as_square(piece, given)
        if square not in self.numbers:
            raise InvalidLevel(f"{piece} is on {square}, which is not the level's floor")
        return square

    def make(self, boxes: Bits, player: int) -> State:
        state = cython.cast(State, State.__new__(State, self))  # type: ignore[call-arg]
        copy_bits(state._packed.boxes, boxes, self.board.words)
        state._packed.player = self.board.reach(self.reach, boxes, player)
        state._player = player
        return state

    def named(self, squares: Bits) -> frozenset[Square]:
        return frozenset([self.squares[number] for number in self.board.listed(squares)])

    def moves(self, state: States, pulls: bool) -> list[BoxMove]:
        found = []
        self.board.reach(self.reach, state.boxes, state.player)
        for i in range(
            self.board.single_moves(self._pushes, state.boxes, state.boxes, self.reach, pulls)
        ):
            found.append(8 * self._pushes[i].source + 2 * self._pushes[i].side + flag(pulls))
        return [self._moves[index] or self._new_move(index) for index in found]

    def _new_move(self, index: int) -> BoxMove:
        """Each is made once, and kept by its square, the player's side and whether it pulls."""
        source, side, pull = index >> 3, index >> 1 & 3, index & 1
        before = self.squares[source]
        after = self.squares[self.board.step[source][side if pull else side ^ 2]]
        direction: Any = _DIRECTION_OF[after[0] - before[0], after[1] - before[1]]
        self._moves[index] = BoxMove(before, after, direction, pull == 1)
        return self._moves[index]

    def prepare_tests(self) -> bool:
        """Build the bound and the detectors. False if the floor is too small for any push."""
        if len(self.numbers) <= 2:
            return False
        if self._pruner is None:
            statistics = DetectorStatistics([entry.name for entry in REGISTRY if not entry.learns])
            distances = distances_for(BoxSideGraph(self.board), False, statistics)
            self._assignment = Assignment(distances)
            self._pruner: Pruner = Pruner(distances, statistics)
        return True


def _as_square(piece: str, given: Any) -> Square:
    try:
        row, column = given
        return operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        raise InvalidLevel(f"the square of {piece} must be (row, column), not {given!r}") from None


class State:
    """The boxes and the player on a level. Get one from `Level.start` or `Level.state`.

    It is immutable, hashable and picklable. Two are equal when they have the same walls, goals and
    boxes, and their players can walk to each other.
    """

    def __cinit__(self, factory: Any = None, *others: Any) -> None:
        if not isinstance(factory, StateFactory):
            raise TypeError("get a State from level.start or level.state(boxes, player)")
        self._factory = factory
        self._player = 0
        self._packed = cython.cast(States, PyMem_Malloc(8 + 8 * self._factory.board.words))
        if not self._packed:
            raise MemoryError

    def __dealloc__(self) -> None:
        PyMem_Free(self._packed)

    @property
    def level(self) -> Level:
        return self._factory.level

    @property
    def boxes(self) -> frozenset[Square]:
        """Every box, as in `Level.boxes`."""
        if self._boxes is None:
            placed = self._factory.named(self._packed.boxes)
            self._boxes: frozenset[Square] = placed | self._factory.decorations
        return self._boxes

    @property
    def player(self) -> Square:
        return self._factory.squares[self._player]

    @property
    def reachable(self) -> frozenset[Square]:
        """The squares that the player can walk to without a push."""
        board = self._factory.board
        numbers = board.walkable(board.listed(self._packed.boxes), self._player)
        return frozenset([self._factory.squares[number] for number in numbers])

    @property
    def solved(self) -> bool:
        return same(self._packed.boxes, self._factory.board.goals, self._factory.board.words)

    def pushes(self) -> list[BoxMove]:
        """Every push that the player can walk to and make, fatal ones too."""
        return self._factory.moves(self._packed, False)

    def pulls(self) -> list[BoxMove]:
        """Every pull that the player can walk to and make. Each undoes a push."""
        return self._factory.moves(self._packed, True)

    def after(self, move: BoxMove | str) -> State:
        """The state after a push, a pull, or the LURD moves from `player`.

        Raises:
            IllegalMove: The rules do not allow it.
            InvalidMoves: The text cannot be parsed.
        """
        if isinstance(move, str):
            return self._after_letters(str(move))
        factory, board = self._factory, self._factory.board
        try:
            source = cython.declare(cython.int, factory.numbers.get(move.source, -1))
            target = cython.declare(cython.int, factory.numbers.get(move.target, -1))
        except (AttributeError, TypeError):
            raise TypeError(f"a move must be a push, a pull or LURD text, not {move!r}") from None
        # A `Push` from an analysis has no such attribute.
        pull = cython.declare(cython.bint, getattr(move, "is_pull", False))
        boxes = self._packed.boxes
        if source < 0 or not has(boxes, source):
            raise self._refusal(f"there is no box to move on {move.source}")
        way = 0
        while way < 4 and board.step[source][way] != target:
            way += 1
        if way == 4 or has(boxes, target):
            raise self._refusal(f"the box on {square_name(move.source)} cannot go to {move.target}")
        side = way if pull else way ^ 2
        player = board.step[target][side]
        child = factory.make(boxes, self._player)  # which leaves its region in `factory.reach`
        if not has(factory.reach, board.step[source][side]) or (
            pull and not has(factory.reach, player)
        ):
            verb = "pull" if pull else "push"
            box, to = square_name(move.source), square_name(move.target)
            raise self._refusal(f"the player cannot {verb} the box on {box} to {to}")
        move_box(child._packed.boxes, source, target)
        child._packed.player = board.reach(factory.reach, child._packed.boxes, player)
        child._player = player
        return child

    def _refusal(self, reason: str) -> IllegalMove:
        return IllegalMove(1, reason, str(self))

    def _after_letters(self, text: str) -> State:
        board = self._factory.board
        child = self._factory.make(self._packed.boxes, self._player)
        boxes, letters = child._packed.boxes, "uldr" if board.transposed else "lurd"
        for letter in parse_moves(text):
            way = cython.declare(cython.int, letters.index(letter))
            square = board.step[child._player][way]
            beyond = board.step[square][way]
            blocked = has(boxes, square) and (has(boxes, beyond) or not has(board.floor, beyond))
            if blocked or not has(board.floor, square):
                played = verify(self.to_level(), text)  # the plain rules say why
                raise IllegalMove(played.moves + 1, played.reason or "", played.board)
            if has(boxes, square):
                move_box(boxes, square, beyond)
            child._player = square
        child._packed.player = board.reach(self._factory.reach, boxes, child._player)
        return child

    def lower_bound(self) -> int | float:
        """The matching bound on the pushes left, or `math.inf` if the boxes cannot be matched."""
        if self.solved or not self._factory.prepare_tests():
            return 0 if self.solved else math.inf
        bound = self._factory._assignment.update(self._packed.boxes, self._player)
        if bound == UNREACHABLE:
            return math.inf
        return bound

    def deadlock(self) -> str | None:
        """The name of a detector that proves it dead without a search. None proves nothing."""
        if self.solved or not self._factory.prepare_tests():
            return None if self.solved else "dead-squares"
        name = self._factory._pruner.first_to_fire(self._packed.boxes, self._packed.player)
        return name or ("matching" if self.lower_bound() == math.inf else None)

    def to_level(self) -> Level:
        """The level that starts in this state. It keeps the title and the author."""
        return Level(tuple(str(self).split("\n")), title=self.level.title, author=self.level.author)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[numpy.uint8]:
        """Shaped (4, height, width): walls, goals, boxes and the player."""
        import numpy

        if copy is False:
            raise ValueError("a State has no array to share; allow a copy")
        level = self.level
        width, plane = level.width, level.width * level.height
        data = bytearray(4 * plane)
        for number, squares in enumerate((level.walls, level.goals, self.boxes, [self.player])):
            for row, column in squares:
                data[number * plane + row * width + column] = 1
        planes = numpy.frombuffer(data, numpy.uint8).reshape(4, level.height, width)
        return planes if dtype is None else planes.astype(dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        state = cython.cast(State, other)
        if (
            self._factory is not state._factory
            and self._factory.geometry != state._factory.geometry
        ):
            return False
        return same_state(self._packed, state._packed, self._factory.board.words)

    def __hash__(self) -> int:
        return cython.cast(cython.Py_hash_t, state_code(self._packed, self._factory.board.words))

    def __reduce__(self) -> tuple[Any, ...]:
        return Level.state, (self.level, sorted(self.boxes), self.player)

    def __str__(self) -> str:
        return draw_position(self.level, self.player, set(self.boxes))

    def __repr__(self) -> str:
        boxes = " ".join([square_name(box) for box in sorted(self.boxes)])
        return f"<State: player {square_name(self.player)}, boxes {boxes}>"

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        return self.to_level()._repr_svg_()


Level._new_state_factory = StateFactory
