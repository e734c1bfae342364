"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def is_pipe_or_device(path: Path) -> bool:
    return path.exists() and not path.is_file()


def file_identity(path: Path) -> object:
    """A value that all the names and links of a file share, even before it exists."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def replace_file(path: Path, data: bytes | Iterable[bytes]) -> None:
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
        scratch.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the scratch name
    finally:
        with suppress(OSError):
            scratch.unlink()
