"""What every window does with events: quitting, help, buttons, tooltips and dropped files."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar

import pygame

from .keyboard import Keymap
from .widgets import Canvas, is_click

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_OUTSIDE = (-1, -1)


class ShellDocument(Protocol):
    """What a shell needs of the document that it shows."""

    def open(self, source: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def update(self, seconds: float) -> None: ...
    def close(self) -> None: ...


DocumentT = TypeVar("DocumentT", bound=ShellDocument)


class Shell(ABC, Generic[DocumentT]):
    """Turns keys and buttons into commands, which are strings. A subclass adds the screens."""

    def __init__(self, document: DocumentT, keymap: Keymap) -> None:
        self.document = document
        self.running = True
        self.helping = False
        self.canvas: Canvas | None = None
        self.pointer = _OUTSIDE
        self._keymap = keymap

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether the picture may change without any event."""

    @abstractmethod
    def draw_screen(self, surface: pygame.Surface) -> Canvas:
        """Draw the current screen, and return the canvas that knows its buttons."""

    @abstractmethod
    def run_on_screen(self, command: str) -> None:
        """Carry out any command other than "quit" and "help"."""

    @abstractmethod
    def mouse_on_screen(self, event: pygame.Event) -> None:
        """Take any mouse event other than a left click on a button."""

    @abstractmethod
    def show_main_screen(self) -> None: ...

    @abstractmethod
    def sync(self) -> None:
        """Bring the screens into line with the document, after each event and update."""

    def take_typing(self, event: pygame.Event) -> bool:
        """Whether the screen took a key press as text, so that it is no command."""
        return False

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type == pygame.KEYDOWN:
            typed = not self.helping and self.take_typing(event)
            if not typed and (command := self._keymap.command_for(event)):
                self.run(command)
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = _OUTSIDE
        elif event.type in MOUSE_EVENTS:
            self.pointer = getattr(event, "pos", self.pointer)
            if self.helping:
                self.helping = not is_click(event)
            elif is_click(event) and (command := self.pointed_command()):
                self.run(command)
            else:
                self.mouse_on_screen(event)
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT):
            self.helping = False
            self.show_main_screen()
            if event.type == pygame.DROPFILE:
                self.document.open(event.file)
            else:
                self.document.paste(event.text)
        self.sync()

    def pointed_command(self) -> str:
        """The command of the button under the pointer, or an empty string."""
        return self.canvas.command_at(self.pointer) if self.canvas else ""

    def run(self, command: str) -> None:
        if command == "quit":
            self.running = False
        elif command == "help" or self.helping:
            self.helping = not self.helping
        else:
            self.run_on_screen(command)

    def update(self, seconds: float) -> None:
        self.document.update(seconds)
        self.sync()

    def draw(self, surface: pygame.Surface) -> None:
        self.canvas = self.draw_screen(surface)
        if self.helping:
            self.canvas.help_overlay(self._keymap.help)
        else:
            self.canvas.tooltip()

    def close(self) -> None:
        self.document.close()
