"""From bytes to text and lines, a block at a time."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from sokoban.errors import UnreadableInput

MAX_INPUT = 64 * 2**20
"""The most that is held at once: a line, a level with its notes, or a file that is read whole."""

# UTF-32 first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,99}encoding\s*=\s*["']([\w.-]+)""")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_BREAK = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\f\ufeff\u200b]")
# The bytes that decide the encoding. More gives a surer guess, but waits longer on a pipe.
_SAMPLE = 4096
# DOS editors end a file with Ctrl-Z, and some transfers pad it with zeros.
_PADDING = "\x00\x1a"


def check_size(size: int, name: str) -> None:
    """Refuse a piece of input past the limit."""
    if size > MAX_INPUT:
        raise UnreadableInput(f"{name}: larger than the limit of {MAX_INPUT >> 20} MB")


def decode(data: bytes, name: str) -> str:
    """The text of a whole file."""
    check_size(len(data), name)
    return "".join(decode_blocks([data], name))


def decode_blocks(blocks: Iterable[bytes], name: str) -> Iterator[str]:
    """Try a byte-order mark, UTF-8, what XML declares, then Windows-1252."""
    blocks = iter(blocks)
    head = b""
    while len(head) < _SAMPLE and (block := next(blocks, b"")):
        head += block
    archive = head.startswith((b"PK\x03\x04", b"\x1f\x8b"))
    hint = "; unpack it first" if archive else ""
    binary = UnreadableInput(f"{name}: binary data, not a text file{hint}")

    started = padded = False
    for piece in filter(None, _decode(head, blocks)):
        text = piece.rstrip(_PADDING)
        if "\x00" in text or (padded and text):
            raise binary
        if not started:
            sample = text[:_SAMPLE]
            if not sample or len(_CONTROL.findall(sample)) * 20 > len(sample):
                raise binary
        started = True
        padded = padded or "\x00" in piece
        yield text


def untrimmed_lines(pieces: Iterable[str], file: str) -> Iterator[str]:
    """The lines of a text in pieces. Trailing white space stays: a tab can be an empty cell."""
    held: list[str] = []
    size = number = 0
    for piece in pieces:
        piece = _INVISIBLE.sub("", piece)
        # A carriage return at the end may be the first half of a line end.
        settled = piece.rstrip("\r")
        size += len(piece)
        if not _BREAK.search(settled):
            check_size(size, f"{file}, line {number + 1}")
            held.append(piece)
            continue
        *lines, last = _BREAK.split("".join([*held, settled]))
        held = [last, piece[len(settled) :]]
        size = len(last)
        number += len(lines)
        yield from lines
    yield from _BREAK.split("".join(held))


def _decode(head: bytes, rest: Iterator[bytes]) -> Iterator[str]:
    wide = _marked_encoding(head)
    decoder = codecs.getincrementaldecoder(wide or "utf-8")("replace" if wide else "strict")
    for block in chain([head], rest, [b""]):
        try:
            yield decoder.decode(block, final=not block)
        except UnicodeError:
            block = decoder.getstate()[0] + block
            decoder = codecs.getincrementaldecoder(_legacy_encoding(head))("replace")
            yield decoder.decode(block)


def _marked_encoding(head: bytes) -> str | None:
    """What a byte-order mark says, or the zeros of UTF-16 without one."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:_SAMPLE]
    for high, low, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        # Letters such as U+4E00 have a zero in the low byte too.
        zeros = sample[high::2].count(0)
        if zeros * 4 > len(sample) and sample[low::2].count(0) * 10 < zeros:
            return encoding
    return None


def _legacy_encoding(head: bytes) -> str:
    if declared := _DECLARED.match(head):
        with suppress(LookupError, ValueError):
            encoding = codecs.lookup(declared[1].decode()).name
            # Files that claim Latin-1 or ASCII are nearly always Windows-1252.
            usual = encoding in ("iso8859-1", "ascii") or encoding.startswith("utf")
            # Python also has codecs that are no character set. Those garble the declaration.
            plain = declared[0].decode(encoding, "replace") == declared[0].decode()
            if plain and not usual and "escape" not in encoding:
                return encoding
    return "cp1252"
