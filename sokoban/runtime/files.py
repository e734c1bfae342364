"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

# The waits between tries at a rename. Longer ones outlast more readers, but delay the error.
_RETRY_SECONDS = (0.01, 0.04, 0.15, 0.3)


def is_pipe_or_device(path: Path) -> bool:
    return path.exists() and not path.is_file()


def is_closed_pipe(error: BaseException) -> bool:
    """Whether a write failed because its reader has gone. Windows reports that as EINVAL."""
    unnamed = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (unnamed and sys.platform == "win32")


def file_identity(path: Path) -> object:
    """A value that all the names and links of a file share, even before it exists."""
    with suppress(OSError):
        status = path.stat()
        if status.st_ino:  # some of Windows's network drives give every file 0
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def rename_over(source: Path, target: Path) -> None:
    """Windows refuses while any program has the target open, as a virus scanner briefly does."""
    for seconds in _RETRY_SECONDS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(seconds)
    source.replace(target)


def replace_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """If only the last step fails, the error names a file that holds the data."""
    blocks = [data] if isinstance(data, bytes) else data
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        if is_pipe_or_device(path):  # it must not be swapped for a file
            with path.open("wb") as file:
                file.writelines(blocks)
            return
        with scratch.open("xb") as file:
            file.writelines(blocks)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            scratch.chmod(stat.S_IMODE(target.stat().st_mode))
        try:
            rename_over(scratch, target)
        except OSError as error:
            names = (target.with_stem(f"{target.stem}.new-{number}") for number in count(1))
            kept = scratch.rename(next(name for name in names if not os.path.lexists(name)))
            reason = f"{error.strerror}. It may be in use; the new contents are in {kept}"
            raise OSError(error.errno, reason) from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the scratch name
    finally:
        with suppress(OSError):
            scratch.unlink()
