"""What the shared machinery needs to know about one kind of puzzle."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from sokoban.puzzles.common.grid import Grid
    from sokoban.puzzles.common.options import Options
    from sokoban.puzzles.common.puzzle import Puzzle
    from sokoban.puzzles.common.step import Step
    from sokoban.puzzles.common.technique import Technique

Check: TypeAlias = Callable[[], None]
"""Called every few milliseconds, and raises to stop the work."""

Selector: TypeAlias = "tuple[Technique, Callable[[Any], Options], Callable[[Step], bool]]"
"""A technique, how to adjust the options for it, and which of its steps are meant."""


class Kind(ABC):
    """Each kind has one instance, `KIND` in `sokoban.puzzles.<name>.kind`."""

    name: str
    catalogue: tuple[Technique, ...]
    """In the default order. The technique that guesses has the id "brute-force"."""
    aliases: Mapping[str, str]
    """Other names by which people know techniques, each with its id."""
    options: Options
    ceilings: tuple[int, int, int, int]
    """The highest score of an Easy, Medium, Hard and Unfair puzzle of 81 cells or fewer."""
    singles: tuple[str, ...]
    """The ids of the techniques that together find all naked and hidden singles."""
    basics: tuple[str, ...]
    """The ids of those that deduce what `Propagator` does. They are the default progress list."""
    presets: Mapping[str, tuple[str, ...]]
    """Named technique lists, beside "singles", "default", "medium" and "hard"."""
    formats: Mapping[str, str]
    """The formats that `write` knows, each with its file suffix."""
    saved_format: str
    """The format that keeps givens, entries and candidates."""
    suffixes: tuple[str, ...]
    """The suffixes that mark a file as puzzles, in a folder or among the bundled collections."""
    generator_options: Mapping[str, str]
    """The keys that `from_options` in the kind's `generator` module reads, each with its help."""

    @abstractmethod
    def split(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Cut lines, lazily and cheaply, into each puzzle's first line number and its text."""

    @abstractmethod
    def parse(self, text: str, line: int) -> Puzzle:
        """Read one piece of `split`. Raises `InvalidPuzzle`, naming the line or the cell."""

    @abstractmethod
    def write(self, puzzle: Puzzle, format: str, *, zeros: bool = False) -> str:
        """The text of a puzzle, ending in a newline."""

    @abstractmethod
    def draw(self, grid: Grid, digits: bytes) -> str:
        """The grid for a terminal, with no final newline."""

    @abstractmethod
    def solutions(
        self,
        grid: Grid,
        digits: bytes,
        method: str = "auto",
        candidates: Sequence[int] | None = None,
        check: Check | None = None,
    ) -> Iterator[bytes]:
        """Every solution, lazily; none if digits clash. `candidates` limits the empty cells."""

    def first_two(
        self,
        grid: Grid,
        digits: bytes,
        method: str = "auto",
        candidates: Sequence[int] | None = None,
        check: Check | None = None,
    ) -> tuple[bytes, ...]:
        return tuple(islice(self.solutions(grid, digits, method, candidates, check), 2))

    def plain_givens(self, text: str) -> tuple[Grid, bytes] | None:
        """A fast path for the commonest text, or None. Unlike `parse`, it ignores clashes."""
        return None

    def foreign(self, file_name: str, head: bytes) -> str | None:
        """Why a file that starts with these bytes cannot be read, if it is another program's."""
        return None

    @abstractmethod
    def resembles(self, text: str) -> bool:
        """Whether a piece is surely meant as a puzzle, even if it cannot be read."""

    def selector(self, name: str) -> Selector | None:
        """Resolve a name for some of a technique's steps, such as a library code."""
        return None

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return kind_named, (self.name,)


def kind_named(name: str) -> Kind:
    kind: Kind = import_module(f"sokoban.puzzles.{name}.kind").KIND
    return kind
