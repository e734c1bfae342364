"""Looking up, and quoting, what users type."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TypeVar

from sokoban.errors import InvalidConfig

Value = TypeVar("Value")


def plain(name: str) -> str:
    """A name without case, spaces and punctuation, and with one spelling of "colour"."""
    return re.sub(r"[\W_]+", "", name.casefold()).replace("colour", "color")


def quoted(text: str) -> str:
    """Short enough for an error message."""
    text = text.strip()
    return repr(text if len(text) <= 30 else f"{text[:27]}...")


def look_up(name: object, known: Mapping[str, Value], what: str) -> Value:
    """The value under a name. If there is none, the error names the nearest."""
    spelled = {plain(key): key for key in known}
    if isinstance(name, str) and plain(name) in spelled:
        return known[spelled[plain(name)]]
    from difflib import get_close_matches

    shown = str(name)[:60]
    nearest = spelled[get_close_matches(plain(shown), spelled, n=1, cutoff=0)[0]]
    raise InvalidConfig(f"unknown {what} {shown!r}; the nearest is {nearest!r}")
