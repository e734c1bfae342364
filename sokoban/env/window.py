"""The window of the render mode "human"."""

from __future__ import annotations

import numpy
import pygame
from numpy.typing import NDArray


class Window:
    """Shows pictures at a steady rate. Once the user closes it, play goes on unseen."""

    def __init__(self, frames_a_second: int) -> None:
        self._rate = frames_a_second
        self._clock = pygame.time.Clock()
        self._screen: pygame.Surface | None = None
        self._closed = False

    def show(self, picture: NDArray[numpy.uint8]) -> None:
        if self._closed:
            return
        if self._screen is None or not pygame.display.get_init():
            pygame.display.init()
            pygame.display.set_caption("Sokoban")
            self._screen = pygame.display.set_mode((picture.shape[1], picture.shape[0]))
        self._screen.blit(pygame.surfarray.make_surface(picture.swapaxes(0, 1)), (0, 0))
        pygame.display.flip()
        self._clock.tick(self._rate)
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self.close()

    def close(self) -> None:
        self._closed = True
        pygame.display.quit()
