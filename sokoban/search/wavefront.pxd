from sokoban.deadlocks.pruner cimport Pruner
from sokoban.engine.types cimport Pushes
from sokoban.native.bits cimport Bits, Count, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.memory cimport Buffer
from sokoban.search.base cimport Search
from sokoban.search.parent_links cimport ParentLinks

cdef struct Wave:
    int record     # of the boxes
    int node       # the push or pull that began the wave
    int pushes     # from its own end
    bint touches   # whether the front is beside a box; set as the wave takes its next step
    Word front[1]  # the squares that the latest step has reached; really `board.words` long

ctypedef Wave* Waves

cdef class WavefrontSearch(Search):
    cdef Pruner _backward_pruner
    cdef HashTable _table
    cdef ParentLinks _parents
    cdef Buffer _waves, _other_waves, _next_waves
    cdef Bits _boxes, _child, _around, _reach
    cdef Pushes _pushes
    cdef int _words, _backward, _forward_end, _backward_end
    cdef int _size  # of a wave, in words
    cdef Count _walked, _pushed
    cdef bint _met
    cdef void step(self) noexcept nogil
    cdef void _next_layer(self) noexcept nogil
    cdef void _walk(self, Waves wave) noexcept nogil
    cdef void _move_boxes(self, Waves wave) noexcept nogil
    cdef void _move_box(self, Pruner pruner, Waves wave, Pushes push) noexcept nogil
    cdef bint _is_lost(self, Pruner pruner, int player, int moved) noexcept nogil
    cdef int _add_record(self, Bits boxes, Word code) noexcept nogil
    cdef void _begin_wave(self, int record, Word origin, int pushes, Bits front) noexcept nogil
    cdef void _spread_to(self, int record, int node, int pushes, Bits front) noexcept nogil
    cdef void _keep_meeting(self, Buffer waves, int other_end) noexcept nogil
    cdef void _join(self) noexcept nogil

cdef inline Waves wave_at(Buffer waves, Count word) noexcept nogil:
    return <Waves>(waves.data + word)

cdef inline Bits visited(WavefrontSearch search, int record, int backward) noexcept nogil:
    return <Bits>value_of(search._table, record) + backward * search._words
