"""The list of all steps, or of backdoors: its rows, grouped and filtered. Nothing here draws."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sokoban.puzzles.common.backdoors import Backdoors
from sokoban.puzzles.common.grid import Grid, listed
from sokoban.puzzles.common.listing import RankedStep
from sokoban.puzzles.common.names import plain
from sokoban.puzzles.common.step import Step, removals

GROUPINGS = ("technique", "result", "none")


@dataclass(frozen=True)
class Entry:
    step: Step
    result: str
    """What it changes: "r1c2≠5"."""
    measures: tuple[int, ...] = ()
    """Direct singles, singles and score. A backdoor has none."""
    twin: int = 1
    """Its number among the steps with the same technique and result."""


@dataclass(frozen=True)
class Row:
    text: str
    entry: Entry
    """For a heading, the best of its group."""
    group: str = ""
    is_heading: bool = False


class StepList:
    """`using` is the preset that finishes the puzzle after a backdoor, if these are backdoors."""

    def __init__(
        self, grid: Grid, entries: Sequence[Entry], using: str = "", note: str = ""
    ) -> None:
        self._grid = grid
        self.entries = entries
        self.using = using
        self.note = note
        self.grouping = "none" if using else GROUPINGS[0]
        self.query = ""
        self.opened: set[str] = set()
        self.rows: list[Row] = []
        self.matching = self.chosen = 0
        self._arrange()

    @staticmethod
    def of_steps(grid: Grid, ranked: Iterable[RankedStep]) -> StepList:
        entries, seen = [], Counter[tuple[str, str]]()
        for each in ranked:
            result = _result(grid, each.step)
            seen[each.step.technique, result] += 1
            measures = each.direct_singles, each.singles, each.score
            entries.append(Entry(each.step, result, measures, seen[each.step.technique, result]))
        return StepList(grid, entries)

    @staticmethod
    def of_backdoors(grid: Grid, found: dict[str, Backdoors], using: str) -> StepList:
        """`found` has the searches for "cells", "candidates" or both."""
        finisher = "singles finish" if using == "singles" else "the progress list finishes"
        entries, notes = [], []
        for sort, search in found.items():
            if search.size == 0:
                return StepList(grid, [], using, f"None is needed: {finisher} the puzzle.")
            if search.size is None:
                notes.append(f"No backdoor of so few {sort} exists.")
            elif search.truncated:
                notes.append(f"More backdoors of {sort} exist.")
            everywhere = tuple(sorted({cell for each in search.found for cell, _ in each}))
            for backdoor in search.found:
                step = Step(technique="Backdoor", text="", cells=everywhere * (search.size == 1))
                if sort == "cells":
                    given = listed(f"{grid.cell_name(cell)} is {digit}" for cell, digit in backdoor)
                    step = replace(step, placements=backdoor)
                else:
                    given, step = removals(grid, backdoor), replace(step, eliminations=backdoor)
                text = f"Once it is known that {given}, {finisher} the puzzle. This is a guess."
                entries.append(Entry(replace(step, text=text), _result(grid, step)))
        return StepList(grid, entries, using, " ".join(notes))

    @property
    def step(self) -> Step | None:
        return self.rows[self.chosen].entry.step if self.rows else None

    def group_by(self, grouping: str) -> None:
        self.grouping, self.chosen = grouping, 0
        self._arrange()

    def filter(self, query: str) -> None:
        self.query, self.chosen = query, 0
        self._arrange()

    def fold(self, opened: bool | None = None) -> None:
        """Open or close the chosen row's group; with None, whichever it is not."""
        if self.rows and (group := self.rows[self.chosen].group):
            opened = group not in self.opened if opened is None else opened
            self.opened = self.opened | {group} if opened else self.opened - {group}
            self._arrange()
            self.chosen = next(index for index, row in enumerate(self.rows) if row.group == group)

    def _arrange(self) -> None:
        entries = [each for each in self.entries if self._matches(each)]
        self.matching, self.rows = len(entries), []
        groups: dict[object, list[Entry]] = {}
        for index, entry in enumerate(entries):
            keys = {"technique": entry.step.technique, "result": entry.result, "none": index}
            groups.setdefault(keys[self.grouping], []).append(entry)
        for key, (best, *others) in groups.items():
            if not others:
                self.rows.append(Row(self._text(best, whole=True), best))
                continue
            group = str(key)
            self.rows.append(Row(f"{len(others) + 1} × {group}", best, group, is_heading=True))  # noqa: RUF001
            if group in self.opened:
                self.rows += [Row(self._text(each), each, group) for each in (best, *others)]

    def _text(self, entry: Entry, whole: bool = False) -> str:
        """Under a heading, only what the heading leaves unsaid."""
        technique, result = entry.step.technique, entry.result
        twin = f"({entry.twin}) " if entry.twin > 1 else ""
        if self.using:
            return result
        if not whole:
            return twin + (result if self.grouping == "technique" else technique)
        if self.grouping == "technique":
            return f"{twin}{technique}: {result}"
        return f"{twin}{result}: {technique}"

    def _matches(self, entry: Entry) -> bool:
        """Words name the technique. Cells and digits must meet in a candidate that changes."""
        changes = entry.step.placements + entry.step.eliminations
        for word in map(plain, self.query.replace("=", " ").replace("≠", " ").split()):
            if word.isdecimal():
                changes = tuple(each for each in changes if str(each[1]) == word)
            elif word[-1:].isdigit():
                changes = tuple(c for c in changes if word == plain(self._grid.cell_name(c[0])))
            elif word not in plain(entry.step.technique):
                return False
        return bool(changes) or plain(self.query) in _spellings(entry.step.technique)


def _spellings(technique: str) -> set[str]:
    """The runs of two words or more in a name, so that "test 1" is not taken for the digit 1."""
    words = technique.split()
    ends = range(len(words) + 1)
    return {plain("".join(words[start:end])) for start in ends for end in ends[start + 2 :]}


def _result(grid: Grid, step: Step) -> str:
    parts = [f"{grid.cell_name(cell)}={digit}" for cell, digit in sorted(step.placements)]
    cells: dict[int, list[str]] = {}
    for cell, digit in sorted(step.eliminations):
        cells.setdefault(digit, []).append(grid.cell_name(cell))
    return " ".join(parts + [f"{','.join(cells[digit])}≠{digit}" for digit in sorted(cells)])
