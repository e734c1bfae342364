"""Writing a collection, a level at a time, as .sok, XSB or SLC."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from sokoban.formats.entry import Entry
from sokoban.formats.sok_text import SokText
from sokoban.model import Level
from sokoban.runtime.files import is_pipe_or_device, replace_file

# Levels wait in memory up to this size, and then on disk. It is also the size of one write.
_BLOCK = 1 << 18


class FileText(Protocol):
    """The text of one file in some format."""

    footer: bytes

    def level(self, item: Level | Entry) -> bytes:
        """The text of the next level."""

    def header(self, collection: str, notes: str) -> bytes:
        """What stands before the levels. It is asked for after them."""

    def left_out(self, item: Level | Entry) -> list[str]:
        """What the level has that the format cannot hold."""


def write_sok(
    path: str | os.PathLike[str],
    levels: Iterable[Level | Entry],
    *,
    collection: str | None = None,
    file_notes: str | None = None,
    run_length: bool = False,
) -> None:
    """Write levels as UTF-8. The file is replaced whole or, on `OSError`, left as it was.

    An invalid entry keeps its text and its place. `collection` and `file_notes` default
    to those of the entries, if they all come from one file.
    """
    with closing(CollectionWriter(Path(path), SokText(run_length=run_length))) as writer:
        for item in levels:
            writer.add(item)
        writer.finish(collection, file_notes)


class CollectionWriter:
    """Takes levels one at a time, and touches the path only in `finish`.

    Until then they wait in a nameless file, which even a kill does not leave behind.
    """

    def __init__(self, path: Path, text: FileText) -> None:
        from tempfile import SpooledTemporaryFile  # slow to import

        self._path = path
        self._text = text
        # Beside the path, since the folder for temporary files is often held in memory.
        folder = None if is_pipe_or_device(path) else str(Path(os.path.realpath(path)).parent)
        self._body = SpooledTemporaryFile(_BLOCK, dir=folder)  # noqa: SIM115
        self._origin: tuple[str, str] | None = None
        self.count = 0
        self.failed = False

    def add(self, item: Level | Entry) -> None:
        if isinstance(item, Entry):
            origin = (item.collection, item.file_notes)
            self._origin = origin if self._origin in (None, origin) else ("", "")
        try:
            self._body.write(self._text.level(item))
        except OSError as error:
            self.failed = True
            raise OSError(error.errno, error.strerror, str(self._path)) from None
        self.count += 1

    def blocks(self, collection: str | None, file_notes: str | None) -> Iterator[bytes]:
        """The bytes of the whole file."""
        name, notes = self._origin or ("", "")
        yield self._text.header(
            name if collection is None else collection, notes if file_notes is None else file_notes
        )
        self._body.seek(0)
        yield from iter(partial(self._body.read, _BLOCK), b"")
        yield self._text.footer

    def finish(self, collection: str | None = None, file_notes: str | None = None) -> None:
        replace_file(self._path, self.blocks(collection, file_notes))

    def close(self) -> None:
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            self._body.close()
