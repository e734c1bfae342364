"""The system's clipboard."""

from __future__ import annotations

import pygame

from .notice import Notice


def read() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def write(text: str, what: str) -> Notice:
    """Returns what to tell the player."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        return Notice(f"The clipboard refused {what}: {error}", "bad")
    return Notice(f"Copied {what}.", "good", seconds=2)
