cimport cython

from sokoban.puzzles.sudoku.chains.proof_store cimport ProofStore
from sokoban.puzzles.sudoku.chains.link_graph cimport LinkGraph
from sokoban.native.bits cimport Bits, Ints

@cython.final
cdef class SetChains:
    cdef LinkGraph _graph
    cdef ProofStore _store
    cdef object _check
    cdef bint _thorough
    cdef int _parts, _row  # the number of parts, and the words in a bit set of them
    cdef Ints _set_of, _digit_of  # for each part
    cdef Ints _first_part  # for each set
    cdef Bits _neighbours  # for each part, a bit set of parts
    cdef Bits _seen  # for each set, the candidates that see all its places of their digit
    cdef Ints _part, _parent, _length, _next  # for each entry; `_next` links those of one bucket
    cdef Ints _heads  # the first entry of each bucket, or -1
    cdef Bits _open  # the parts not yet reached as second set, as third, and as a later one
    cdef Bits _victims

    cdef void _connect(self, bint overlap) except *
    cdef void _search(self, int start, int shortest, int longest) except *
    cdef void _offer(self, int start, int entry, int cells) except *
    cdef void _offer_pair(self, int a, int b) except *
    cdef void _keep_pair(self, int one, int other, int digit, int second) except *
