"""Text under a puzzle, as its notes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sokoban.runtime.text import clean_line

NAMED = re.compile(r"([^:]{1,60}):\s+(\S.*)")
"""`name: value`."""
_NEXT_NAME = re.compile(r"(?<=[^\s:])\s{2,20}(?=\w{1,30}: )")


def named_notes(line: str) -> Iterator[tuple[str, str]]:
    """Each `name: value` of a line, where two spaces part them. Other text is a comment."""
    for text in filter(None, map(clean_line, _NEXT_NAME.split(line))):
        named = NAMED.fullmatch(text)
        yield (named[1].strip().lower(), named[2]) if named else ("comment", text)
