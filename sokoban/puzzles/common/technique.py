"""Techniques, and how their steps are looked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from sokoban.errors import Cancelled
from sokoban.puzzles.common.names import look_up
from sokoban.puzzles.common.options import Options
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Step

if TYPE_CHECKING:
    from threading import Event

LEVELS = ("Easy", "Medium", "Hard", "Unfair", "Extreme")
BRUTE_FORCE = "brute-force"

KindOptions = TypeVar("KindOptions", bound=Options, covariant=True)


def level_named(name: str) -> str:
    return look_up(name, {level: level for level in LEVELS}, "level")


@dataclass(frozen=True)
class FinderContext(Generic[KindOptions]):
    """What a finder is given besides the position: the options, and a way to be cancelled."""

    options: KindOptions
    listing: bool = False
    """Whether every step is wanted. If not, only the first is taken, so it should be the best."""
    cancel: Event | None = None

    def check(self) -> None:
        """Raise `Cancelled` if the caller has asked to stop. Call it every few milliseconds."""
        if self.cancel is not None and self.cancel.is_set():
            raise Cancelled("the search was cancelled")


Finder: TypeAlias = Callable[[Position, FinderContext[Any]], Iterator[Step]]
"""Yields steps that each change something, and leaves the position as it is."""


@dataclass(frozen=True)
class Technique:
    """An entry of a technique list."""

    id: str
    """Its key in configurations: "naked-pair"."""
    name: str
    category: str
    level: str
    score: int
    enabled: bool
    module: str
    """Where `FINDERS[id]` is its finder. The module is imported when first needed."""
    codes: tuple[str, ...] = ()
    """The library codes of the steps that it finds."""
    needs_unique: bool = False
    """Whether it is sound only in a puzzle with one solution."""
    only_9x9: bool = False

    def steps(self, position: Position, context: FinderContext[Any]) -> Iterator[Step]:
        if self.needs_unique and not position.unique:
            return iter(())
        if self.only_9x9 and len(position.grid.digits) != 9:
            return iter(())
        return _finder(self.module, self.id)(position, context)


@cache
def _finder(module: str, technique: str) -> Finder:
    finder: Finder = import_module(module).FINDERS[technique]
    return finder
