"""Reading input of any kind: files, folders, standard input and bundled collections."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Collection, Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from sokoban.errors import UnreadableInput
from sokoban.runtime.decoding import decode_blocks
from sokoban.runtime.files import file_identity

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

# Bytes read at a time. Larger blocks take fewer calls, but more memory.
BLOCK_SIZE = 1 << 16
_STORED = (stat.S_IFREG, stat.S_IFDIR)


def read_text(source: str | Path) -> tuple[str, Iterator[str]]:
    """The name of a file or of "-" for messages, and its text in pieces as they are asked for."""
    name = "standard input" if source == "-" else str(source)
    return name, _read_pieces(source, name)


def _read_pieces(source: str | Path, name: str) -> Iterator[str]:
    # An error's traceback would keep the file open, and Windows could not then replace it.
    with closing(_read_blocks(source, name)) as blocks:
        yield from decode_blocks(blocks, name)


def _read_blocks(source: str | Path, name: str) -> Generator[bytes]:
    try:
        if source != "-":
            with Path(source).open("rb") as file:
                yield from _blocks(file)
        elif sys.stdin is None:
            raise UnreadableInput(f"{name}: closed")
        elif hasattr(sys.stdin, "buffer"):
            yield from _blocks(sys.stdin.buffer)
        else:
            while text := sys.stdin.read(BLOCK_SIZE):
                yield text.encode("utf-8", "replace")
    except OSError as error:
        raise UnreadableInput(f"{name}: {error.strerror or error}") from None


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    # `read` would wait for a pipe to fill the block.
    read = getattr(file, "read1", file.read)
    while block := read(BLOCK_SIZE):
        yield block


def can_reread(source: str) -> bool:
    """False for standard input, a pipe or a device."""
    try:
        return source != "-" and stat.S_IFMT(Path(source).stat().st_mode) in _STORED
    except OSError:
        return source != "-"


def bundled_files(suffixes: tuple[str, ...]) -> dict[str, Traversable]:
    """The collections that come with the package and have one of these suffixes, by name."""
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


def source_identities(source: str, suffixes: tuple[str, ...]) -> set[object]:
    """The `file_identity` of each file that a source stands for."""
    if source == "-":
        with suppress(AttributeError, OSError, ValueError):  # closed, or not a file
            status = os.fstat(sys.stdin.fileno())
            return {(status.st_dev, status.st_ino)}
    elif os.path.isdir(source):  # noqa: PTH112 (Path's version raises on over-long names)
        return set(map(file_identity, files_under(Path(source))))
    elif os.path.lexists(source):
        return {file_identity(Path(source))}
    elif bundled := bundled_files(suffixes).get(source):
        return {file_identity(Path(str(bundled)))}
    return set()


def files_under(folder: Path, skip: Collection[Path] = ()) -> Iterator[Path]:
    """The files in a folder and its subfolders, in natural order, without hidden ones."""
    skipped = set(map(file_identity, skip))
    try:
        for path in sorted(folder.iterdir(), key=_natural_order):
            if path.name.startswith(".") or (skipped and file_identity(path) in skipped):
                continue
            if path.is_dir():
                if not path.is_symlink():  # a link could lead in a circle
                    yield from files_under(path, skip)
            # Reading a pipe would block. A dead link is kept, so that its reader reports it.
            elif path.is_file() or not path.exists():
                yield path
    except OSError as error:
        raise UnreadableInput(f"{folder}: {error.strerror or error}") from None


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """Sort level2 before level10."""
    parts = re.split("([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
