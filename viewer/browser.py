"""The level browser: a scrolling grid of thumbnails with solved marks."""

from __future__ import annotations

import time

import pygame
from pygame import Rect

from sokoban import Level

from .common import theme
from .common.icons import icon
from .common.sketch import dot
from .common.widgets import Button, Canvas
from .document import Document
from .painter import BoardPainter

_CARD = (188, 178)  # points: larger cards show more detail but fewer levels
_MOST_THUMBNAILS = 300  # a larger cache redraws less but takes more memory
# Time a frame for new thumbnails: more fills the page sooner, but makes scrolling jerky.
_DRAWING_SECONDS = 0.008


class Browser:
    def __init__(self, document: Document) -> None:
        document.refresh()
        self._document = document
        self.entries = document.entries
        self.chosen = document.index
        self.cards: dict[int, Rect] = {}
        """The visible cards, by the index of their level."""
        self.busy = False
        self._solved = sum(map(document.is_solved, range(len(self.entries))))
        self._scroll = 0.0
        self._reveal = True
        self._columns = self._page = 1
        self._area = Rect(0, 0, 0, 0)
        self._thumbnails: dict[tuple[int, tuple[int, int]], pygame.Surface] = {}
        self._deadline = 0.0

    def navigate(self, command: str) -> None:
        everything = len(self.entries)
        steps = {
            "left": -1, "right": 1, "up": -self._columns, "down": self._columns,
            "previous": -self._page, "next": self._page, "restart": -everything, "end": everything,
        }  # fmt: skip
        self.chosen = max(0, min(everything - 1, self.chosen + steps.get(command, 0)))
        self._reveal = True

    def scroll(self, notches: float) -> None:
        self._scroll -= notches / 2

    def index_at(self, pixel: tuple[int, int]) -> int | None:
        if not self._area.collidepoint(pixel):
            return None
        return next((index for index, card in self.cards.items() if card.collidepoint(pixel)), None)

    def draw(self, canvas: Canvas) -> None:
        window, px = canvas.rect, canvas.px
        canvas.surface.fill(theme.BACKGROUND)
        self._area = Rect(0, px(56), window.w, window.h - px(56))
        self.busy, self._deadline = False, time.monotonic() + _DRAWING_SECONDS
        self._lay_out(canvas)
        for index, card in self.cards.items():
            self._draw_card(canvas, index, card)

        canvas.surface.fill(theme.PANEL, (0, 0, window.w, px(56)))
        back = Button("levels", icon="previous", tip="Back to the game (Tab)")
        left = canvas.row([back], midleft=(px(12), px(28))).right + px(14)
        buttons = [
            Button("collection", "More levels", tip="The next collection (C)"),
            Button("unsolved", "Unsolved", tip="Play the next unsolved level (N)"),
            Button("export", "Export", tip="Write the levels and your solutions as .sok (Ctrl+E)"),
        ]
        width = canvas.row(buttons, midright=(window.w - px(12), px(28))).x - left - px(10)
        name = self._document.entry.collection or "Levels"
        tally = f"{self._solved:,} of {len(self.entries):,} solved · Drop a file to open it"
        canvas.titles(name, tally, left, left + width)

    def _lay_out(self, canvas: Canvas) -> None:
        """Scrolling is counted in rows, so that it survives a change of size."""
        area, gap = self._area, canvas.px(12)
        self._columns = columns = max(1, round((area.w - gap) / (canvas.px(_CARD[0]) + gap)))
        across, down = (area.w - gap) // columns, canvas.px(_CARD[1]) + gap
        rows, on_show = -(-len(self.entries) // columns), max(1, (area.h - gap) / down)
        self._page = columns * int(on_show)
        if self._reveal:
            row, self._reveal = self.chosen // columns, False
            self._scroll = max(row + 1 - on_show, min(row, self._scroll))
        self._scroll = max(0, min(rows - on_show, self._scroll))
        first, last = int(self._scroll) * columns, int(self._scroll + on_show + 1) * columns
        self.cards = {
            index: Rect(
                gap + index % columns * across,
                area.y + gap + (index // columns - self._scroll) * down,
                across - gap,
                down - gap,
            )
            for index in range(first, min(last, len(self.entries)))
        }
        if rows > on_show:
            length = max(2 * gap, area.h * on_show / rows)
            top = area.y + (area.h - length) * self._scroll / (rows - on_show)
            canvas.plate(Rect(area.right - gap * 2 // 3, top, gap // 3, length), theme.FAINT, 2)

    def _draw_card(self, canvas: Canvas, index: int, card: Rect) -> None:
        entry, record, px = self.entries[index], self._document.record(index), canvas.px
        if index == self.chosen or index == self.index_at(canvas.pointer):
            edge = theme.ACCENT if index == self.chosen else theme.FAINT
            canvas.plate(card.inflate(2 * px(2), 2 * px(2)), edge, 11)
        canvas.plate(card, theme.PANEL, 9)
        picture = Rect(card.x + px(10), card.y + px(10), card.w - px(20), card.h - px(62))
        if entry.level is None:
            error = (entry.error or "").removeprefix(entry.file)
            canvas.paragraph(error, 18, theme.DANGER, picture)
        elif thumbnail := self._thumbnail(index, entry.level, picture.size):
            canvas.surface.blit(thumbnail, thumbnail.get_rect(center=picture.center))

        status, color = "Invalid", theme.MUTED
        if record and record.solved:
            status, color = f"Solved · best {record.best}", theme.ACCENT
            corner = (card.right - px(30), card.y + px(6))
            canvas.surface.blit(dot(px(24), theme.ACCENT, 0.5), corner)
            canvas.surface.blit(icon("tick", px(24), theme.INK), corner)
        elif record and record.cursor:
            status, color = "In progress", theme.WARNING
        elif entry.level:
            status = "1 box" if len(entry.level.boxes) == 1 else f"{len(entry.level.boxes):,} boxes"
        number = str(entry.number)
        title = f"{number}. {entry.title}" if entry.title not in ("", number) else f"Level {number}"
        canvas.text(title, 21, theme.TEXT, picture.w, topleft=(picture.x, card.bottom - px(43)))
        canvas.text(status, 18, color, picture.w, topleft=(picture.x, card.bottom - px(23)))

    def _thumbnail(self, index: int, level: Level, size: tuple[int, int]) -> pygame.Surface | None:
        if (index, size) not in self._thumbnails:
            if time.monotonic() > self._deadline and self.busy:
                return None
            self.busy = True
            if len(self._thumbnails) > _MOST_THUMBNAILS:
                self._thumbnails.clear()
            fitting = min(size[0] / level.width, size[1] / level.height, size[1] / 6)
            picture = BoardPainter(level, max(1, int(fitting)), theme.PANEL).picture()
            if fitting < 1:
                shrunk = (max(1, level.width * fitting), max(1, level.height * fitting))
                picture = pygame.transform.smoothscale(picture, shrunk)
            self._thumbnails[index, size] = picture
        return self._thumbnails[index, size]
