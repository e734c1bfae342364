"""The files that a command writes, and the checks that keep them from replacing its input."""

from __future__ import annotations

import errno
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import click

from sokoban.cli.output import printable
from sokoban.errors import SokobanError
from sokoban.formats.sources import LEVEL_SUFFIXES
from sokoban.runtime.files import file_identity
from sokoban.runtime.sources import source_identities

_PICTURE = re.compile(rb"\x89PNG|GIF8|%PDF|(<\?xml[^>]*>\s*)?<(!DOCTYPE )?svg")


class Destinations:
    """A command's output files. Each is checked as it is added, before any work is done.

    `source` is the command's FILE or FILEs, `suffixes` are those of its bundled collections, and
    `config` is the configuration file that it reads.
    """

    def __init__(
        self,
        source: str | tuple[str, ...] = "",
        suffixes: tuple[str, ...] = LEVEL_SUFFIXES,
        config: Path | None = None,
    ) -> None:
        self._sources = (source,) if isinstance(source, str) else source
        self._suffixes = suffixes
        self._config = config
        self._options: dict[object, str] = {}
        self.paths: list[Path] = []
        """The files so far. The reader of a folder must skip them."""

    def add(
        self, path: Path | None, option: str, is_earlier: Callable[[Path], bool] | None = None
    ) -> None:
        """Add a file that will be replaced.

        One in the input folder is refused unless `is_earlier` finds that it is this command's
        earlier output, so that replacing it loses nothing.
        """
        if path is None:
            return
        if str(path) == "-":
            raise _refusal(option, "name a file; this cannot go to standard output.")
        self._claim(path, option, is_earlier)
        _check_writable(path)

    def add_journal(self, path: Path | None) -> None:
        """Add the file of --resume, which is appended to."""
        if path is not None:
            from sokoban.runtime.journal import is_journal

            self._claim(path, "--resume", is_journal)

    def _claim(self, path: Path, option: str, is_earlier: Callable[[Path], bool] | None) -> None:
        if path.is_dir():  # click refuses other folders, but not "", which becomes "."
            raise _refusal(option, "name a file.")
        identity, name = file_identity(path), printable(str(path))
        if other := self._options.get(identity):
            what = "the journal" if other == "--resume" else f"the same file as {other}"
            raise _refusal(option, f"that is {what}: {name}.")
        self._options[identity] = option
        self.paths.append(path)
        if not path.is_file():
            return
        if self._config is not None and identity == file_identity(self._config):
            raise _refusal(option, f"that is the configuration file: {name}.")
        holders = [source for source, inputs in self._inputs.items() if identity in inputs]
        if not holders:
            return
        if any(source == "-" or not Path(source).is_dir() for source in holders):
            raise _refusal(option, f"that is the input file: {name}. Name another.")
        # These arise when the file cannot be read, or the input falls short without it.
        with suppress(OSError, SokobanError, click.BadParameter):
            if not path.stat().st_size or (is_earlier is not None and is_earlier(path)):
                return
        raise _refusal(
            option,
            f"{name} is in the input folder, and holds something that this run would not write"
            " again. Name another file, or move this one away.",
        )

    @cached_property
    def _inputs(self) -> dict[str, set[object]]:
        return {source: source_identities(source, self._suffixes) for source in self._sources}


def is_picture(path: Path) -> bool:
    """Whether the file is a PNG, GIF, PDF or SVG, which no command takes as input."""
    with path.open("rb") as file:
        return bool(_PICTURE.match(file.read(1000)))


def _refusal(option: str, message: str) -> click.BadParameter:
    return click.BadParameter(message, param_hint=f"'{option}'")


def _check_writable(path: Path) -> None:
    if path.exists():
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        if not path.is_file():  # A pipe or a device is written to directly.
            return
        # Only opening it shows that another program, such as a spreadsheet on Windows, holds it.
        path.open("r+b").close()
    # A file is replaced by renaming a new one, so its folder must be writable too.
    probe = Path(os.path.realpath(path)).with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
