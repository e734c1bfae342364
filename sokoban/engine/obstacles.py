"""Which sides of a box the player can walk between, without a flood.

Walls and boxes that touch, diagonally too, form one obstacle. A box cuts the floor between two
of its sides exactly when the same obstacle touches it on both ways round. So once the obstacles
are labelled, eight look-ups settle any square, and also tell how many regions a box there makes.
An obstacle goes by the least label in it, and walls have the lowest labels.
"""

from __future__ import annotations

from itertools import combinations

import cython
from cython.cimports.sokoban.engine.board import Board
from cython.cimports.sokoban.engine.obstacles import Piece, Pieces
from cython.cimports.sokoban.native.bits import Bits, flag, has, lesser, lowered, members, popcount
from cython.cimports.sokoban.native.memory import Arena


def _outcome(equalities: int) -> int:
    """Four bits a side for the sides it reaches, then the number of such classes.

    Corner k lies between sides k and k + 1. `equalities` has a bit for each pair of corners that
    one obstacle touches, which parts the sides between them from the others.
    """
    reaches = [0b1111] * 4
    for bit, (low, high) in enumerate(combinations(range(4), 2)):
        if equalities >> bit & 1:
            between = sum([1 << side for side in range(low + 1, high + 1)])
            for side in range(4):
                reaches[side] &= between if between >> side & 1 else ~between
    return sum([reaches[side] << 4 * side for side in range(4)]) | len(set(reaches)) << 16


_OUTCOMES = [_outcome(equalities) for equalities in range(64)]


class Obstacles:
    """Labels the obstacles of one position at a time. Its header describes a `Piece`."""

    def __init__(self, board: Board) -> None:
        self._board = board
        arena = Arena(board.budget)
        self._arena = arena
        self._ring = arena.ints(8 * board.size)
        self._label = arena.ints(board.size)
        self._root = arena.ints(board.size + 2)
        self._squares = arena.ints(board.size)
        self._links = arena.ints(32 * board.size)
        self._order = arena.ints(board.size + 2)
        self._pieces = cython.cast(Pieces, arena.allocate((board.size + 2) * cython.sizeof(Piece)))
        self._outcomes = _OUTCOMES
        self._placed = self._walls = self._lifted_root = 0
        self._find_rings()
        self._label_walls()
        self.place(arena.words(board.words))

    def _find_rings(self) -> None:
        size, stride, floor = self._board.size, self._board.stride, self._board.floor
        for square in range(size):
            for side in range(4):
                beside = self._board.step[square][side]
                turn = 1 if side & 1 else -stride
                corner = beside - turn if side & 2 else beside + turn
                # Behind a wall the corner adds nothing: it would be the same obstacle.
                if not has(floor, beside):
                    corner = beside
                elif not 0 <= corner < size:
                    corner = stride - 1
                self._ring[8 * square + 2 * side] = beside
                self._ring[8 * square + 2 * side + 1] = corner

    def _label_walls(self) -> None:
        """Number the wall islands from 2; 1 is the outer wall and 0 is free floor."""
        size, stride = self._board.size, self._board.stride
        for outer in range(2):
            for start in range(size):
                on_edge = flag(
                    start < stride or start >= size - stride or start % stride == stride - 1
                )
                if self._label[start] or has(self._board.floor, start) or not (outer or on_edge):
                    continue
                self._walls = self._walls + 1 if outer else 1
                self._label[start] = self._walls
                self._squares[0] = start
                waiting = 1
                while waiting:
                    waiting -= 1
                    square = self._squares[waiting]
                    for k in range(9):
                        near = square + (k // 3 - 1) * stride + k % 3 - 1
                        if 0 <= near < size and not (
                            self._label[near] or has(self._board.floor, near)
                        ):
                            self._label[near] = self._walls
                            self._squares[waiting] = near
                            waiting += 1

    def place(self, boxes: Bits) -> None:
        """Put these boxes on the board in place of the earlier ones."""
        for i in range(self._placed):
            self._label[self._squares[i]] = 0
        self._placed = members(self._squares, boxes, self._board.words)
        pieces, links = self._pieces, self._links
        for label in range(self._walls + self._placed + 1):
            pieces[label].link = pieces[label].enter = pieces[label].hanging = 0
        used = 2
        for i in range(self._placed):
            square = self._squares[i]
            own = self._walls + 1 + i
            latest = 0
            for k in range(8):
                other = self._label[self._ring[8 * square + k]]
                if other and other != latest:
                    latest = other
                    # Two entries of linked lists: a neighbour, and the next entry.
                    links[used], links[used + 1] = other, pieces[own].link
                    links[used + 2], links[used + 3] = own, pieces[other].link
                    pieces[own].link, pieces[other].link = used, used + 2
                    used += 4
            self._label[square] = own
        self._lifted = self._clock = 0
        self._placed_islands = -1
        self._placed_bridges = self._walls
        for label in range(1, self._walls + self._placed + 1):
            if not pieces[label].enter:
                self._explore(label)
                self._placed_islands += 1
                self._placed_bridges -= flag(label <= self._walls)
        self.islands, self.bridges = self._placed_islands, self._placed_bridges
        self._board.work += 3 * self._placed + used // 4

    def _explore(self, top: int) -> None:
        """Walk one obstacle depth first, noting what hangs on each piece alone (Tarjan)."""
        pieces = self._pieces
        label = 0
        onward = top
        while onward or label:
            if onward:
                self._clock += 1
                self._order[self._clock] = onward
                self._root[onward] = top
                piece = pieces + onward
                piece.enter = piece.low = self._clock
                piece.parent, piece.least = label, onward
                label = onward
            piece = pieces + label
            onward = 0
            while piece.link and not onward:
                other = self._links[piece.link]
                piece.link = self._links[piece.link + 1]
                if pieces[other].enter:
                    piece.low = lesser(piece.low, pieces[other].enter)
                else:
                    onward = other
            if onward:
                continue
            piece.leave = self._clock
            parent = pieces + piece.parent
            if piece.parent and piece.low >= parent.enter:
                piece.sibling, parent.hanging = parent.hanging, label
            parent.low = lesser(parent.low, piece.low)
            parent.least = lesser(parent.least, piece.least)
            label = piece.parent

    def lift(self, square: int) -> None:
        """Treat one placed box as absent, and the one lifted before as back."""
        if self._lifted:
            self._rename_hanging(self._lifted_root)
            self._root[self._lifted] = self._lifted_root
        self._lifted = self._label[square]
        self._lifted_root = self._root[self._lifted]
        self.islands = self._placed_islands - flag(self._lifted_root == self._lifted)
        self.bridges = self._placed_bridges
        self._rename_hanging(0)
        self._root[self._lifted] = 0

    def _rename_hanging(self, name: int) -> None:
        """Rename all that hangs on the lifted box; for 0, each part as an obstacle of its own."""
        label = self._pieces[self._lifted].hanging
        while label:
            piece = self._pieces + label
            for i in range(piece.enter, piece.leave + 1):
                self._root[self._order[i]] = name if name else piece.least
            self.islands += 1
            self.bridges -= flag(piece.least <= self._walls)
            label = piece.sibling

    def sides(self, square: int) -> int:
        """For a box on this free square, four bits a side: the sides the player can walk to.

        Also sets `pieces`, the regions around the box, `touched`, the obstacles it touches, and
        `touched_walls`, those of them that include a wall.
        """
        ring = self._ring + 8 * square
        root, label = self._root, self._label
        left, up = root[label[ring[0]]], root[label[ring[2]]]
        right, down = root[label[ring[4]]], root[label[ring[6]]]
        # What stands round one corner touches, so its labels are equal or 0.
        a = left | root[label[ring[1]]] | up
        b = up | root[label[ring[3]]] | right
        c = right | root[label[ring[5]]] | down
        d = down | root[label[ring[7]]] | left
        equalities = (
            (flag(a == b) | flag(a == c) << 1 | flag(a == d) << 2) * flag(a != 0)
            | (flag(b == c) << 3 | flag(b == d) << 4) * flag(b != 0)
            | (flag(c == d) << 5) * flag(c != 0)
        )
        new_a = flag(a != 0)
        new_b = flag(b != 0) & flag(b != a)
        new_c = flag(c != 0) & flag(c != a) & flag(c != b)
        new_d = flag(d != 0) & flag(d != a) & flag(d != b) & flag(d != c)
        walls = self._walls
        self.touched = new_a + new_b + new_c + new_d
        self.touched_walls = (
            (new_a & flag(a <= walls))
            + (new_b & flag(b <= walls))
            + (new_c & flag(c <= walls))
            + (new_d & flag(d <= walls))
        )
        outcome = self._outcomes[equalities]
        self.pieces = (
            (outcome >> 16) - flag(left != 0) - flag(up != 0) - flag(right != 0) - flag(down != 0)
        )
        return outcome & 0xFFFF

    def count_regions(self, free: Bits) -> int:
        """The connected areas of the free floor, by Euler's formula. No box may be lifted."""
        words, stride = self._board.words, self._board.stride
        total = self.islands
        for i in range(words):
            across = free[i] & lowered(free, i, 1, words)
            down = free[i] & lowered(free, i, stride, words)
            blocks = across & down & lowered(free, i, stride + 1, words)
            total += popcount(free[i]) - popcount(across) - popcount(down) + popcount(blocks)
        return total
