"""The system's printers, where it has the `lp` and `lpstat` commands."""

from __future__ import annotations

import shutil
import subprocess

from sokoban.errors import SokobanError

_TIMEOUT_SECONDS = 30  # longer suits a slow print server, but reports a dead one later


def names() -> list[str]:
    try:
        return _run(["lpstat", "-e"]).split() if shutil.which("lp") else []
    except SokobanError:
        return []


def send(pdf: bytes, printer: str) -> None:
    """Raises `SokobanError` if the job is not accepted."""
    _run(["lp", "-d", printer], pdf)


def _run(command: list[str], data: bytes = b"") -> str:
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_TIMEOUT_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SokobanError(str(error)) from None
    if done.returncode:
        raise SokobanError(done.stderr.decode(errors="replace") or f"{command[0]} failed")
    return done.stdout.decode(errors="replace")
