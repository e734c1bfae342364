# cython: annotation_typing=True
"""The boxes in and beside a small room, proved lost by a sub-search."""

import cython
from cython.cimports.sokoban.deadlocks.detector import Detector, Queries
from cython.cimports.sokoban.deadlocks.learner import Learner
from cython.cimports.sokoban.native.bits import Bits, Ints, common, put

from sokoban.deadlocks.shared import Shared

# In squares. Larger rooms seldom jam, and their sub-searches take long to say so.
_LARGEST_ROOM = 30


@cython.cclass
class SmallRoom(Detector):
    """Hands the room that a box has just moved in to the learner."""

    _learner: Learner
    _room_of: Ints  # by square, from 1; 0 outside the small rooms
    _rooms: Bits  # the squares of each

    def connect(self, shared: Shared) -> None:
        self._learner = shared.learner
        small = [room for room in shared.rooms if len(room) <= _LARGEST_ROOM]
        self._room_of = self.arena.ints(self.board.size)
        self._rooms = self.arena.words((len(small) + 1) * self.board.words)
        for number, room in enumerate(small, 1):
            for square in room:
                self._room_of[square] = number
                put(self._rooms + self._room_of[square] * self.board.words, square)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dead(self, at: Queries) -> cython.bint:
        room, words = self._room_of[at.moved], self.board.words
        if not room:
            return False
        self.board.grow(self._learner.area, self._rooms + room * words)
        common(self._learner.group, self._learner.area, at.boxes, words)
        return self._learner.suspect(at, self.number, 0)
