"""The puzzle window as a whole: which screen is up, and where each event goes."""

from __future__ import annotations

import pygame

from ..common.keyboard import command_for
from ..common.widgets import Canvas
from ..common.window import MOUSE_EVENTS
from .document import PuzzleDocument
from .file_screen import OpenScreen, SaveScreen
from .grid_screen import GridScreen
from .keys import COMMANDS, HELP, REPEATING
from .new_screen import NewScreen
from .patterns_screen import PatternsScreen
from .print_screen import PrintScreen
from .screen import Screen
from .settings_screen import SettingsScreen

# Every screen fits in this many points. A smaller window shrinks them.
_NEEDED = (850, 620)


class PuzzleApp:
    def __init__(self, document: PuzzleDocument) -> None:
        self.document = document
        self.running = True
        self.helping = False
        self.canvas: Canvas | None = None
        self.grid = GridScreen(document)
        self.screen: Screen = self.grid
        # It lasts, so that puzzles can be added to its pages one after another.
        self._printing = PrintScreen(document)
        self._pointer = (-1, -1)
        self._drawn_for: object = None

    @property
    def title(self) -> str:
        name, kind = self.document.title[:100], self.document.kind.name.title()
        return name if name == kind else f"{name} - {kind}"

    @property
    def busy(self) -> bool:
        """Whether the picture may change without any event."""
        return self.document.busy or self.screen.busy

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type == pygame.KEYDOWN:
            if self.helping or not self.screen.key(event):
                command = command_for(event, COMMANDS)
                if command and (command in REPEATING or not getattr(event, "repeat", False)):
                    self.run(command)
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = (-1, -1)
        elif event.type in MOUSE_EVENTS:
            self._mouse(event)
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT):
            self.screen, self.helping = self.grid, False
            if event.type == pygame.DROPFILE:
                self.document.open(event.file)
            else:
                self.document.paste(event.text)
        self._sync()

    def run(self, command: str) -> None:
        self._drawn_for = None
        if command == "quit":
            self.running = False
        elif command == "help" or self.helping:
            self.helping = not self.helping
        elif self.screen is self.grid and command == "save" and self.document.path:
            self.document.save(self.document.path)
        elif self.screen is self.grid and (screen := self._screen_for(command)):
            self.screen = screen
        else:
            name, _, argument = command.partition(":")
            self.screen.run(name, argument)

    def update(self, seconds: float) -> None:
        self.document.update(seconds)
        self.screen.update()
        self._sync()

    def draw(self, surface: pygame.Surface) -> None:
        fitting = min(surface.width / _NEEDED[0], surface.height / _NEEDED[1])
        self.canvas = canvas = Canvas(surface, self._pointer, smallest=max(0.4, min(1, fitting)))
        self._drawn_for = (self.screen, self.document.session)
        self.screen.draw(canvas)
        if self.helping:
            canvas.help_overlay(HELP)
        else:
            canvas.tooltip()

    def close(self) -> None:
        self.document.close()

    def _screen_for(self, command: str) -> Screen | None:
        if command == "print":
            return self._printing.reopened()
        screens: dict[str, type[Screen]] = {
            "new": NewScreen,
            "open": OpenScreen,
            "save": SaveScreen,
            "save as": SaveScreen,
            "settings": SettingsScreen,
            **({"patterns": PatternsScreen} if self.document.kind.name == "tectonic" else {}),
        }
        return screens[command](self.document) if command in screens else None

    def _sync(self) -> None:
        self.document.assistant.drop_stale()
        if self.screen.closed:
            self.screen = self.grid

    def _mouse(self, event: pygame.Event) -> None:
        self._pointer = getattr(event, "pos", self._pointer)
        if self.canvas and self._drawn_for != (self.screen, self.document.session):
            # An earlier event of this frame may have moved what the pointer is on.
            self.draw(pygame.Surface(self.canvas.rect.size))
        button = event.button if event.type == pygame.MOUSEBUTTONDOWN else None
        command = (self.canvas and self.canvas.command_at(self._pointer)) or ""
        if self.helping:
            self.helping = button != pygame.BUTTON_LEFT
        elif command and button == pygame.BUTTON_LEFT:
            self.run(command)
        elif command.startswith("digit:") and button == pygame.BUTTON_RIGHT:
            self.run(command.replace("digit", "strike"))
        else:
            self.screen.mouse(event, self._pointer)
