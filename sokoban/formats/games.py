"""Finding the saved games in the text below a board."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sokoban.errors import InvalidMoves
from sokoban.formats.lines import SourceLine
from sokoban.formats.notes import can_head, content, key_of, last_paragraph
from sokoban.model import Level, SavedGame, verify
from sokoban.model.moves import CONTINUATION, expand_moves

# Move text up to this long may be a word such as "Dull", and must be replayed to tell.
LONGEST_WORD = 12

_SYMBOLS = r"lurdLURD0-9()\[\]{}*\s"
_MOVE_TEXT = re.compile(f"(?:[{_SYMBOLS}]++|{CONTINUATION.pattern})++")
_OTHER_SYMBOL = re.compile(f"[^{_SYMBOLS}]")
_STEP = re.compile(r"[lurdLURD]|\(\)|\[\]")
_WORD = re.compile("[LURD][lurd]+")
_ANNOUNCEMENT = re.compile(r"(?:\w+ )?(?:solution|saved? ?game|snapshot)\b", re.IGNORECASE)
_INLINE = re.compile(r"((?:\w+ )?solution\b[^:]{0,60}):(.+)", re.IGNORECASE | re.DOTALL)
_SNAPSHOT = re.compile(r"snap ?shot|saved?[ -]?game", re.IGNORECASE)


@dataclass
class GameText:
    """A saved game, with the text that follows it."""

    moves: str
    title: str
    following: list[SourceLine] = field(default_factory=list)


def announces_moves(text: str) -> bool:
    """Whether the text is a title such as "Solution" or "Best solution (33/8)"."""
    return bool(_ANNOUNCEMENT.match(text))


def is_snapshot(game: SavedGame) -> bool:
    """Whether the title says that the game need not be finished."""
    return bool(_SNAPSHOT.search(game.title))


def is_reverse(game: SavedGame) -> bool:
    """Whether the game pulls boxes from their goals. Such a game opens with a jump."""
    return "[" in game.moves


def looks_like_moves(text: str) -> bool:
    """Whether a line could be read as moves, or as a title with its moves."""
    return bool(_MOVE_TEXT.fullmatch(text) or _inline(text))


class GameFinder:
    """Reads the lines between one board and the next."""

    def __init__(
        self, level: Callable[[], Level | None], warnings: list[str], *, board_follows: bool
    ) -> None:
        self._level = level
        self._warnings = warnings
        self._board_follows = board_follows

    def split(self, lines: Sequence[SourceLine]) -> Iterator[GameText]:
        """Yield each game. The first has no moves: it holds the text before the games."""
        game = GameText("", "")
        last_text = max((line.number for line in lines if not line.blank), default=0)
        for candidate, group in groupby(_join_continued(lines), _is_move_text):
            run = list(group)
            if not candidate:
                for line in run:
                    inline = None if line.literal else _inline(content(line))
                    moves = self._parse(inline[2], line) if inline else None
                    if inline and moves is not None:
                        yield game
                        game = GameText(moves, inline[1].strip())
                    else:
                        self._check_for_typing_error(game.following, line)
                        game.following.append(line)
                continue

            may_head = self._board_follows and run[-1].number == last_text
            start, stop = self._moves_within(run, may_head and run[-1] is lines[-1])
            game.following += run[:start]
            text = "\n".join(line.text for line in run[start:stop])
            moves = None
            if text and self._is_moves(text.strip(), game.following, may_head and stop == len(run)):
                moves = self._parse(text, run[start])
            if moves is None:
                game.following += run[start:]
            else:
                title = _take_title(game.following)
                yield game
                game = GameText(moves, title, run[stop:])
        yield game

    def _moves_within(self, run: list[SourceLine], touches_board: bool) -> tuple[int, int]:
        """Leave out labels and titles such as "12" and "Dull" at either end of the moves."""
        steps = [index for index, line in enumerate(run) if _STEP.search(line.text)]
        if not steps:
            return 0, 0
        start, stop = steps[0], steps[-1] + 1
        # Wrapping can leave a bracket alone on a line.
        while start and "(" in run[start - 1].text and ")" not in run[start - 1].text:
            start -= 1
        while stop < len(run) and run[stop].text.lstrip().startswith(")"):
            stop += 1

        def solves(start: int, stop: int) -> bool:
            return self._replay("".join(line.text for line in run[start:stop]))[0] == "solved"

        if stop - start > 1:
            titled = _is_word(run[start].text.strip())
            heads_board = touches_board and stop == len(run) and len(run[-1].text) <= LONGEST_WORD
            if titled and solves(start + 1, stop) and not solves(start, stop):
                start += 1
            elif heads_board and solves(start, stop - 1):
                stop -= 1
        return start, stop

    def _is_moves(self, text: str, before: list[SourceLine], may_head: bool) -> bool:
        if len(text) > LONGEST_WORD or _is_announced(before):
            return True
        status, played = self._replay(text)
        if status == "solved" and played != played.lower():
            return True
        if status in ("solved", "unfinished") and text in (played, played.lower()):
            return True
        return not may_head and not _is_word(text) and not text[-1].isdigit()

    def _replay(self, text: str) -> tuple[str, str]:
        level = self._level()
        if level is None:
            return "unparsed", ""
        try:
            verdict = verify(level, text)
        except InvalidMoves:
            return "unparsed", ""
        return verdict.status, verdict.solution

    def _parse(self, text: str, line: SourceLine) -> str | None:
        try:
            return expand_moves(text.strip())
        except InvalidMoves as error:
            self._warnings.append(f"line {line.number}: saved game kept only as a note: {error}")
            return None

    def _check_for_typing_error(self, before: list[SourceLine], line: SourceLine) -> None:
        """Say why a line that is nearly all moves, below "Solution", is not a saved game."""
        if line.literal or line.blank or not _is_announced(before):
            return
        text = line.text.strip()
        if _STEP.search(text) and len(_OTHER_SYMBOL.findall(text)) * 3 <= len(text):
            self._parse(text, line)


def _join_continued(lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
    """Join "Solution: rr\\" and the lines that continue it."""
    at = 0
    while at < len(lines):
        first, stop = lines[at], at + 1
        if first.text.endswith("\\") and not first.literal and _inline(content(first)):
            while (
                stop < len(lines)
                and lines[stop - 1].text[-1] == "\\"
                and _is_move_text(lines[stop])
            ):
                stop += 1
            first = first._replace(text="\n".join(line.text for line in lines[at:stop]))
        yield first
        at = stop


def _is_move_text(line: SourceLine) -> bool:
    return not line.literal and bool(_MOVE_TEXT.fullmatch(line.text))


def _is_word(text: str) -> bool:
    return len(text) <= LONGEST_WORD and bool(_WORD.fullmatch(text))


def _inline(text: str) -> re.Match[str] | None:
    """Match "Solution: rrUL"."""
    found = _INLINE.match(text)
    return found if found and _MOVE_TEXT.fullmatch(found[2]) and _STEP.search(found[2]) else None


def _is_announced(before: list[SourceLine]) -> bool:
    previous = next((line for line in reversed(before) if not line.blank), None)
    return previous is not None and not previous.literal and announces_moves(content(previous))


def _take_title(before: list[SourceLine]) -> str:
    """Remove and return the title of the moves that follow, if there is one."""
    span = last_paragraph(before)
    if not span:
        return ""
    line = before[span[-1]]
    alone = len(span) == 1 and (span.start > 0 or not key_of(line))
    if not can_head(line) or not (alone or announces_moves(content(line))):
        return ""
    del before[span[-1] :]
    return content(line).removesuffix(":")
