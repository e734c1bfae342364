from sokoban.engine.board cimport Board
from sokoban.heuristics.pattern_database cimport PatternDatabase
from sokoban.native.bits cimport Bits, Count, Ints, Word
from sokoban.native.memory cimport Arena, Buffer

cdef enum:
    MOST_ASIDE = 32

cdef enum:
    # The sets of a frame.
    BOXES      # the position, after the boxes that can vanish have done so
    REACH      # where its player can walk
    CORE       # the boxes that the proof needs
    OPEN       # where the player could walk if there were only those
    CONTEXT    # the boxes that the proofs further down the stack need
    TRIED      # the boxes whose move from side 0 is refuted; three more sets follow
    SETS = 9

cdef struct Frame:
    int player, budget
    int last               # where the move to this position has left its box, or -1
    int source, target     # the move that is being tried; the target is -1 if the box vanishes
    int side, cost         # its side and its reduced cost
    int aside[MOST_ASIDE]  # patterns apart from the core, whose excess adds to its own
    int aside_count
    int core_size          # when `OPEN` was worked out
    Word merged            # a bit for each of `aside` that has joined the core since
    Count first_refutation
    Count nodes_before, shrunk_before
    Word sets[1]           # really `SETS * board.words` long

cdef struct Refutation:
    Count excess  # the cost of a move, and the excess after it of patterns that are in the core
    Word aside    # a bit for each pattern set aside that it needs too

ctypedef Frame* Frames
ctypedef Refutation* Refutations

cdef class ProofStack:
    cdef Board _board
    cdef PatternDatabase _database
    cdef Arena _arena
    cdef Buffer _frames, _refutations
    cdef Count _refutation_count
    cdef Frames top
    cdef Ints proof
    cdef int proof_size, depth, words, _frame_words
    cdef bint push(self) noexcept nogil
    cdef void pop(self) noexcept nogil
    cdef bint is_settled_without_move(self) noexcept nogil
    cdef bint refute(self) noexcept nogil
    cdef int _set_aside(self, int number) noexcept nogil
    cdef void merge(self) noexcept nogil
    cdef void needed(self, Bits out) noexcept nogil
    cdef int core_excess(self) noexcept nogil
    cdef int add_aside(self) noexcept nogil

cdef inline Bits top_set(ProofStack stack, int which) noexcept nogil:
    return <Bits>stack.top.sets + which * stack.words
