"""From key presses to commands."""

from __future__ import annotations

from collections.abc import Mapping

import pygame


def by_chord(keys: Mapping[str, str]) -> dict[str, str]:
    """Turn round a table of each command's chords."""
    return {chord: command for command, chords in keys.items() for chord in chords.split()}


def command_for(event: pygame.Event, commands: Mapping[str, str]) -> str | None:
    """The command of a key press. Command on a Mac counts as Ctrl."""
    typed = getattr(event, "unicode", "")
    control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    # Symbols go by what is typed, because layouts put them on different keys.
    if typed in commands and not typed.isalpha() and not control:
        return commands[typed]
    if event.mod & pygame.KMOD_ALT:
        return None
    name = pygame.key.name(event.key).replace(" ", "")
    prefix = "ctrl+" if control else ""
    shifted = f"{prefix}shift+{name}" if event.mod & pygame.KMOD_SHIFT else ""
    return commands.get(shifted) or commands.get(prefix + name)
