cimport cython

from sokoban.native.bits cimport Bits, Bytes, Count, Ints

ctypedef Count* Counts
ctypedef double* Doubles

cdef enum:
    WALLS, GOALS, BOXES, PLAYER  # the planes

cdef inline void* data_of(object array) except NULL:
    # The memory of a contiguous NumPy array, which the caller must keep alive.
    cdef const unsigned char[::1] octets = array.data.cast("B")
    return <void*>&octets[0]

@cython.final
cdef class Games:
    cdef readonly object levels, rules
    cdef readonly int count, area, action_count
    cdef readonly object planes, action_mask, actions, level, rewards, streams
    cdef readonly object solved, terminated, truncated
    cdef list _arrays
    cdef readonly bint by_pushes
    cdef int _offsets[4]  # from a cell to the next one up, right, down and left
    cdef Count _level_count, _max_steps
    cdef double _step_reward, _box_reward, _solved_reward
    # The memory of the arrays, with an item or a row for each game.
    cdef Bytes _codes, _planes, _action_mask, _solved, _terminated, _truncated
    cdef Bytes _boxes_moved  # set by a push or a reset, and cleared by whoever has looked
    cdef Counts _actions, _destinations, _level, _steps
    cdef Counts _player      # a cell: row * width + column
    cdef Counts _loose       # the boxes that are not on goals
    cdef Doubles _rewards
    cdef Bits _streams
    cdef Ints _queue
    cdef Bytes _seen
    cdef object _queue_array, _seen_array
    cdef Bytes plane(self, Count game, int which) noexcept nogil
    cdef int offset(self, Count action) noexcept nogil
    cdef int destination(self, Count game, Count action) noexcept nogil
    cdef void _start(self, Count game, Count level) noexcept nogil
    cdef Count _draw(self, Count game) noexcept nogil
    cdef inline void _play(self, Count game, Count action, Count destination) noexcept nogil
    cdef inline int _move(self, Count game, Count action, Count destination) noexcept nogil
    cdef void _find_pushes(self, Count game) noexcept nogil
