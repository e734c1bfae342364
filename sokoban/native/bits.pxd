# C types, intrinsics and bit-set helpers. They live in a header so that every module inlines them.

ctypedef unsigned long long Word
ctypedef Word* Bits
ctypedef int* Ints
ctypedef unsigned char* Bytes
ctypedef long long Count

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define sokoban_popcount(x) __builtin_popcountll(x)
    #define sokoban_lowest(x) __builtin_ctzll(x)
    #define sokoban_highest(x) (63 - __builtin_clzll(x))
    #define sokoban_prefetch(p) __builtin_prefetch(p)
    #elif defined(_M_X64)
    #include <intrin.h>
    #define sokoban_popcount(x) ((int)__popcnt64(x))
    #define sokoban_prefetch(p) _mm_prefetch((const char *)(p), _MM_HINT_T0)
    static __forceinline int sokoban_lowest(unsigned long long x) {
        unsigned long index;
        _BitScanForward64(&index, x);
        return (int)index;
    }
    static __forceinline int sokoban_highest(unsigned long long x) {
        unsigned long index;
        _BitScanReverse64(&index, x);
        return (int)index;
    }
    #else
    static int sokoban_popcount(unsigned long long x) {
        int n = 0;
        for (; x; x &= x - 1) n++;
        return n;
    }
    static int sokoban_lowest(unsigned long long x) {
        int n = 0, step = 32;
        for (; step; step >>= 1) if (!(x << (64 - step))) { x >>= step; n += step; }
        return n;
    }
    static int sokoban_highest(unsigned long long x) {
        int n = 0, step = 32;
        for (; step; step >>= 1) if (x >> step) { x >>= step; n += step; }
        return n;
    }
    #define sokoban_prefetch(p) ((void)(p))
    #endif
    #if defined(__GNUC__)
    #define sokoban_read_shared(p) __atomic_load_n(p, __ATOMIC_RELAXED)
    #define sokoban_write_shared(p, x) __atomic_store_n(p, x, __ATOMIC_RELAXED)
    #else
    #define sokoban_read_shared(p) (*(volatile unsigned long long *)(p))
    #define sokoban_write_shared(p, x) (*(volatile unsigned long long *)(p) = (x))
    #endif
    #ifdef SOKOBAN_CHECKED
    #include <sanitizer/asan_interface.h>
    #define sokoban_check(holds, complaint) ((holds) ? (void)0 : Py_FatalError(complaint))
    #define sokoban_poison(p, size) ASAN_POISON_MEMORY_REGION(p, size)
    #define sokoban_unpoison(p, size) ASAN_UNPOISON_MEMORY_REGION(p, size)
    #else
    #define sokoban_check(holds, complaint) ((void)(complaint))
    #define sokoban_poison(p, size) ((void)0)
    #define sokoban_unpoison(p, size) ((void)0)
    #endif
    """
    int popcount "sokoban_popcount"(Word x) noexcept nogil
    int lowest "sokoban_lowest"(Word x) noexcept nogil
    int highest "sokoban_highest"(Word x) noexcept nogil
    void prefetch "sokoban_prefetch"(void* address) noexcept nogil
    # For a word that threads share without a lock.
    Word read_shared "sokoban_read_shared"(Word* address) noexcept nogil
    void write_shared "sokoban_write_shared"(Word* address, Word value) noexcept nogil
    # These three do nothing but in the checked build, where a false `check` ends the process, and
    # so does touching memory that is poisoned.
    void check "sokoban_check"(bint holds, const char* complaint) noexcept nogil
    void poison "sokoban_poison"(void* address, Count size) noexcept nogil
    void unpoison "sokoban_unpoison"(void* address, Count size) noexcept nogil

# These give Cython a C type where it would infer a Python object, or too narrow an integer.

cdef inline Word wide(Count x) noexcept nogil:
    return <Word>x

cdef inline int flag(bint condition) noexcept nogil:
    return condition != 0

cdef inline int lesser(int a, int b) noexcept nogil:
    return a if a < b else b

cdef inline int greater(int a, int b) noexcept nogil:
    return a if a > b else b

cdef inline int field(Word x, int shift, int width) noexcept nogil:
    # The `width` bits of `x` from `shift` up.
    return <int>((x >> shift) & ((<Word>1 << width) - 1))

cdef inline Word mix(Word x) noexcept nogil:
    # The SplitMix64 output function (Steele, Lea and Flood).
    x += 0x9E3779B97F4A7C15ULL
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)

cdef inline Word digest(Bits a, int words, Word seed) noexcept nogil:
    # A hash code of some words.
    cdef int i
    for i in range(words):
        seed = (seed ^ a[i]) * 0x9E3779B97F4A7C15ULL
        seed ^= seed >> 32
    return mix(seed)

# Sets of small numbers, as `words` words with a bit for each. The result goes to `out`.

cdef inline int has(Bits a, int i) noexcept nogil:
    check(i >= 0, "a negative member of a set")
    return (a[i >> 6] >> (i & 63)) & 1

cdef inline void put(Bits a, int i) noexcept nogil:
    check(i >= 0, "a negative member of a set")
    a[i >> 6] |= <Word>1 << (i & 63)

cdef inline void drop(Bits a, int i) noexcept nogil:
    a[i >> 6] &= ~(<Word>1 << (i & 63))

cdef inline void clear(Bits out, int words) noexcept nogil:
    cdef int i
    out[0] = 0
    for i in range(1, words):
        out[i] = 0

cdef inline void copy(Bits out, Bits a, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        out[i] = a[i]

cdef inline void union(Bits out, Bits a, Bits b, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        out[i] = a[i] | b[i]

cdef inline void common(Bits out, Bits a, Bits b, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        out[i] = a[i] & b[i]

cdef inline void minus(Bits out, Bits a, Bits b, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        out[i] = a[i] & ~b[i]

cdef inline bint same(Bits a, Bits b, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        if a[i] != b[i]:
            return False
    return True

cdef inline bint meets(Bits a, Bits b, int words) noexcept nogil:
    cdef int i
    cdef Word found = 0
    for i in range(words):
        found |= a[i] & b[i]
    return found != 0

cdef inline bint within(Bits a, Bits b, int words) noexcept nogil:
    cdef int i
    cdef Word outside = 0
    for i in range(words):
        outside |= a[i] & ~b[i]
    return outside == 0

cdef inline int count_common(Bits a, Bits b, int words) noexcept nogil:
    cdef int i, total = 0
    for i in range(words):
        total += popcount(a[i] & b[i])
    return total

cdef inline int size_of(Bits a, int words) noexcept nogil:
    return count_common(a, a, words)

cdef inline int first(Bits a, int words) noexcept nogil:
    # The lowest member, or -1.
    cdef int i
    for i in range(words):
        if a[i]:
            return i * 64 + lowest(a[i])
    return -1

cdef inline int members(Ints out, Bits a, int words) noexcept nogil:
    cdef int i, found = 0
    cdef Word rest
    for i in range(words):
        rest = a[i]
        while rest:
            out[found] = i * 64 + lowest(rest)
            found += 1
            rest &= rest - 1
    return found

cdef inline int sum_over(Bits a, Ints values, int words) noexcept nogil:
    cdef int i, total = 0
    cdef Word rest
    for i in range(words):
        rest = a[i]
        while rest:
            total += values[i * 64 + lowest(rest)]
            rest &= rest - 1
    return total

cdef inline Word raised(Bits a, int i, int by) noexcept nogil:
    # Word i of the set with every member increased by `by`.
    cdef int j = i - (by >> 6)
    cdef Word word = 0
    if j >= 0:
        word = a[j] << (by & 63)
        if j > 0:
            word |= a[j - 1] >> 1 >> (63 - (by & 63))
    return word

cdef inline Word lowered(Bits a, int i, int by, int words) noexcept nogil:
    # Word i of the set with every member decreased by `by`.
    cdef int j = i + (by >> 6)
    cdef Word word = 0
    if j < words:
        word = a[j] >> (by & 63)
        if j + 1 < words:
            word |= a[j + 1] << 1 << (63 - (by & 63))
    return word
