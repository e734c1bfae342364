"""Writing .sok files that read back the same."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path

from sokoban.formats.boards import find_sections
from sokoban.formats.entry import Draft, Entry
from sokoban.formats.games import LONGEST_WORD, announces_moves, looks_like_moves
from sokoban.formats.lines import SourceLine, escape, split_lines
from sokoban.formats.notes import can_head, content, has_customary_key, key_of
from sokoban.model import Level, SavedGame
from sokoban.model.run_length import compress
from sokoban.runtime.files import is_pipe_or_device, replace_file
from sokoban.runtime.text import clean_line, clean_notes

# The reader takes these out of the notes, so as notes they need a comment block.
_RESERVED_KEYS = frozenset({"author", "collection", "game-title", "label", "title"})
_PLAIN_TITLE = re.compile(r"\w[^#|]*(?<!:)")
# Written for an invalid level whose own text would not read back as exactly one level.
_PLACEHOLDER = ("###", "#-#", "###")
# Levels wait in memory up to this size, and then on disk. It is also the size of one write.
_BLOCK = 1 << 18


def write_sok(
    path: str | os.PathLike[str],
    levels: Iterable[Level | Entry],
    *,
    collection: str | None = None,
    file_notes: str | None = None,
    run_length: bool = False,
) -> None:
    """Write levels as UTF-8. The file is replaced whole or, on `OSError`, left as it was.

    An invalid entry keeps its text and its place. `collection` and `file_notes` default
    to those of the entries, if they all come from one file.
    """
    with closing(SokWriter(Path(path), run_length=run_length)) as writer:
        for item in levels:
            writer.add(item)
        writer.finish(collection, file_notes)


class SokWriter:
    """Takes levels one at a time, and touches the path only in `finish`.

    Until then they wait in a nameless file, which even a kill does not leave behind.
    """

    def __init__(self, path: Path, *, run_length: bool = False) -> None:
        from tempfile import SpooledTemporaryFile  # slow to import

        self._path = path
        self._run_length = run_length
        # Beside the path, since the folder for temporary files is often held in memory.
        folder = None if is_pipe_or_device(path) else str(Path(os.path.realpath(path)).parent)
        self._body = SpooledTemporaryFile(_BLOCK, dir=folder)  # noqa: SIM115
        self._origin: tuple[str, str] | None = None
        self.count = 0
        self.failed = False

    def add(self, item: Level | Entry) -> None:
        if isinstance(item, Entry):
            origin = (item.collection, item.file_notes)
            self._origin = origin if self._origin in (None, origin) else ("", "")
        try:
            self._body.write(b"\n" * bool(self.count) + level_text(item, self._run_length))
        except OSError as error:
            self.failed = True
            raise OSError(error.errno, error.strerror, str(self._path)) from None
        self.count += 1

    def finish(self, collection: str | None = None, file_notes: str | None = None) -> None:
        name, notes = self._origin or ("", "")
        header = header_text(
            name if collection is None else collection, notes if file_notes is None else file_notes
        )

        def blocks() -> Iterator[bytes]:
            yield header if self.count else header[:-1]
            self._body.seek(0)
            yield from iter(partial(self._body.read, _BLOCK), b"")

        replace_file(self._path, blocks())

    def close(self) -> None:
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            self._body.close()


def header_text(collection: str, notes: str) -> bytes:
    """What is written before the first level, with the blank line that ends it."""
    name = clean_line(collection)
    lines = [*([f"Collection: {name}"] if name else []), *_notes(notes)]
    return _encoded([*lines, ""] if lines else [])


def level_text(item: Level | Entry, run_length: bool = False) -> bytes:
    """What is written for one level. A blank line separates it from the next."""
    return _encoded(_level(_contents(item), run_length))


def _encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "replace")


def _contents(item: Level | Entry) -> Level | Draft:
    if isinstance(item, Level):
        return item
    return item.level or item._draft or Draft((), (1,), title=item.title, notes=item.error or "")


def _level(level: Level | Draft, run_length: bool) -> Iterator[str]:
    rows, notes = level.rows, level.notes
    if isinstance(level, Draft):
        if not _is_one_board(rows):
            rows, notes = _PLACEHOLDER, "\n".join([*rows, notes])
    elif run_length:
        rows = ("|".join(compress(row.replace(" ", "-")) for row in rows),)

    label, title = clean_line(level.label), clean_line(level.title)
    heads = label.isdecimal() or _is_plain_title(label)
    if heads:
        yield from (label, "")
    yield from rows
    if title and not (heads and title == label):
        yield f"Title: {title}"
    if label and not heads:
        yield f"Label: {label}"
    if author := clean_line(level.author):
        yield f"Author: {author}"
    yield from _notes(notes)
    for game in level.solutions:
        yield from _game(game, run_length)


def _game(game: SavedGame, run_length: bool) -> Iterator[str]:
    moves = compress(game.moves) if run_length else game.moves
    if not re.search("[lurdLURD]", moves):
        moves = "()" + moves  # an empty group shows that the line is moves
    # Short moves could pass for a word, unless the title says what they are.
    titled = announces_moves(game.title) or len(moves) > LONGEST_WORD
    if titled and _is_plain_title(game.title):
        yield from ("", game.title, moves)
    else:
        yield from ("", "Saved game", moves, f"Game-Title: {game.title}".rstrip())
    yield from _notes(game.notes)


def _notes(notes: str) -> list[str]:
    """Customary `Key: value` lines as they are, and the rest in a comment block."""
    lines = clean_notes(notes).splitlines()
    keys = list(takewhile(_is_plain_key, lines))
    rest = lines[len(keys) :]
    return [*keys, "Comment:", *map(escape, rest), "Comment-End:"] if rest else keys


def _is_plain_key(text: str) -> bool:
    line = SourceLine(1, text)
    plain = content(line) == text and "#" not in text and not announces_moves(text)
    return plain and has_customary_key(line) and key_of(line) not in _RESERVED_KEYS


@lru_cache(maxsize=16)  # the titles of solutions repeat
def _is_plain_title(text: str) -> bool:
    """Whether the text, alone on a line, can be nothing but a title."""
    line = SourceLine(1, text)
    return (
        bool(_PLAIN_TITLE.fullmatch(text))
        and split_lines(text) == [line]
        and can_head(line)
        and not looks_like_moves(text)
    )


def _is_one_board(rows: Sequence[str]) -> bool:
    lines = split_lines("\n".join(rows))
    # Control characters could make the whole file read as binary.
    whole = len(lines) == len(rows) and not re.search("[\x00-\x08\x0a-\x1f]", "".join(rows))
    return whole and bool(lines) and next(find_sections(lines, "")).board == lines
