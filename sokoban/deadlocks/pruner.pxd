from cpython.time cimport perf_counter_ns

from sokoban.deadlocks.detector cimport Detector, Queries
from sokoban.deadlocks.statistics cimport Counter
from sokoban.engine.board cimport Board
from sokoban.engine.distances cimport DistanceTable
from sokoban.native.bits cimport Bits, Count
from sokoban.native.memory cimport Arena

ctypedef void** Detectors  # ends with NULL

cdef class Pruner:
    cdef readonly Board board
    cdef readonly DistanceTable distances
    cdef readonly object statistics, shared
    cdef Counter dead_squares  # for the searches that read `distances.alive` themselves
    cdef list _owned
    cdef Arena _arena
    cdef Detectors _square, _move, _lookup, _position, _restrict, _plugins
    cdef void* _latest  # the detector that last said dead
    cdef Queries _query
    cdef Bits _reach, _movable
    cdef bint _timed
    cdef Detectors _line_up(self, list detectors) except NULL
    cdef bint bad_square(self, int square, int side) noexcept nogil
    cdef bint bad_move(self, Bits boxes, int moved, int side, bint whole) noexcept nogil
    cdef bint known_dead(self, Bits boxes, int player, bint whole) noexcept nogil
    cdef bint bad_start(self, Bits boxes, int player) noexcept nogil
    cdef bint bad_position(
        self, Bits boxes, Bits reach, int player, int moved, bint whole
    ) noexcept nogil
    cdef bint plugin_rejects(self, Bits boxes, int player) noexcept nogil
    cdef bint restrict(self, Bits out, Bits boxes, Bits reach, bint whole) noexcept nogil
    cdef object first_to_fire(self, Bits boxes, int player)

cdef inline void count_cut(Detector detector, int calls) noexcept nogil:
    detector.counter.calls += calls
    detector.counter.cuts += 1

cdef inline bint ask(Pruner pruner, Detector detector) noexcept nogil:
    # Put the pruner's query to one detector, and count the call.
    cdef Count since = 0
    cdef bint dead
    if not (pruner._query.whole or detector.subsets):
        return False
    if pruner._timed:
        since = perf_counter_ns()
    dead = detector.is_dead(pruner._query)
    if pruner._timed:
        detector.counter.nanoseconds += perf_counter_ns() - since
        detector.counter.readings += 1
    detector.counter.calls += 1
    if dead:
        detector.counter.cuts += 1
        pruner._latest = <void*>detector
    return dead

cdef inline bint ask_all(Pruner pruner, Detectors stage) noexcept nogil:
    while stage[0]:
        if ask(pruner, <Detector>stage[0]):
            return True
        stage += 1
    return False
