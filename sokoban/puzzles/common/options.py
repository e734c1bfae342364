"""The settings that change what techniques look for. Each kind of puzzle adds its own."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

Value = TypeVar("Value", bool, int, str)


def option(default: Value, meaning: str, allowed: range | tuple[str, ...] | None = None) -> Value:
    """A field of an `Options` class. Numbers and words must say which values are `allowed`.

    `meaning` is its label: the techniques that it acts on, a colon, and what it does.
    """
    declared: Any = field(default=default, metadata={"meaning": meaning, "allowed": allowed})
    value: Value = declared
    return value


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each field is a key of the configuration's `[options]` table."""

    backdoor_cells: bool = option(True, "Backdoors: look for cells to fill in")
    backdoor_candidates: bool = option(False, "Backdoors: look for candidates to remove")
    backdoor_candidate_size: int = option(
        1, "Backdoors: most candidates removed in one", range(1, 4)
    )
    backdoor_limit: int = option(100, "Backdoors: most that are listed", range(1, 1_000_001))

    def for_listing(self) -> Self:
        """The options in force when all the steps of a position are listed."""
        return self

    def exhaustive(self) -> Self:
        """With every optional form on, and every one-per-elimination filter off."""
        return self
