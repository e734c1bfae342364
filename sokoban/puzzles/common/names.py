"""Looking up, and quoting, what users type."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TypeVar

from sokoban.errors import InvalidConfig

Value = TypeVar("Value")
_MOST_SUGGESTED = 5
_CLOSE = 0.6  # how alike two names must be, from 0 to 1: lower suggests unrelated ones


def plain(name: str) -> str:
    """A name without case, spaces and punctuation, and with one spelling of "colour"."""
    return re.sub(r"[\W_]+", "", name.casefold()).replace("colour", "color")


def quoted(text: str) -> str:
    """Short enough for an error message."""
    text = text.strip()
    return repr(text if len(text) <= 30 else f"{text[:27]}...")


def look_up(name: object, known: Mapping[str, Value], what: str) -> Value:
    """The value under a name. If there is none, the error names the nearest ones."""
    spelled = {plain(key): key for key in known}
    if isinstance(name, str) and plain(name) in spelled:
        return known[spelled[plain(name)]]
    from difflib import get_close_matches

    shown = str(name)[:60]
    typed = plain(shown)
    close = get_close_matches(typed, spelled, n=_MOST_SUGGESTED, cutoff=_CLOSE)
    containing = [key for key in sorted(spelled, key=len) if len(typed) > 3 and typed in key]
    keys = close + containing or get_close_matches(typed, spelled, n=1, cutoff=0)
    near: list[str] = []
    for name_known in map(spelled.__getitem__, keys):
        if all(known[name_known] != known[other] for other in near):
            near.append(name_known)
    others = f", then {', '.join(map(repr, near[1:_MOST_SUGGESTED]))}" if near[1:] else ""
    raise InvalidConfig(f"unknown {what} {shown!r}; the nearest is {near[0]!r}{others}")
