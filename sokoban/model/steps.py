"""The loops over single moves. They are compiled, since a solution can have millions."""

from __future__ import annotations

import cython

BOX, WALL = 1, 2
"""What a cell holds. A free one is 0."""


def play(cells: bytearray, player: int, width: int, moves: bytearray) -> tuple[int, int]:
    """Make lower-case moves on the cells, and turn those that push into capitals.

    Returns how many were legal, and the player's cell after them. A level is closed, so no index
    can leave the board.
    """
    box, wall = cython.declare(cython.int, BOX), cython.declare(cython.int, WALL)
    for index in range(len(moves)):
        letter = cython.declare(cython.int, moves[index])
        offset = 1 if letter == ord("r") or letter == ord("l") else width
        if letter == ord("l") or letter == ord("u"):
            offset = -offset
        ahead = cython.declare(cython.int, cells[player + offset])
        if ahead == wall or (ahead == box and cells[player + 2 * offset]):
            return index, player
        player += offset
        if ahead == box:
            cells[player], cells[player + offset] = 0, box
            moves[index] = letter - 32
    return len(moves), player


def tally(solution: str) -> tuple[int, int, int, int]:
    """The pushes, box lines, box changes and pushing sessions of LURD with pushes in capitals."""
    pushes = lines = changes = sessions = 0
    # The box last pushed is this far from the player. It starts out of reach.
    down, right = 1 << 30, 0
    before = cython.declare(cython.Py_UCS4, "l")
    for letter in solution:
        vertical = 1 if letter in "dD" else -1 if letter in "uU" else 0
        horizontal = 1 if letter in "rR" else -1 if letter in "lL" else 0
        down -= vertical
        right -= horizontal
        if letter in "LURD":
            pushes += 1
            lines += 1 if letter != before else 0
            changes += 1 if down or right else 0
            sessions += 1 if before in "lurd" else 0
            down, right = vertical, horizontal
        before = letter
    return pushes, lines, changes, sessions
