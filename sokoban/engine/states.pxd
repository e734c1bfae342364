# A state as the compiled searches hold it, and as the key of a hash table.

from sokoban.engine.board cimport Board
from sokoban.native.bits cimport Bits, Word, clear, copy, drop, mix, put, same
from sokoban.native.hash_table cimport HashTable, key_of
from sokoban.native.memory cimport Arena

cdef struct PackedState:
    Word player    # the lowest square of the player's region; the very square where moves count
    Word boxes[1]  # really `board.words` long. Some searches attach more words after these

ctypedef PackedState* States

# `words` is always the number of words after `player`, attached ones included.

cdef inline States new_state(Arena arena, int words) except NULL:
    return <States>arena.words(1 + words)

cdef inline void copy_state(States out, States state, int words) noexcept nogil:
    copy(<Bits>out, <Bits>state, 1 + words)

cdef inline bint same_state(States a, States b, int words) noexcept nogil:
    return same(<Bits>a, <Bits>b, 1 + words)

cdef inline States load_state(Board board, States out, object boxes, int player) except NULL:
    clear(out.boxes, board.words)
    for square in boxes:
        put(out.boxes, square)
    out.player = player
    return out

cdef inline void move_box(Bits boxes, int source, int target) noexcept nogil:
    drop(boxes, source)
    put(boxes, target)

cdef inline Word state_code(States state, int words) noexcept nogil:
    cdef int i
    cdef Word code = 0
    for i in range(words):
        code = (code ^ state.boxes[i]) * 0x9E3779B97F4A7C15ULL
        code ^= code >> 32
    code = (code ^ state.player) * 0x9E3779B97F4A7C15ULL
    return mix(code ^ code >> 32)

cdef inline HashTable state_table(Arena arena, int words, int value_bytes):
    return HashTable(arena._budget, 1 + words, (value_bytes + 7) // 8)

cdef inline States stored_state(HashTable table, int number) noexcept nogil:
    return <States>key_of(table, number)

cdef inline int find_state(HashTable table, States state, Word code) noexcept nogil:
    return table.find(<Bits>state, code)

cdef inline int add_state(HashTable table, States state, Word code) noexcept nogil:
    return table.add(<Bits>state, code)
