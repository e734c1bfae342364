"""Where levels come from: text, files, folders, standard input, bundled collections."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal, overload

from sokoban.errors import InvalidLevel, UnreadableInput
from sokoban.formats.decoding import check_size, decode, decode_blocks
from sokoban.formats.entry import Entry, Header
from sokoban.formats.sok import count_boards, read_sok
from sokoban.model import Level
from sokoban.model.text import clean_line, clean_notes

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

_LEVEL_SUFFIXES = (".sok", ".xsb", ".slc")
_BLOCK = 1 << 16
_STORED = (stat.S_IFREG, stat.S_IFDIR)
_XML = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|(?:\w+:)?SokobanLevels|LevelCollection)", re.I)


@overload
def load(source: str | os.PathLike[str], *, strict: Literal[True] = True) -> list[Level]: ...
@overload
def load(source: str | os.PathLike[str], *, strict: bool) -> list[Level | None]: ...
def load(
    source: str | os.PathLike[str], *, strict: bool = True
) -> list[Level] | list[Level | None]:
    """Read every level of a file, a folder or a bundled collection.

    An invalid level raises `InvalidLevel`; with `strict=False` it leaves `None` in its
    place. `read_entries` also gives the reasons and warnings.
    """
    levels = []
    for entry in read_entries(source):
        if strict and entry.level is None:
            title = f" ({entry.title})" if entry.title else ""
            raise InvalidLevel(f"level {entry.number}{title}: {entry.error}")
        levels.append(entry.level)
    return levels


def read_entries(source: str | os.PathLike[str]) -> Iterator[Entry]:
    """Read a file, a folder, "-" (standard input) or a bundled collection, level by level.

    Raises `UnreadableInput`, from the call or while iterating, if a whole input is bad.
    """
    if source == "-":
        return _entries(*read_text("-"))
    name = os.fspath(source)
    if os.path.isdir(name):  # noqa: PTH112 (Path's version raises on over-long names)
        return _read_folder(Path(name))
    if os.path.lexists(name):
        return _read_file(Path(name))
    if "\n" in name:
        raise UnreadableInput("this is text, not a file name; use parse() or Level.from_xsb()")
    bundled = _bundled()
    if isinstance(source, str) and name in bundled:
        return _entries(name, [decode(bundled[name].read_bytes(), name)], name)
    names = f" (bundled: {', '.join(bundled)})" if bundled else ""
    raise UnreadableInput(f"{name or repr(name)}: no such file, folder or collection{names}")


def count_entries(source: str, most: int | None = None) -> int | None:
    """The number of levels, up to `most`. None for an input that can be read only once."""
    if not can_reread(source):
        return None
    if not os.path.lexists(source):
        return sum(1 for _ in read_entries(source))
    count = 0
    for path in _files_under(Path(source)) if Path(source).is_dir() else [Path(source)]:
        try:
            found = _count_file(path, most and most - count)
        except UnreadableInput:
            return None  # reading will come to the fault, after the levels before it
        count += found or path.suffix.lower() in _LEVEL_SUFFIXES
        if count == most:
            break
    return count


def _count_file(path: Path, most: int | None) -> int:
    file, pieces = read_text(path)
    try:
        is_xml, pieces = _sniff(pieces, file)
    except UnreadableInput:
        return 0
    if not is_xml:
        return count_boards(pieces, file, most)
    from sokoban.formats.slc import read_slc

    return sum(1 for _ in islice(read_slc(pieces, file)[1], most))


def can_reread(source: str) -> bool:
    """False for standard input, a pipe or a device."""
    try:
        return source != "-" and stat.S_IFMT(Path(source).stat().st_mode) in _STORED
    except OSError:
        return source != "-"


def parse(text: str) -> Iterator[Entry]:
    """Read the levels in a string, as `read_entries` reads a file."""
    return _entries("<text>", (text[at : at + _BLOCK] for at in range(0, len(text), _BLOCK)))


def bundled_collections() -> tuple[str, ...]:
    """The names of the collections that come with the package."""
    return tuple(_bundled())


def _bundled(suffixes: tuple[str, ...] = _LEVEL_SUFFIXES) -> dict[str, Traversable]:
    from importlib.resources import files  # slow to import

    folder: Traversable
    try:
        folder = files("sokoban.levels")
    except ModuleNotFoundError:
        # In a checkout that is not installed, nothing maps the folder into the package.
        folder = Path(__file__).parents[2] / "levels"
    found = folder.iterdir() if folder.is_dir() else ()
    return {
        Path(file.name).stem: file
        for file in sorted(found, key=lambda file: file.name)
        if file.name.endswith(suffixes)
    }


def read_text(source: str | Path) -> tuple[str, Iterator[str]]:
    """The name of a file or of "-" for messages, and its text in pieces as they are asked for."""
    name = "standard input" if source == "-" else str(source)
    return name, decode_blocks(_read_blocks(source, name), name)


def _read_blocks(source: str | Path, name: str) -> Iterator[bytes]:
    try:
        if source != "-":
            with Path(source).open("rb") as file:
                yield from _blocks(file)
        elif sys.stdin is None:
            raise UnreadableInput(f"{name}: closed")
        elif hasattr(sys.stdin, "buffer"):
            yield from _blocks(sys.stdin.buffer)
        else:
            while text := sys.stdin.read(_BLOCK):
                yield text.encode("utf-8", "replace")
    except OSError as error:
        raise UnreadableInput(f"{name}: {error.strerror or error}") from None


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    # `read` would wait for a pipe to fill the block.
    read = getattr(file, "read1", file.read)
    while block := read(_BLOCK):
        yield block


def _read_file(path: Path, first: int = 1) -> Iterator[Entry]:
    return _entries(*read_text(path), path.stem, first)


def _sniff(pieces: Iterable[str], file: str) -> tuple[bool, Iterator[str]]:
    """Whether the text is XML, and the text again."""
    pieces = iter(pieces)
    head = []
    size = 0
    for piece in pieces:
        head.append(piece.lstrip("\ufeff"))
        if head[-1].strip():
            return bool(_XML.match(head[-1])), chain(head, pieces)
        size += len(piece)
        check_size(size, f"{file}, the blank space")
    raise UnreadableInput(f"{file}: empty, so there are no levels")


def _entries(file: str, pieces: Iterable[str], stem: str = "", first: int = 1) -> Iterator[Entry]:
    is_xml, pieces = _sniff(pieces, file)
    if is_xml:
        from sokoban.formats.slc import read_slc  # spares other formats the XML import

        header, drafts = read_slc(pieces, file)
    else:
        header, drafts = read_sok(pieces, file)
    header = Header(file, clean_line(header.collection or stem), clean_notes(header.notes))
    return (draft.to_entry(number, header) for number, draft in enumerate(drafts, first))


def _read_folder(folder: Path) -> Iterator[Entry]:
    # One entry is held back, to carry the warnings about any files skipped after it.
    held: Entry | None = None
    skipped: list[str] = []
    for path in _files_under(folder):
        number = held.number if held else 0
        for found in _read_member(path, number + 1):
            if isinstance(found, str):
                skipped.append(found)
                continue
            if held:
                yield held
            held = replace(found, warnings=(*skipped, *found.warnings))
            skipped.clear()
    if held is None:
        raise UnreadableInput(f"{folder}: the folder has no level files")
    yield replace(held, warnings=(*held.warnings, *skipped))


def _read_member(path: Path, number: int) -> Iterator[Entry | str]:
    """A file's entries. If it is unreadable: an invalid entry, or a warning for a README."""
    first = number
    try:
        for entry in _read_file(path, first):
            number += 1
            yield entry
    except UnreadableInput as error:
        if path.suffix.lower() in _LEVEL_SUFFIXES or number > first:
            yield Entry(
                number=number, title=path.stem, level=None, error=str(error), file=str(path)
            )
        else:
            yield f"skipped {error}"


def _files_under(folder: Path) -> Iterator[Path]:
    try:
        for path in sorted(folder.iterdir(), key=_natural_order):
            if path.name.startswith("."):
                continue
            if path.is_dir():
                if not path.is_symlink():  # a link could lead in a circle
                    yield from _files_under(path)
            elif path.is_file() or not path.exists():  # a pipe would block; a dead link is news
                yield path
    except OSError as error:
        raise UnreadableInput(f"{folder}: {error.strerror or error}") from None


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """Sort level2 before level10."""
    parts = re.split("([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
