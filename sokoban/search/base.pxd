from sokoban.deadlocks.pruner cimport Pruner
from sokoban.engine.board cimport Board
from sokoban.engine.types cimport NODE_LIMIT
from sokoban.native.bits cimport Count
from sokoban.native.memory cimport Arena

cdef class Search:
    cdef readonly Board board
    cdef Pruner pruner
    cdef Arena arena
    cdef readonly Count nodes, generated, duplicates, reexpansions, iterations
    cdef Count _node_limit
    cdef readonly int bound
    cdef int outcome
    cdef void step(self) noexcept nogil

cdef inline bint count_node(Search search) noexcept nogil:
    # Call before each expansion. False ends the search instead.
    if search.nodes == search._node_limit:
        search.outcome = NODE_LIMIT
        return False
    search.nodes += 1
    return True
