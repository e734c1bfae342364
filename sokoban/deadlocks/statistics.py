"""Which detectors are switched on, and what each has done."""

from __future__ import annotations

from collections.abc import Iterable

from cython.cimports.cpython.time import perf_counter_ns


class Counter:
    """How often one detector was asked, how often it cut the search, and how long it took."""

    def __init__(self) -> None:
        self.calls = self.cuts = self.nanoseconds = self.readings = 0


class DetectorStatistics:
    """A counter for each detector that is on, which all the pruners of one thread share.

    With `timed` they clock every call, which slows a search down but does not change it.
    """

    def __init__(self, enabled: Iterable[str], timed: bool = False) -> None:
        self.counters = {name: Counter() for name in enabled}
        self.timed = timed

    def counts(self) -> dict[str, tuple[int, int]]:
        """Calls and cuts of each detector."""
        return {name: (counter.calls, counter.cuts) for name, counter in self.counters.items()}

    def seconds(self) -> dict[str, float]:
        # A reading of the clock takes longer than the cheapest detectors, so it is taken off.
        costs = []
        for _ in range(10):
            start = perf_counter_ns()
            for _ in range(99):
                perf_counter_ns()
            costs.append((perf_counter_ns() - start) / 100.0)
        return {
            name: max(counter.nanoseconds - counter.readings * min(costs), 0) / 1e9
            for name, counter in self.counters.items()
        }
