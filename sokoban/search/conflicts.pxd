from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.heuristics.zero_cost_reach cimport ZeroCostReach
from sokoban.native.bits cimport Bits, Count, Ints
from sokoban.search.base cimport Search
from sokoban.search.proof_stack cimport ProofStack

cdef class ConflictSearch(Search):
    cdef PatternDatabase _database
    cdef ZeroCostReach _free_reach
    cdef ProofStack _stack
    cdef Bits _origin, _exits, _boxes, _context, _reach, _fence, _kept, _untried
    cdef Ints _players, _proved, _squares, _kept_proof
    cdef int _words, _roots, _root, _shrink_depth, _kept_size, _shrink_budget
    cdef Count _own_nodes, _shrunk_nodes, _allowance, _give_up_at
    cdef public int seed
    cdef readonly int excess
    cdef void step(self) noexcept nogil
    cdef int excess_over(self, Bits boxes, int player, int budget, int nodes) noexcept nogil
    cdef Bits _set(self, int which) noexcept nogil
    cdef bint _is_known(self, int player, int budget) noexcept nogil
    cdef void _ask(self, int player, int budget, int last) noexcept nogil
    cdef void _seed(self) noexcept nogil
    cdef int _nearest(self, Bits boxes) noexcept nogil
    cdef int _choose_move(self) noexcept nogil
    cdef void _try_move(self, int source, int side) noexcept nogil
    cdef void _add_blockers(self, int stand, int ahead) noexcept nogil
    cdef void _pass_down(self) noexcept nogil
    cdef void _won(self) noexcept nogil
    cdef void _conclude(self) noexcept nogil
    cdef void _keep_proof(self) noexcept nogil
    cdef void _shrink(self) noexcept nogil

cdef inline int steps_apart(int a, int b, int stride) noexcept nogil:
    return abs(a // stride - b // stride) + abs(a % stride - b % stride)
