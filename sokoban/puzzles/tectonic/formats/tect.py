"""Our own format, which keeps the player's entries and struck options. See docs/tectonic.md."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sokoban.puzzles.common.names import quoted
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.step import Candidate
from sokoban.puzzles.tectonic.formats.tables import (
    NumberedLine,
    WordTable,
    grid_of,
    table_lines,
)
from sokoban.puzzles.tectonic.grid import TectonicGrid, cell_name, check_size
from sokoban.puzzles.tectonic.parts import PuzzleParts
from sokoban.runtime.text import clean_line

VERSION = 1
HEADER = re.compile(r"tectonic\s+([0-9]{1,9})", re.I)
_SECTIONS = ("[blocks]", "[givens]", "[entries]", "[struck]")


def read_tect(lines: Sequence[NumberedLine]) -> PuzzleParts:
    header = lines[0]
    version = int(header.text.split()[1])
    if version != VERSION:
        advice = "; a newer release of sokoban reads it" if version > VERSION else ""
        raise header.error(f"this is version {version} of the .tect format, not {VERSION}{advice}")
    notes: list[tuple[str, str]] = []
    sections: dict[str, list[NumberedLine]] = {}
    section: list[NumberedLine] = []
    for line in lines[1:]:
        if line.text.startswith("["):
            if (name := line.text.lower()) not in _SECTIONS or name in sections:
                raise line.error(
                    f"unexpected {quoted(line.text)}: each of {', '.join(_SECTIONS)} may come once"
                )
            section = sections[name] = [line]
        elif section:
            section.append(line)
        elif ":" in line.text:
            key, _, text = line.text.partition(":")
            notes.append((key.strip().lower(), text.strip()))
        else:
            raise line.error(f"expected 'name: text' or [blocks], not {quoted(line.text)}")
    if len(blocks := sections.get("[blocks]", [])) < 2:
        raise header.error("the puzzle has no [blocks]")
    rows, columns = len(blocks) - 1, len(blocks[1].text.split())
    with blocks[0].in_errors():
        check_size(rows, columns)

    tables = {
        name[1:-1]: WordTable(
            name[1:-1].replace("struck", "struck options"), heading, body, rows, columns
        )
        for name, (heading, *body) in sections.items()
    }
    labels = [None if word == "." else word for word in tables["blocks"].words]
    givens, entries = (
        tables[name].digits() if name in tables else [0] * len(labels)
        for name in ("givens", "entries")
    )
    struck = _struck(tables["struck"]) if "struck" in tables else ()
    return PuzzleParts(TectonicGrid(rows, columns, labels), givens, entries, struck, notes)


def _struck(table: WordTable) -> Iterator[Candidate]:
    for cell, word in enumerate(table.words):
        if not re.fullmatch(r"[1-9]+|\.", word):
            raise table.error(cell, "is not a list of digits")
        yield from ((cell, int(digit)) for digit in word.strip("."))


def write_tect(puzzle: Puzzle) -> list[str]:
    grid, entries = grid_of(puzzle), dict(puzzle.entries)
    struck = [""] * len(grid.cells)
    for cell, digit in sorted(puzzle.struck):
        struck[cell] += str(digit)
    tables: dict[str, Sequence[object]] = {
        "[blocks]": [block is not None and _letters(block) for block in grid.blocks],
        "[givens]": puzzle.givens,
        "[entries]": [entries.get(cell) for cell in grid.cells],
        "[struck]": struck,
    }
    notes = [("title", puzzle.title), *puzzle.notes]
    lines = [f"tectonic {VERSION}"]
    lines += (f"{_key(key)}: {clean_line(text)}" for key, text in notes if text.strip())
    for name, words in tables.items():
        if any(words):
            lines += (
                name,
                *table_lines((word or "." for word in words), grid.columns, aligned=True),
            )
    return lines


def _letters(block: int) -> str:
    """a to z, then aa: lower case, to be unlike the names of columns."""
    return cell_name(block, block + 1).removesuffix("1").lower()


def _key(name: str) -> str:
    return "-".join(re.findall(r"\w+", name)) or "note"
