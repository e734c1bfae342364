"""The lines of a text file, with hidden comments removed and comment blocks marked."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sokoban.runtime.decoding import untrimmed_lines

_QUOTING = re.compile(r" ?>(?: ?>)*")
_OPENER = re.compile(r"\s*comments?\s*:(.*)", re.IGNORECASE)
_CLOSER = re.compile(r"\s*comments?[-_ ]?end\s*(?::\s*)?$", re.IGNORECASE)
# What sets a board off from the prose in Markdown, on a forum or in a program.
_QUOTES = "(?:\"\"\"|'''|`)"
_TAG = r"(?:code|pre|tt|font|size|color|quote|spoiler|soko|sokoban)\b[^][<>]{0,80}"
_OPENING_TAG = rf"(?:\[{_TAG}\]|<{_TAG}>)"
_OPENING = rf"(?:{_OPENING_TAG}|[\w .]++[=(] *r?{_QUOTES}\\?)"
_CLOSING = rf"(?:\[/{_TAG}\]|</{_TAG}>|{_QUOTES}[\\,;)]*)"
_FENCE = re.compile(
    rf"\s*+(?:(?:```+|~~~) ?[\w-]*|\\(?:begin|end)\{{\w+\}}|{_OPENING}++|{_CLOSING}++)",
    re.IGNORECASE,
)
_ROW = r"([-@+$*._ ]*+#[-#@+$*._ ]*+)"
_TAGGED_ROW = re.compile(
    rf"{_OPENING}*+{_ROW}(?:{_CLOSING}|<br ?/?>)*+"
    # A forum's tag in the middle of a sentence.
    rf"|[^#]*{_OPENING_TAG}{_ROW}|{_ROW}{_CLOSING}++ [^#]*+"
    # The first and last rows of a board that a spreadsheet holds in one cell.
    rf'|(?:[^"]*[,;\t])?"{_ROW}|{_ROW}"(?:[,;\t][^"]*+)?',
    re.IGNORECASE,
)
_END_MARK = re.compile("[]>\"'`]")
# The end of a comment block is looked for this many lines ahead. More admits longer blocks,
# but holds more lines when a block is never closed.
_LONGEST_BLOCK = 50_000

NumberedLine = tuple[int, str]


class SourceLine(NamedTuple):
    """A line and its number from 1."""

    number: int
    text: str
    literal: bool = False
    """Part of a comment: never a board, moves, a key or a title."""
    fence: bool = False
    """Blank, in place of a mark such as Markdown's three backticks."""

    @property
    def blank(self) -> bool:
        """Whether the line separates paragraphs."""
        return not self.literal and not self.text


def numbered_lines(pieces: Iterable[str], file: str) -> Iterator[NumberedLine]:
    """The lines of a text that comes in pieces, without line ends and trailing white space."""
    return enumerate(map(str.rstrip, untrimmed_lines(pieces, file)), 1)


def split_lines(text: str) -> list[SourceLine]:
    """The lines of a short text."""
    return list(read_lines(numbered_lines([text], "<text>"), deque()))


def read_lines(lines: Iterable[NumberedLine], unclosed: deque[int]) -> Iterator[SourceLine]:
    """The lines. `unclosed` gets the number of each that opens a comment block with no end."""
    raw = iter(lines)
    ahead: deque[NumberedLine] = deque()
    while numbered := ahead.popleft() if ahead else next(raw, None):
        number, text = numbered
        if not text or (text[0] in "#;" and not _END_MARK.search(text)):
            yield SourceLine(number, text)
            continue
        line = _unquote(text)
        if opener := _OPENER.match(line):
            body = _take_block(ahead, raw)
            if first := opener[1].strip():
                yield SourceLine(number, first, literal=True)
            elif body is None:
                unclosed.append(number)
            for number, inner in body or ():
                inner = inner if line == text else _unquote(inner)
                if not _is_hidden(inner):
                    yield SourceLine(number, _unescape(inner), literal=True)
        elif _FENCE.fullmatch(line):
            yield SourceLine(number, "", fence=True)
        elif not _is_hidden(line) and not _CLOSER.match(line):
            tagged = "#" in line and _TAGGED_ROW.fullmatch(line)
            yield SourceLine(number, tagged[tagged.lastindex or 0].rstrip() if tagged else line)


def escape(line: str) -> str:
    """Protect a line that would be special even inside a comment block."""
    return "\\" + line if _is_special(line.lstrip("\\")) else line


def _unescape(line: str) -> str:
    return line[1:] if line.startswith("\\") and _is_special(line.lstrip("\\")) else line


def _is_special(line: str) -> bool:
    line = _unquote(line)
    return bool(_is_hidden(line) or _OPENER.match(line) or _CLOSER.match(line))


def _is_hidden(line: str) -> bool:
    return line.lstrip().startswith("::")


def _unquote(line: str) -> str:
    """Blank out mail quoting, which keeps the columns of a board."""
    quoting = _QUOTING.match(line)
    if not quoting:
        return line
    rest = line[quoting.end() :]
    # With several rows on the line, a margin would shift only the first.
    return rest.removeprefix(" ") if "|" in rest else (" " * quoting.end() + rest).rstrip()


def _take_block(
    ahead: deque[NumberedLine], raw: Iterator[NumberedLine]
) -> list[NumberedLine] | None:
    """The lines up to the closer. Without one, those that were read wait in `ahead`."""
    body: list[NumberedLine] = []
    while numbered := ahead.popleft() if ahead else next(raw, None):
        line = _unquote(numbered[1])
        if _CLOSER.match(line):
            return body
        body.append(numbered)
        # Any later closer is the next block's, and the levels between must not vanish.
        if _OPENER.match(line) or len(body) > _LONGEST_BLOCK:
            break
    ahead.extendleft(reversed(body))
    return None
