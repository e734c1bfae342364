cdef extern from "Python.h":
    # Keeps the garbage collector from clearing the fields that `__dealloc__` reads. The object must
    # not be able to lead back to itself. Cython ignores `no_gc` on a class that is written in .py.
    void keep_fields "PyObject_GC_UnTrack"(void* owner) noexcept
