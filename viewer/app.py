"""The Sokoban window: the playing screen, and the level browser that can cover it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from .browser import Browser
from .common import clipboard
from .common.notice import Notice, counted
from .common.shell import Shell
from .common.widgets import Canvas, is_click
from .document import Document
from .keys import KEYMAP
from .play_input import PlayInput
from .play_view import PlayView


class App(Shell[Document]):
    def __init__(self, document: Document) -> None:
        super().__init__(document, KEYMAP)
        self.browser: Browser | None = None
        self.view = PlayView(document)
        self._input = PlayInput(self.view)
        self._commands: dict[str, Callable[[], object]] = {
            "previous": partial(document.step, -1),
            "next": partial(document.step, 1),
            "unsolved": document.next_unsolved,
            "levels": self._browse,
            "collection": self._browse_next_collection,
            "cancel": self._cancel,
            "confirm": self._take_offer,
            "copy level": self._copy_level,
            "copy moves": self._copy_moves,
            "paste": lambda: document.paste(clipboard.read()),
            "paste moves": lambda: document.session.paste_moves(clipboard.read()),
            "export": lambda: document.export(Path()),
        }

    @property
    def title(self) -> str:
        entry = self.document.entry
        return f"{entry.title[:100] or f'Level {entry.number}'} - Sokoban"

    @property
    def busy(self) -> bool:
        return self.document.busy or (self.browser is not None and self.browser.busy)

    def draw_screen(self, surface: pygame.Surface) -> Canvas:
        canvas = Canvas(surface, self.pointer)
        (self.browser or self.view).draw(canvas)
        return canvas

    def run_on_screen(self, command: str) -> None:
        if self.browser:
            self._run_in_browser(self.browser, command)
        else:
            (self._commands.get(command) or self._input.commands[command])()

    def mouse_on_screen(self, event: pygame.Event) -> None:
        if self.browser is None:
            self._input.mouse(event, self.pointer)
        elif event.type == pygame.MOUSEWHEEL:
            self.browser.scroll(event.y)
        elif is_click(event) and (index := self.browser.index_at(self.pointer)) is not None:
            self._choose(index)

    def show_main_screen(self) -> None:
        self.browser = None

    def sync(self) -> None:
        if self.view.session is not self.document.session:  # another level has been opened
            self.view = PlayView(self.document)
            self._input = PlayInput(self.view)
            self.browser = None

    def _cancel(self) -> None:
        """Esc never restarts or quits, so a habit from another program loses no work."""
        if not self.document.session.interrupt():
            self._browse()

    def _take_offer(self) -> None:
        # After a win, Enter goes on at once, even before the animation lets the button appear.
        command = self.view.notice.command or ("next" if self.document.session.game.won else None)
        if command:
            self.run(command)

    def _browse(self) -> None:
        self.document.session.playhead.playing = False
        self.browser = Browser(self.document)

    def _browse_next_collection(self) -> None:
        self.document.next_collection()
        self.sync()
        self._browse()

    def _run_in_browser(self, browser: Browser, command: str) -> None:
        if command in ("confirm", "play"):
            self._choose(browser.chosen)
        elif command in ("levels", "cancel"):
            self.browser = None
        elif command in ("collection", "unsolved", "export", "paste"):
            self.browser = None
            self.run(command)
        else:
            browser.navigate(command)

    def _choose(self, index: int) -> None:
        if self.document.entries[index].level:
            self.browser = None
            self.document.go_to(index)

    def _copy_level(self) -> None:
        level = self.document.session.game.level
        credits = {"Title": level.title, "Author": level.author}
        lines = [*level.rows, *(f"{key}: {value}" for key, value in credits.items() if value)]
        self.document.session.notice = clipboard.write("\n".join(lines) + "\n", "the level")

    def _copy_moves(self) -> None:
        session = self.document.session
        moves = session.game.line if session.watching else session.game.moves
        if moves:
            session.notice = clipboard.write(moves, counted(len(moves), "move"))
        else:
            session.notice = Notice("There are no moves to copy yet.")
