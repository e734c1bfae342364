from sokoban.engine.macros cimport Macros
from sokoban.engine.states cimport States
from sokoban.engine.types cimport Moves
from sokoban.native.bits cimport Bits, Ints, Word
from sokoban.native.hash_table cimport HashTable, value_of
from sokoban.native.memory cimport Buffer
from sokoban.planning.move_evaluator cimport Advisors, MoveEvaluator
from sokoban.planning.novelty cimport Novelty
from sokoban.planning.packing_planner cimport PackingPlanner
from sokoban.search.quick cimport QuickSearch

cdef struct FessNode:
    Word key         # the weight of its path, and under that the best score on it
    Word score       # its own
    bint is_partial  # whether two moves of one box can lead where none of its moves does

cdef inline FessNode* fess_node(HashTable table, int number) noexcept nogil:
    return <FessNode*>value_of(table, number)

cdef class FeatureSearch(QuickSearch):
    cdef MoveEvaluator _evaluator
    cdef PackingPlanner _planner
    cdef Novelty _novelty
    cdef Macros _macros
    cdef HashTable _cells
    cdef Buffer _move_store, _rank_store
    cdef Moves _moves
    cdef States _child
    cdef Bits _child_reach, _free, _movable
    cdef Ints _squares
    cdef int _move_words, _turn, _best_cell, _count
    cdef Word _code
    cdef void step(self) noexcept nogil
    cdef void _resume(self, Word origin) noexcept nogil
    cdef int _next_cell(self) noexcept nogil
    cdef void _arrive(self, Word key, Word origin) noexcept nogil
    cdef Word _key_code(self, States state, Word boxes_code) noexcept nogil
    cdef int _cell_of(self, Word score) noexcept nogil
    cdef void _expand(self, int width, bint first_time) noexcept nogil
    cdef bint _generate(self, bint first_time) noexcept nogil
    cdef void _look_ahead(self, Moves moves, int count) noexcept nogil
    cdef void _make_child(self, Moves move) noexcept nogil
    cdef int _test_child(self, Moves move) noexcept nogil
    cdef bint _consult(self, Advisors advisor, Word score, int cell, Word weight) noexcept nogil
    cdef int _take_best(self, Bits ranks) noexcept nogil
    cdef Word _rank(self, Moves move) noexcept nogil
    cdef void _push(self, int cell, Word weight, Moves move, Word made) noexcept nogil
    cdef void _queue(self, int cell, Word weight, Moves move) noexcept nogil
