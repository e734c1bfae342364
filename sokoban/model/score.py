"""The five counts by which players compare solutions."""

from __future__ import annotations

from typing import Literal, NamedTuple, Self

from sokoban.model.steps import tally

Criterion = Literal["pushes", "moves", "box-lines", "box-changes", "pushing-sessions"]

ORDERS: dict[Criterion, tuple[str, ...]] = {
    "pushes": ("pushes", "moves", "box_lines", "box_changes", "pushing_sessions"),
    "moves": ("moves", "pushes", "box_lines", "box_changes", "pushing_sessions"),
    "box-lines": ("box_lines", "moves", "pushes", "box_changes", "pushing_sessions"),
    "box-changes": ("box_changes", "moves", "pushes", "box_lines", "pushing_sessions"),
    "pushing-sessions": ("pushing_sessions", "moves", "pushes", "box_lines", "box_changes"),
}
"""For each count that can come first, that and those which break its ties."""

SECONDARY = ORDERS["pushes"][2:]


class Score(NamedTuple):
    """The last three are counted as JSoko does."""

    moves: int
    pushes: int
    box_lines: int
    """Runs of consecutive pushes of one box in one direction."""
    box_changes: int
    """Pushes of another box than the one pushed before. The first push is one."""
    pushing_sessions: int
    """Runs of pushes with no walk between them."""

    @classmethod
    def of(cls, solution: str) -> Self:
        """Of plain LURD with the pushes in capitals."""
        return cls(len(solution), *tally(solution))

    def rank(self, first: Criterion) -> tuple[int, ...]:
        """The counts in the order of their importance. The lesser rank is the better solution."""
        return tuple(getattr(self, name) for name in ORDERS[first])
