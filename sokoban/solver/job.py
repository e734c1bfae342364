"""What the threads that work on one level share."""

from __future__ import annotations

import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sokoban.model import Square
from sokoban.native.memory import Budget
from sokoban.search.meeting import MeetingTable
from sokoban.search.parent_links import ParentLinks


class Layout(NamedTuple):
    """The part of a level that is played on."""

    floor: frozenset[Square]
    boxes: frozenset[Square]
    goals: frozenset[Square]
    player: Square


class Finished(Exception):
    """Raised by the strategy that settles the level."""

    def __init__(self, pushes: Sequence[tuple[Square, Square]] | None, strategy: str = "") -> None:
        """Each push is a box's square before and after. None says that there is no solution."""
        super().__init__()
        self.pushes = pushes
        self.strategy = strategy


@dataclass
class Job:
    layout: Layout
    budget: Budget
    disabled: Collection[str] = ()
    nontrivial: bool = False
    threads: int = 1
    way_out: Square | None = None
    """A square that the player must be able to walk to at the end."""
    best: tuple[str, Sequence[tuple[Square, Square]]] | None = None
    """The strategy that found the best solution so far, and its pushes."""
    settled: bool = False
    """Whether the strategies should end, as when another thread has the answer."""
    watched: bool = False
    """Whether anyone wants to see the best position so far."""
    lock: threading.Lock = field(default_factory=threading.Lock)
    parent_links: list[ParentLinks] = field(default_factory=list)
    """By the identity that each search has in the meeting table."""
    learned: list[tuple[int, bool, bytes]] = field(default_factory=list)
    """Learned deadlocks for the other threads: their finder, their direction and their records."""
    _meeting: MeetingTable | None = None

    @property
    def meeting(self) -> MeetingTable:
        with self.lock:
            if self._meeting is None:
                affordable = (self.budget.limit // (8 * 18)).bit_length() - 1
                useful = 10 + 2 * len(self.layout.boxes)
                self._meeting = MeetingTable(self.budget, max(8, min(21, affordable, useful)))
            return self._meeting
