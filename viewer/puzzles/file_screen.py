"""Picking a file to open or to write."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from ..common import clipboard, theme
from ..common.keyboard import holds_control
from ..common.notice import Notice, counted
from ..common.scrolling import Scroller
from ..common.task_runner import cause
from ..common.text import label
from ..common.widgets import Button, Canvas, is_click
from .document import PuzzleDocument
from .saves import SavedWork
from .screen import Screen

_LONGEST_NAME = 1000  # characters: it keeps a huge paste from slowing the drawing


@dataclass(frozen=True)
class _Item:
    name: str
    detail: str
    take: Callable[[], object]


class FileScreen(Screen):
    """A list of a folder's contents, above a field for typing a name."""

    verb = title = advice = ""

    def __init__(
        self,
        document: PuzzleDocument,
        suffixes: tuple[str, ...],
        name: str = "",
        folder: Path | None = None,
    ) -> None:
        super().__init__(document)
        self.name = name
        self.items: list[_Item] = []
        self.list = Scroller()
        self.chosen: int | None = None
        self.folder = Path()
        self._suffixes = suffixes
        # The first key typed replaces a proposed name.
        self._proposed = bool(name)
        self._enter(folder or document.folder)

    def take(self, path: Path) -> None:
        raise NotImplementedError

    def tabs(self) -> list[Button]:
        return []

    def draw(self, canvas: Canvas) -> None:
        px = canvas.px
        body = self.frame(canvas, self.title, self.advice, self.tabs())
        place = _tail(self.place(), px(21), body.w)
        canvas.text(place, 21, theme.MUTED, topleft=(body.x + px(10), body.y + px(4)))
        area = Rect(body.x, body.y + px(30), body.w, body.h - px(76))
        canvas.plate(area, theme.PANEL, 9)
        inner = area.inflate(-px(12), -px(12))
        for index, row in self.list.lay_out(canvas, inner, len(self.items), px(30)).items():
            item, y = self.items[index], row.centery + 1
            canvas.highlight(row, index == self.chosen)
            right = canvas.text(item.detail, 19, theme.MUTED, midright=(row.right - px(10), y)).x
            color = theme.ACCENT if item.name.endswith(os.sep) else theme.TEXT
            canvas.text(item.name, 21, color, right - row.x - px(20), midleft=(row.x + px(10), y))
        confirm = Button("confirm", f"{self.verb} (Enter)", lit=True)
        go = canvas.row([confirm], bottomright=body.bottomright)
        field = Rect(body.x, go.y, go.x - body.x - px(8), go.h)
        canvas.plate(field, theme.BUTTON)
        color = theme.ACCENT if self._proposed else theme.TEXT
        shown = _tail(self.name, px(22), field.w - px(24))
        typed = canvas.text(shown, 22, color, midleft=(field.x + px(10), field.centery + 1))
        caret = (typed.right + px(4) * self.name.endswith(" ") if self.name else typed.x) + 1
        canvas.surface.fill(theme.TEXT, (caret, field.y + px(7), max(1, px(1.5)), field.h - px(14)))

    def place(self) -> str:
        return str(self.folder)

    def key(self, event: pygame.Event) -> bool:
        typed = getattr(event, "unicode", "")
        # AltGr, which types symbols, arrives as Ctrl with the right Alt key.
        control = holds_control(event) and not event.mod & pygame.KMOD_RALT
        if event.key == pygame.K_BACKSPACE:
            self._retype("" if control else self.name[:-1])
        elif typed and typed.isprintable() and not control:
            self._retype(("" if self._proposed else self.name) + typed)
        else:
            return False
        return True

    def run(self, command: str, argument: str = "") -> None:
        if command == "cancel":
            self.closed = True
        elif command == "paste":
            self._retype(("" if self._proposed else self.name) + clipboard.read().strip())
        elif command == "confirm" and self.chosen is not None:
            self.items[self.chosen].take()
        elif command == "confirm" and self.name.strip():
            path = self.folder / os.path.expanduser(self.name.strip())  # noqa: PTH111 (never raises)
            if os.path.isdir(path):  # noqa: PTH112 (never raises)
                self._retype("")
                self._enter(path)
            else:
                self.take(path)
        elif command in ("up", "down", "previous", "next", "first", "last") and self.items:
            self.chosen = self.list.stepped(-1 if self.chosen is None else self.chosen, command)

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        index = self.list.index_at(pointer)
        clicked = not self.list.mouse(event, pointer) and is_click(event)
        if clicked and index is not None and index < len(self.items):
            self.items[index].take()

    def _retype(self, name: str) -> None:
        self.name = "".join(filter(str.isprintable, name[:_LONGEST_NAME]))
        self._proposed, self.chosen, self.notice = False, None, None

    def _pick(self, path: Path) -> None:
        self.take(path)

    def _enter(self, folder: Path) -> None:
        try:
            folder = Path(os.path.realpath(folder))
            with os.scandir(folder) as listing:
                found = sorted(
                    (not entry.is_dir(), entry.name.casefold(), entry.name)
                    for entry in listing
                    if not entry.name.startswith(".")
                )
        except OSError as error:
            self.notice = Notice(cause(error), "bad")
            return
        self.folder, self.chosen, self.notice = folder, None, None
        self.items = [_Item(f"..{os.sep}", "the folder above", partial(self._enter, folder.parent))]
        for is_file, lowered, name in found:
            if not is_file:
                self.items.append(_Item(name + os.sep, "", partial(self._enter, folder / name)))
            elif lowered.endswith(self._suffixes):
                self.items.append(_Item(name, "", partial(self._pick, folder / name)))
        self.list.reveal(0)


class OpenScreen(FileScreen):
    verb, title = "Open", "Open"
    advice = "Click a file, type its name, or drop it on the window."

    def __init__(self, document: PuzzleDocument) -> None:
        self._recent = False
        super().__init__(document, (*document.kind.suffixes, ".txt"))

    def tabs(self) -> list[Button]:
        return [
            Button("tab:files", "Files", lit=not self._recent),
            Button("tab:recent", "Earlier work", tip="Kept automatically (Tab)", lit=self._recent),
        ]

    def place(self) -> str:
        return "The puzzles that you worked on last" if self._recent else super().place()

    def take(self, path: Path) -> None:
        self.document.open(str(path))
        self.closed = True

    def run(self, command: str, argument: str = "") -> None:
        if command not in ("tab", "mode"):
            super().run(command, argument)
        elif argument == "recent" or not (argument or self._recent):
            self.document.autosave()
            works = filter(None, map(self.document.saves.work, self.document.saves.settings()[1]))
            self.items, self._recent, self.chosen = list(map(self._item, works)), True, None
            self.list.reveal(0)
        else:
            self._recent = False
            self._enter(self.folder)

    def _item(self, work: SavedWork) -> _Item:
        def resume() -> None:
            self.document.resume(work)
            self.closed = True

        state = work.sheet
        givens = counted(len(state.givens) - state.givens.count(0), "given")
        progress = "solved" if state.solved else f"{state.empty:,} empty"
        detail = f"{state.shape.rows} x {state.shape.columns} · {givens} · {progress}"
        if date := self.document.saves.date(work):
            detail += f" · {date:%Y-%m-%d %H:%M}"
        return _Item(work.caption, detail, resume)


class WriteScreen(FileScreen):
    """Asks before it replaces a file. `write` returns an error message, or None.

    Without a `proposal` of a folder and a name, it proposes the puzzle's.
    """

    verb, title = "Save", "Save"
    advice = "Type a name, or pick a folder or a file."

    def __init__(
        self,
        document: PuzzleDocument,
        suffixes: tuple[str, ...],
        write: Callable[[Path], Notice | None],
        proposal: Path | None = None,
    ) -> None:
        title = re.sub(r"[\W_]+", "-", document.title)[:50].strip("-").lower()
        stem = document.path.stem if document.path else title
        self._for_puzzle = proposal is None
        proposal = proposal or document.folder / (stem or document.kind.name)
        super().__init__(document, suffixes, proposal.name + suffixes[0], proposal.parent)
        self._write = write
        self._asked: Path | None = None

    def take(self, path: Path) -> None:
        if path.suffix.lower() not in self._suffixes:
            path = path.with_name(path.name + self._suffixes[0])
        if os.path.lexists(path) and path not in (self._asked, self.document.path):
            self._asked = path
            self.notice = Notice(f"{path.name} exists. Save once more to replace it.", "warning")
        else:
            if self._for_puzzle:
                self.document.folder = self.folder
            self.notice = self._write(path)
            self.closed = self.notice is None

    def _pick(self, path: Path) -> None:
        self._retype(path.name)


class SaveScreen(WriteScreen):
    def __init__(self, document: PuzzleDocument) -> None:
        kind = document.kind
        super().__init__(document, (kind.formats[kind.saved_format], *kind.suffixes), self._save)

    def _save(self, path: Path) -> Notice | None:
        return None if self.document.save(path) else self.document.session.notice


def _tail(text: str, size: int, width: int) -> str:
    """As much of the end of a text as fits."""
    kept = min(len(text), 200)
    while kept > 1 and label(f"...{text[-kept:]}", size, theme.TEXT).get_width() > width:
        kept = kept * 9 // 10
    return text if kept == len(text) else f"...{text[-kept:]}"
