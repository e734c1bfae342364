"""A user's own heuristic and detectors: what they declare, and whether their answers make sense."""

from __future__ import annotations

import math
import numbers
import reprlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from sokoban.deadlocks.detector import Detector
from sokoban.deadlocks.registry import DETECTORS
from sokoban.engine.distances import DistanceTable
from sokoban.errors import InvalidPlugin
from sokoban.heuristics.heuristic import Heuristic
from sokoban.heuristics.registry import REGISTRY
from sokoban.model import Level
from sokoban.solver.callbacks import PythonDetector, PythonHeuristic
from sokoban.state import State

# Larger estimates count as this, which keeps sums of them apart from UNREACHABLE.
_LARGEST_ESTIMATE = 1 << 26
# An estimate is rounded up, but 3.0000000001 is meant to be 3.
_ROUNDING_ERROR = 1e-9


class Plugin(NamedTuple):
    kind: str
    name: str
    function: Callable[[State], Any]
    declared: bool
    """Whether it says that it is admissible, or sound."""

    def __str__(self) -> str:
        return f"the {self.kind} {self.name!r}"

    def estimate(self, state: State) -> int:
        """A heuristic's value in whole pushes, or -1 for a dead end."""
        value = self._call(state)
        is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not is_number or not value >= 0:
            raise self._nonsense(value, state, "a number from 0 up, or math.inf for a dead end")
        if self.declared and value > _ROUNDING_ERROR and state.solved:
            raise self._nonsense(value, state, "0 for a solved state, as it is declared admissible")
        if value == math.inf:
            return -1
        return math.ceil(min(value, _LARGEST_ESTIMATE) - _ROUNDING_ERROR)

    def says_dead(self, state: State) -> bool:
        """A detector's answer. It is never asked about a solved state."""
        if state.solved:
            return False
        value = self._call(state)
        # NumPy's booleans are no subclass of Python's. A name is what `State.deadlock` returns.
        is_boolean = type(value).__name__ in ("bool", "bool_")
        if not (is_boolean or value is None or (isinstance(value, str) and value in DETECTORS)):
            raise self._nonsense(value, state, "True for a dead state, and else False or None")
        return bool(value)

    def _call(self, state: State) -> Any:
        try:
            return self.function(state)
        except Exception as error:
            error.add_note(f"Raised by {self} for this state:\n{state}")
            raise

    def _nonsense(self, value: object, state: State, wanted: str) -> InvalidPlugin:
        shown = reprlib.repr(value)
        return InvalidPlugin(f"{self} returned {shown} for {state!r}; it must return {wanted}")


def as_heuristic(heuristic: Any) -> str | Plugin | None:
    if heuristic is None or isinstance(heuristic, str):
        return heuristic
    return _plugin("heuristic", "admissible", heuristic)


def as_detectors(detectors: Any) -> tuple[Plugin, ...]:
    """Each gets a name of its own, under which it is counted."""
    plugins, taken = [], {*DETECTORS, "all", "none"}
    is_one = (
        callable(detectors) or isinstance(detectors, str) or not isinstance(detectors, Iterable)
    )
    for detector in [detectors] if is_one else detectors:
        plugin = _plugin("detector", "sound", detector)
        name, number = plugin.name, 1
        while name in taken:
            number += 1
            name = f"{plugin.name}-{number}"
        taken.add(name)
        plugins.append(plugin._replace(name=name))
    return tuple(plugins)


def _plugin(kind: str, promise: str, given: Any) -> Plugin:
    if isinstance(given, Plugin):
        return given
    function = given() if isinstance(given, type) else given
    if not callable(function):
        raise InvalidPlugin(f"a {kind} must be a function of a State, not {reprlib.repr(function)}")
    name = getattr(function, "name", None) or getattr(function, "__name__", type(function).__name__)
    declared = getattr(function, promise, False)
    if not isinstance(name, str) or not name.isprintable():
        raise InvalidPlugin(f"a {kind}'s name must be one line of text, not {reprlib.repr(name)}")
    if not isinstance(declared, bool):
        shown = reprlib.repr(declared)
        raise InvalidPlugin(f"{promise} must be True or False for the {kind} {name!r}, not {shown}")
    return Plugin(kind, name, function, declared)


class Plugins:
    """The heuristic and the user's detectors of one search."""

    def __init__(self, level: Level, heuristic: str | Plugin, detectors: Sequence[Plugin]) -> None:
        self._level = level
        self.heuristic = heuristic
        self.detectors = detectors
        self._failures: list[BaseException] = []
        self._doubts = [f"{each} is not declared sound" for each in detectors if not each.declared]
        if isinstance(heuristic, Plugin) and not heuristic.declared:
            self.distrust_heuristic()

    def distrust_heuristic(self) -> None:
        name = self.heuristic if isinstance(self.heuristic, str) else self.heuristic.name
        self._doubts.append(f"the heuristic {name!r} is not declared admissible")

    @property
    def proves(self) -> bool:
        """Whether a search with them may say "optimal" or "unsolvable", or raise the bound."""
        return not self._doubts

    @property
    def doubt(self) -> str:
        return f"Nothing is proved, because {self._doubts[0]}."

    def heuristic_on(self, distances: DistanceTable) -> Heuristic:
        if isinstance(self.heuristic, str):
            return REGISTRY[self.heuristic](distances)
        plugin = self.heuristic
        heuristic = PythonHeuristic(distances, self._level, plugin.estimate, self._failures)
        heuristic.admissible = plugin.declared
        return heuristic

    def detectors_on(self, distances: DistanceTable) -> list[Detector]:
        return [
            PythonDetector(distances, self._level, plugin.says_dead, self._failures, plugin.name)
            for plugin in self.detectors
        ]

    def raise_failure(self) -> None:
        """A plug-in's exception stops the search, and waits here for the caller's thread."""
        if self._failures:
            raise self._failures.pop(0)
