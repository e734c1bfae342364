cimport cython

from sokoban.puzzles.sudoku.chains.proof_store cimport ProofStore
from sokoban.puzzles.sudoku.chains.link_graph cimport LinkGraph
from sokoban.native.bits cimport Bits, Ints

@cython.final
cdef class AlternatingSearch:
    cdef LinkGraph _graph
    cdef ProofStore _store
    cdef object _check
    cdef bint _grouped, _thorough
    cdef int _shortest  # the links from which a chain qualifies

    cdef Ints _queue
    cdef int _reached  # the length of `_queue`
    cdef Ints _stamps  # a state has been reached if its entry is `_stamp`, so none needs clearing
    cdef int _stamp
    cdef Ints _parent, _reason, _depth  # for each state

    cdef Ints _path, _reasons  # the nodes and links of the chain in hand
    cdef Bits _victims  # the candidates that it eliminates
    cdef Bits _outside  # those of a loop that come from sets, or from links between cells
    cdef Bits _textbook  # those of `_outside` that lie in no cell of the loop
    cdef Ints _places  # scratch

    # For `_longer_loops`: the nodes on the path, and each literal's distance from closing it.
    cdef Ints _used, _distance
    cdef int _effort, _limit  # the work left, and the length of the loops wanted

    cdef void _longer_loops(self) except *
    cdef void _lock(self, int locked, int a, int b) noexcept
    cdef void _breadth_first(self, int start, int longest, bint simple) noexcept
    cdef void _visit(self, int state, int parent, int reason, bint simple) noexcept
    cdef int _trace(self, int state) noexcept
    cdef void _offer(self, int kind, int state) except *
    cdef void _offer_path(self, int kind, int links) except *
    cdef void _close(self, int links) except *
    cdef void _extend_loop(self, int links, bint grouped) except *
    cdef bint _is_grouped(self, int node, int reason) noexcept
