"""The one filter that keeps the control characters of a file from steering a terminal."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO, cast

import click

# Our own colours carry this number through the filter. A file cannot know it.
_PASS = f"\x1b[{int.from_bytes(os.urandom(6))};"
# The last two ranges reorder the text around it.
_CONTROL = re.compile(re.escape(_PASS) + "|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# A line of progress, which replaces the one before it.
_REDRAWN = re.compile("\r[ -~]*\r?")


def styled(text: str, *, fg: str | None = None, bold: bool | None = None) -> str:
    """As `click.style`, whose own escape codes the filter would show as text."""
    opening, closing = click.style("\0", fg=fg, bold=bold).replace("\x1b[", _PASS).split("\0")
    return opening + text + closing


def unfiltered(stream: TextIO) -> TextIO:
    """The stream itself, for progress displays, which move the cursor and show no file's text."""
    return stream.stream if isinstance(stream, _Filter) else stream


@contextmanager
def filtered_output() -> Iterator[None]:
    """Show control characters as escapes on standard output and error, even in a pipe."""
    streams = sys.stdout, sys.stderr
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.stdout, sys.stderr = (stream and cast(TextIO, _Filter(stream)) for stream in streams)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = streams


class _Filter:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(text if _REDRAWN.fullmatch(text) else _CONTROL.sub(_shown, text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # click would write to it directly
            raise AttributeError(name)
        return getattr(self.stream, name)


def _shown(found: re.Match[str]) -> str:
    return "\x1b[" if found[0] == _PASS else ascii(found[0])[1:-1]
