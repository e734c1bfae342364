"""Which part of the board the window shows, and how large."""

from __future__ import annotations

import pygame

_LARGEST_TILE = 160  # pixels: a closer zoom needs more memory for sprites
_LARGEST_FITTED = 84  # points: higher fills the window, but makes a small board look huge
_ZOOM_STEP = 1.25  # a larger step zooms faster but less finely
# A board whose tiles would be under the first size opens at the second, showing only a part.
_SMALLEST_PLAYABLE, _COMFORTABLE = 4, 20


class Camera:
    """Shows the whole board until the user zooms in. A very large board starts zoomed in."""

    def __init__(self, columns: int, rows: int) -> None:
        self._size = pygame.Vector2(columns, rows)
        self._centre = self._size / 2
        self._zoomed: int | None = None
        self._fitted = 1
        self.area = pygame.Rect(0, 0, 0, 0)

    @property
    def tile(self) -> int:
        return max(self._fitted, self._zoomed or 0)

    @property
    def origin(self) -> tuple[int, int]:
        x, y = self.area.center - self._centre * self.tile
        return round(x), round(y)

    def frame(self, area: pygame.Rect, scale: float) -> None:
        first, self.area = not self.area, area
        margin = 16 * scale
        fitting = min((area.w - margin) / self._size.x, (area.h - margin) / self._size.y)
        self._fitted = max(1, int(min(fitting, _LARGEST_FITTED * scale)))
        if first and self._fitted < _SMALLEST_PLAYABLE * scale:
            self._zoomed = round(_COMFORTABLE * scale)
        self._keep_in_view()

    def square_at(self, pixel: tuple[int, int]) -> tuple[int, int]:
        x, y = self.origin
        return (pixel[1] - y) // self.tile, (pixel[0] - x) // self.tile

    def pixel_of(self, point: tuple[float, float]) -> tuple[int, int]:
        """The middle of a square."""
        x, y = self.origin
        return int(x + (point[1] + 0.5) * self.tile), int(y + (point[0] + 0.5) * self.tile)

    def fit(self) -> None:
        self._zoomed = None
        self._keep_in_view()

    def zoom(self, steps: float, about: tuple[int, int]) -> None:
        """Zoom so that whatever is under the pixel `about` stays there."""
        before = self.tile
        wanted = round(before * _ZOOM_STEP ** max(-10, min(10, steps)))
        if wanted == before and steps:
            wanted += 1 if steps > 0 else -1
        self._zoomed = min(wanted, _LARGEST_TILE) if wanted > self._fitted else None
        self._centre += (pygame.Vector2(about) - self.area.center) * (1 / before - 1 / self.tile)
        self._keep_in_view()

    def pan(self, pixels: tuple[int, int]) -> None:
        self._centre -= pygame.Vector2(pixels) / self.tile
        self._keep_in_view()

    def follow(self, point: tuple[float, float]) -> None:
        """Scroll just enough to keep a point away from the edges."""
        for axis, place in enumerate((point[1] + 0.5, point[0] + 0.5)):
            slack = 0.3 * self.area.size[axis] / self.tile
            self._centre[axis] = max(place - slack, min(place + slack, self._centre[axis]))
        self._keep_in_view()

    def _keep_in_view(self) -> None:
        for axis in (0, 1):
            size, half = self._size[axis], self.area.size[axis] / self.tile / 2
            if size <= 2 * half:
                self._centre[axis] = size / 2
            else:
                self._centre[axis] = max(half - 1, min(size - half + 1, self._centre[axis]))
