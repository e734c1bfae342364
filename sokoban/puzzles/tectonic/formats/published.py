"""The puzzlekit and Janko forms: a table of givens, then one of block labels."""

from __future__ import annotations

from collections.abc import Sequence

from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.names import quoted
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.tectonic.formats.tables import (
    NumberedLine,
    WordTable,
    grid_of,
    size,
    table_lines,
)
from sokoban.puzzles.tectonic.grid import TectonicGrid
from sokoban.puzzles.tectonic.parts import PuzzleParts
from sokoban.runtime.text import clean_line

_JANKO_SECTIONS = ("begin", "setup", "problem", "areas", "solution", "moves", "end")
_JANKO_NOTES = ("title", "author", "source", "date", "rights", "info")
_GENRES = ("suguru", "tectonic", "tectonics", "capsules", "kapseln")


def read_puzzlekit(lines: Sequence[NumberedLine]) -> PuzzleParts:
    header = lines[0]
    words = header.text.split()
    rows, columns = size(words[0], words[1], header)
    givens = WordTable("givens", header, lines[1 : rows + 1], rows, columns).digits()
    labels = WordTable("blocks", lines[rows], lines[rows + 1 :], rows, columns)
    return PuzzleParts(_grid(rows, columns, labels), givens)


def _grid(rows: int, columns: int, labels: WordTable) -> TectonicGrid:
    if "-" in labels.words:
        raise labels.error(labels.words.index("-"), "is not a block label")
    return TectonicGrid(rows, columns, labels.words)


def janko_section(text: str) -> str | None:
    name = text.lower().removeprefix("[").removesuffix("]")
    return name if name in _JANKO_SECTIONS else None


def read_janko(lines: Sequence[NumberedLine]) -> PuzzleParts:
    settings: dict[str, NumberedLine] = {}
    sections: dict[str, list[NumberedLine]] = {}
    section = "setup"
    for line in lines:
        if name := janko_section(line.text):
            if name in sections:
                raise line.error(f"a second {name} section")
            section = name
            sections[name] = [line]
        elif section in ("begin", "setup"):
            key = line.text.split()[0]
            settings[key.lower()] = NumberedLine(line.number, line.text.removeprefix(key).strip())
        elif section == "end":
            raise line.error(f"{quoted(line.text)} follows the end of the puzzle")
        else:
            sections[section].append(line)

    if (genre := settings.get("puzzle")) and not any(
        name in genre.text.lower() for name in _GENRES
    ):
        raise genre.error(f"this puzzle is {quoted(genre.text)}, not suguru")
    height, width = (settings.get(key, settings.get("size")) for key in ("rows", "cols"))
    if height is None or width is None:
        raise lines[0].error("expected 'size', or 'rows' and 'cols'")
    rows, columns = size(height.text, width.text, height)

    def table(name: str, what: str) -> WordTable:
        if name not in sections:
            raise lines[0].error(f"the puzzle has no {name} section")
        return WordTable(what, sections[name][0], sections[name][1:], rows, columns)

    givens = table("problem", "givens").digits()
    notes = [(key, settings[key].text) for key in _JANKO_NOTES if key in settings]
    return PuzzleParts(_grid(rows, columns, table("areas", "blocks")), givens, notes=notes)


def write_puzzlekit(puzzle: Puzzle) -> list[str]:
    givens, labels = _tables(puzzle, "puzzlekit")
    return [f"{puzzle.grid.rows} {puzzle.grid.columns}", *givens, *labels]


def write_janko(puzzle: Puzzle) -> list[str]:
    givens, labels = _tables(puzzle, "janko")
    notes = [("title", puzzle.title), *puzzle.notes]
    return [
        "begin",
        "puzzle suguru",
        *(f"{key} {clean_line(text)}" for key, text in notes if text and key in _JANKO_NOTES),
        f"rows {puzzle.grid.rows}",
        f"cols {puzzle.grid.columns}",
        "problem",
        *givens,
        "areas",
        *labels,
        "end",
    ]


def _tables(puzzle: Puzzle, format: str) -> tuple[list[str], list[str]]:
    grid = grid_of(puzzle)
    if None in grid.blocks:
        hole = grid.cell_name(grid.blocks.index(None))
        raise InvalidPuzzle(f"{hole} is a hole, which the {format} format cannot show")
    givens = table_lines((digit or "-" for digit in puzzle.givens), grid.columns)
    return givens, table_lines(((block or 0) + 1 for block in grid.blocks), grid.columns)
