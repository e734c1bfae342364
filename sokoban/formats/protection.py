"""Keeping other programs from taking our titles and notes for something else.

JSoko and YASS know no comment blocks, and JSoko finds its keys anywhere in a line. A zero-width
space breaks the match. Nobody sees it, and our reader drops it.
"""

from __future__ import annotations

import re

from sokoban.formats.games import looks_like_moves

_BREAK = "\u200b"
# JSoko also ends a line at the two characters \n.
_MISREAD = re.compile(
    r"(?:title|collection|authors?|email|homepage|view|difficulty|id)(?= ?:)|\\(?=n)", re.IGNORECASE
)
# At the start of a note, these mean to JSoko what they say.
_HARMLESS_KEY = re.compile(r"(?:email|homepage|view|difficulty|id):", re.IGNORECASE)
_BOARD_SYMBOLS = re.compile(r"[-#@+$*._\s0-9()|>pPbBmMo]+")
_PIECE = re.compile(r"[#@+$*B]")


def protect_text(text: str) -> str:
    """A title, or the value of a key."""
    return _MISREAD.sub(rf"\g<0>{_BREAK}", text)


def protect_note(line: str, *, of_file: bool) -> str:
    """A line of notes. A file's notes may name its author."""
    if looks_like_moves(line) or (_BOARD_SYMBOLS.fullmatch(line) and _PIECE.search(line)):
        return _BREAK + line
    if _HARMLESS_KEY.match(line) or (of_file and line.lower().startswith("author:")):
        key, colon, value = line.partition(":")
        return key + colon + protect_text(value)
    return protect_text(line)
