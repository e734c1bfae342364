"""Templates: the ways to lay one digit out on the whole grid, once in every house."""

from __future__ import annotations

from cython.cimports.sokoban.puzzles.sudoku.patterns.cells import (
    Cells,
    both,
    but_first,
    either,
    first_cell,
    from_int,
    houses_through,
    how_many,
    nothing,
    only,
    some,
    to_int,
    without,
)


class TemplateSearch:
    """Finds the cells that some template uses, without listing the 46,656 templates.

    It holds only fixed tables, and looks depth first for one template through each cell.
    """

    def __init__(self) -> None:
        for cell in range(81):
            self._row[cell // 9] = either(self._row[cell // 9], only(cell))
            for other in range(81):
                if houses_through(cell) & houses_through(other):
                    self._peers[cell] = either(self._peers[cell], only(other))

    def used(self, cells: int) -> int:
        """The union of the templates that lie within `cells`."""
        free = from_int(cells)
        used = nothing()
        untried = free
        while some(untried):
            used = either(used, self._through(first_cell(untried), free, 0x1FF))
            untried = without(but_first(untried), used)
        return to_int(used)

    def _through(self, cell: int, free: Cells, rows: int) -> Cells:
        """One way to fill `rows` that uses `cell`, or nothing."""
        rows &= ~(1 << cell // 9)
        if not rows:
            return only(cell)
        free = without(free, self._peers[cell])
        choices = free
        for row in range(9):
            if rows >> row & 1 and how_many(both(free, self._row[row])) < how_many(choices):
                choices = both(free, self._row[row])
        while some(choices):
            rest = self._through(first_cell(choices), free, rows)
            if some(rest):
                return either(rest, only(cell))
            choices = but_first(choices)
        return nothing()
