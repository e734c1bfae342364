"""The `sokoban` command, with a user who closes its window after three frames."""

import itertools

import pygame

from sokoban.cli import main
from sokoban.viewer.common.window import Window

frames = itertools.count(1)


def close_soon(window, program):
    if next(frames) >= 3:
        pygame.event.post(pygame.Event(pygame.QUIT))


if __name__ == "__main__":
    Window.rest = close_soon
    main(prog_name="sokoban")
