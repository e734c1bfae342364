"""The game as a whole: which screen is up, and where each event goes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from .browser import Browser
from .common import clipboard
from .common.keyboard import command_for
from .common.notice import Notice, counted
from .common.widgets import Canvas
from .common.window import MOUSE_EVENTS
from .document import Document
from .keys import COMMANDS, HELP, repeats
from .play_input import PlayInput
from .play_view import PlayView


class App:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.running = True
        self.helping = False
        self.browser: Browser | None = None
        self.canvas: Canvas | None = None
        self.view = PlayView(document)
        self._input = PlayInput(self.view)
        self._pointer = (-1, -1)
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
        """Whether the picture may change without any event."""
        return self.document.busy or (self.browser is not None and self.browser.busy)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type == pygame.KEYDOWN:
            command, again = command_for(event, COMMANDS), getattr(event, "repeat", False)
            if command and (not again or repeats(command)):
                self.run(command)
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = (-1, -1)
        elif event.type in MOUSE_EVENTS:
            self._mouse(event)
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT):
            self.browser, self.helping = None, False
            if event.type == pygame.DROPFILE:
                self.document.open_file(event.file)
            else:
                self.document.paste(event.text)
        self._sync()

    def run(self, command: str) -> None:
        if command == "quit":
            self.running = False
        elif command == "help" or self.helping:
            self.helping = not self.helping
        elif self.browser:
            self._run_in_browser(self.browser, command)
        else:
            (self._commands.get(command) or self._input.commands[command])()

    def update(self, seconds: float) -> None:
        self.document.update(seconds)
        self._sync()

    def draw(self, surface: pygame.Surface) -> None:
        self.canvas = canvas = Canvas(surface, self._pointer)
        (self.browser or self.view).draw(canvas)
        if self.helping:
            canvas.help_overlay(HELP)
        else:
            canvas.tooltip()

    def close(self) -> None:
        self.document.close()

    def _sync(self) -> None:
        """Follow the shelf to another level."""
        if self.view.session is not self.document.session:
            self.view = PlayView(self.document)
            self._input = PlayInput(self.view)
            self.browser = None

    def _mouse(self, event: pygame.Event) -> None:
        self._pointer = getattr(event, "pos", self._pointer)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if self.helping:
            self.helping = not clicked
        elif clicked and self.canvas and (command := self.canvas.command_at(self._pointer)):
            self.run(command)
        elif self.browser is None:
            self._input.mouse(event, self._pointer)
        elif event.type == pygame.MOUSEWHEEL:
            self.browser.scroll(event.y)
        elif clicked and (index := self.browser.index_at(self._pointer)) is not None:
            self._choose(index)

    def _cancel(self) -> None:
        """Esc restarts in some programs and quits in others. Here it can do no harm."""
        if not self.document.session.interrupt():
            self._browse()

    def _take_offer(self) -> None:
        # The offer of the next level shows only once the last move has been drawn.
        command = self.view.notice.command or ("next" if self.document.session.game.won else None)
        if command:
            self.run(command)

    def _browse(self) -> None:
        self.document.session.playhead.playing = False
        self.browser = Browser(self.document)

    def _browse_next_collection(self) -> None:
        self.document.next_collection()
        self._sync()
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
