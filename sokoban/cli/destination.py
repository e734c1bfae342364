"""The file that `-o` names."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from sokoban.formats import Entry
from sokoban.formats.writer import SokWriter
from sokoban.runtime.interrupts import uninterrupted


def check_destination(path: Path, source: str, option: str = "-o", what: str = "") -> None:
    """Fail now, rather than after a long search."""
    if str(path) == "-":
        message = "name a file; --json prints solutions on standard output."
        raise click.BadParameter(message, param_hint=f"'{option}'")
    if what and os.path.realpath(path) == os.path.realpath(source):
        raise click.BadParameter(f"that is {what}.", param_hint=f"'{option}'")
    if path.exists():
        if path.is_file() and os.path.isfile(source) and path.samefile(source):  # noqa: PTH113
            message = "that is the input file, which would lose any level that is not finished."
            raise click.BadParameter(message, param_hint=f"'{option}'")
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        if not path.is_file():  # A pipe or a device is written to directly.
            return
    # A file is replaced by renaming a new one, so its folder must be writable too.
    probe = Path(os.path.realpath(path)).with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def saving(path: Path | None) -> Iterator[Callable[[Entry], None] | None]:
    """Gives a function that takes entries, and writes them all when the block ends.

    They are written after Ctrl-C too. After a failure, they do not replace an earlier file.
    """
    if path is None:
        yield None
        return
    with closing(SokWriter(path)) as writer:
        finish = uninterrupted()(writer.finish)
        try:
            yield writer.add
        except BaseException as error:
            wanted = isinstance(error, KeyboardInterrupt | BrokenPipeError) or not path.is_file()
            if wanted and writer.count and not writer.failed:
                finish()
            raise
        finish()
