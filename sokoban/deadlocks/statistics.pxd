from cpython.time cimport perf_counter_ns

from sokoban.engine.types cimport DETECTOR_COUNT
from sokoban.native.bits cimport Count

cdef class DetectorStatistics:
    cdef bint on[DETECTOR_COUNT]
    cdef Count calls[DETECTOR_COUNT]
    cdef Count cuts[DETECTOR_COUNT]
    cdef bint timed
    cdef Count nanoseconds[DETECTOR_COUNT]
    cdef Count readings[DETECTOR_COUNT]
    cdef double _reading_cost
    cdef void add(self, int detector, Count calls, Count cuts) noexcept nogil
    cdef bint note(self, int detector, bint cut) noexcept nogil

# Inlined, so that a search that is not timed pays one test of a flag.

cdef inline Count clock_in(DetectorStatistics statistics) noexcept nogil:
    return perf_counter_ns() if statistics.timed else 0

cdef inline void clock_out(DetectorStatistics statistics, int detector, Count since) noexcept nogil:
    if statistics.timed:
        statistics.nanoseconds[detector] += perf_counter_ns() - since
        statistics.readings[detector] += 1

cdef inline bint close_call(DetectorStatistics statistics, int detector, Count since, bint cut) noexcept nogil:
    # Clock out, count the call and hand its verdict back.
    clock_out(statistics, detector, since)
    statistics.calls[detector] += 1
    statistics.cuts[detector] += cut
    return cut
