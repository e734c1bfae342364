"""A branching undo history. It knows no puzzle: a step is any value that can be compared."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Step = TypeVar("Step")


@dataclass
class _Branch(Generic[Step]):
    """An alternative to the rest of a line, with its own alternatives by place."""

    steps: list[Step]
    forks: dict[int, list[_Branch[Step]]]


class History(Generic[Step]):
    """A tree of steps with one current `line`, of which the first `cursor` steps are done."""

    def __init__(self) -> None:
        self.line: list[Step] = []
        self.cursor = 0
        self._forks: dict[int, list[_Branch[Step]]] = {}

    @property
    def forks(self) -> list[int]:
        """The places on the line from which other branches leave."""
        return sorted(self._forks)

    def branches_at(self, place: int) -> int:
        """How many branches start at a fork, the current line included."""
        return len(self._forks.get(place, ())) + 1

    def seek(self, place: int) -> None:
        self.cursor = max(0, min(len(self.line), place))

    def do(self, steps: Sequence[Step]) -> int | None:
        """Take steps from the cursor. Returns the first place where the line changed, if any."""
        changed = None
        for index, step in enumerate(steps):
            place = self.cursor
            if place == len(self.line):
                self.line += steps[index:]
                self.cursor = len(self.line)
                return place if changed is None else changed
            if self.line[place] != step:
                others = self._forks.setdefault(place, [])
                known = next((n for n, other in enumerate(others) if other.steps[0] == step), None)
                self._enter(place, _Branch([step], {}) if known is None else others.pop(known))
                changed = place if changed is None else changed
            self.cursor += 1
        return changed

    def switch(self) -> int | None:
        """Take the next branch at the last fork passed, or else at the first. Returns that fork."""
        if not (forks := self.forks):
            return None
        self.cursor = max((at for at in forks if at <= self.cursor), default=forks[0])
        self._enter(self.cursor, self._forks[self.cursor].pop(0))
        return self.cursor

    def outline(self) -> Iterator[tuple[int, list[Step]]]:
        """The whole tree, current line first, as places to `seek` and steps to `do` there."""
        pending = [(0, _Branch(self.line, self._forks))]
        while pending:
            place, branch = pending.pop()
            yield place, branch.steps
            # Later forks are popped first, so replaying one never disturbs an earlier fork's steps.
            pending += [(at, other) for at in sorted(branch.forks) for other in branch.forks[at]]

    def _enter(self, place: int, branch: _Branch[Step]) -> None:
        later = {at: self._forks.pop(at) for at in list(self._forks) if at > place}
        self._forks[place].append(_Branch(self.line[place:], later))
        self.line[place:] = branch.steps
        self._forks.update(branch.forks)
