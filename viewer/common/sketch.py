"""Small smooth pictures. Each is drawn large and scaled down, which softens its edges."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from . import theme
from .theme import Color

_Paint = Color | tuple[int, int, int, int]


class Sketch:
    """A square drawing whose coordinates run from 0 to 1."""

    def __init__(self, size: int, edge: Color = theme.INK) -> None:
        self._size = size
        self._side = size * max(2, min(16, 256 // size))
        self._surface = pygame.Surface((self._side, self._side), pygame.SRCALPHA)
        # Scaling blends in the colour of clear pixels, which would leave a black fringe.
        self._surface.fill((*edge, 0))

    def rect(
        self,
        paint: _Paint,
        bounds: tuple[float, float, float, float],
        radius: float | Sequence[float] = 0,
        width: float = 0,
    ) -> None:
        """Bounds are left, top, right, bottom. Four radii go in reading order."""
        left, top, right, bottom = (round(edge * self._side) for edge in bounds)
        radii = radius if isinstance(radius, Sequence) else [radius] * 4
        a, b, c, d = (round(each * self._side) for each in radii)
        area = (left, top, right - left, bottom - top)
        pygame.draw.rect(self._surface, paint, area, round(width * self._side), 0, a, b, c, d)

    def disc(self, paint: _Paint, x: float, y: float, radius: float, width: float = 0) -> None:
        side, centre = self._side, (x * self._side, y * self._side)
        pygame.draw.circle(self._surface, paint, centre, radius * side, round(width * side))

    def polygon(self, paint: _Paint, points: Sequence[Sequence[float]]) -> None:
        scaled = [(x * self._side, y * self._side) for x, y in points]
        pygame.draw.polygon(self._surface, paint, scaled)

    def stroke(self, paint: _Paint, points: Sequence[tuple[float, float]], width: float) -> None:
        """A line with round ends and joints."""
        for start, end in pairwise(map(pygame.Vector2, points)):
            side = (end - start).normalize().rotate(90) * width / 2
            corners = (start + side, end + side, end - side, start - side)
            self.polygon(paint, [tuple(corner) for corner in corners])
        for x, y in points:
            self.disc(paint, x, y, width / 2)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, (self._size, self._size))


@lru_cache(maxsize=32)
def dot(size: int, color: Color, radius: float, opacity: int = 255) -> pygame.Surface:
    sketch = Sketch(size, color)
    sketch.disc((*color, opacity), 0.5, 0.5, radius)
    return sketch.finish()
