"""HoDoKu's regression library, asked as `sokoban sudoku steps --technique CODE --exhaustive`."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks.options import data_option
from sokoban import sudoku
from sokoban.puzzles.sudoku.library import Code, LibraryLine
from sokoban.runtime.sources import read_text

_TARGET = 0.98


@dataclass(frozen=True)
class Case:
    """A line of the library."""

    number: int
    text: str
    line: LibraryLine

    @property
    def forbidden(self) -> bool:
        """Whether the technique must find nothing."""
        return self.line.code.lower().endswith("-x")

    def is_found(self) -> bool:
        """Whether a step has exactly the listed result. In a forbidden case, any step counts."""
        line = self.line
        steps = sudoku.steps(sudoku.parse(self.text), technique=line.code, exhaustive=True)
        if self.forbidden:
            return any(set(line.digits) <= set(step.digits) for step in steps)
        wanted = set(line.eliminations), set(line.placements)
        return any((set(step.eliminations), set(step.placements)) == wanted for step in steps)


def read_cases(path: Path) -> Iterator[Case]:
    _, pieces = read_text(path)
    for number, text in enumerate(map(str.strip, "".join(pieces).splitlines()), 1):
        if not text or text.startswith("#"):
            continue
        try:
            line = LibraryLine.parse(text)
            if Code.parse(line.code) is None:
                raise sudoku.InvalidPuzzle(f"no technique has the code {line.code!r}")
        except sudoku.InvalidPuzzle as error:
            raise click.ClickException(f"{path}, line {number}: {error}") from None
        yield Case(number, text, line)


@click.command()
@data_option("sudoku", "reglib.txt")
@click.option("--code", "prefix", default="", help="Only the lines whose code starts with this.")
def reglib(data: Path, prefix: str) -> None:
    """Look for each step of HoDoKu's regression library.

    Exits with 1 if fewer than 98% are found, or any that must not be.
    """
    path = data / "reglib.txt"
    cases = [case for case in read_cases(path) if case.line.code.startswith(prefix)]
    if not cases:
        raise click.ClickException(f"{path} has no line whose code starts with {prefix!r}")

    found: set[Case] = set()
    began = time.process_time()
    click.echo("Code     Lines  Found  CPU s  Wrong at line")
    for code in sorted({case.line.code for case in cases}):
        group = [case for case in cases if case.line.code == code]
        start = time.process_time()
        hits = [case for case in group if case.is_found()]
        found.update(hits)
        wrong = " ".join(str(case.number) for case in group if (case in hits) == case.forbidden)
        seconds = time.process_time() - start
        click.echo(f"{code:<8} {len(group):>5} {len(hits):>6} {seconds:>6.2f}  {wrong}".rstrip())

    expected = {case for case in cases if not case.forbidden}
    share = len(found & expected) / len(expected) if expected else 1.0
    click.echo(f"\nSteps found: {len(found & expected)} of {len(expected)} ({share:.1%})")
    click.echo(
        f"Must-not-find cases found: {len(found - expected)} of {len(cases) - len(expected)}"
    )
    click.echo(f"CPU time: {time.process_time() - began:.1f} s")
    if share < _TARGET or found - expected:
        raise SystemExit(1)
