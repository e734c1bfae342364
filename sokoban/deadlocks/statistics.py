"""Which detectors are switched on, and what each has done."""

from __future__ import annotations

from collections.abc import Collection

from cython.cimports.cpython.time import perf_counter_ns

from sokoban.deadlocks.names import DETECTORS


class DetectorStatistics:
    def __init__(self, disabled: Collection[str] = ()) -> None:
        self.on = [name not in disabled for name in DETECTORS]
        self.calls = [0 for _ in DETECTORS]
        self.cuts = [0 for _ in DETECTORS]
        self.timed = False
        self.nanoseconds = [0 for _ in DETECTORS]
        self.readings = [0 for _ in DETECTORS]

    def start_timing(self) -> None:
        """Clock the detectors from now on. Nothing but `seconds` reads the times."""
        self.timed = True
        # A reading of the clock takes longer than the cheapest detectors, so it is taken off.
        costs = []
        for _ in range(10):
            start = perf_counter_ns()
            for _ in range(99):
                perf_counter_ns()
            costs.append((perf_counter_ns() - start) / 100.0)
        self._reading_cost = min(costs)

    def seconds(self) -> dict[str, float]:
        return {
            name: max(self.nanoseconds[detector] - self.readings[detector] * self._reading_cost, 0)
            / 1e9
            for detector, name in enumerate(DETECTORS)
        }

    def note(self, detector: int, cut: bool) -> bool:
        """Count one call and hand its verdict back."""
        self.calls[detector] += 1
        self.cuts[detector] += cut
        return cut

    def add(self, detector: int, calls: int, cuts: int) -> None:
        self.calls[detector] += calls
        self.cuts[detector] += cuts

    def counts(self) -> dict[str, tuple[int, int]]:
        """Calls and cuts of each detector that is on."""
        return {
            name: (self.calls[detector], self.cuts[detector])
            for detector, name in enumerate(DETECTORS)
            if self.on[detector]
        }
