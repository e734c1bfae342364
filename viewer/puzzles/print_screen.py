"""The print preview: puzzles are added to pages, dragged into place, sized and removed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

import pygame
from pygame import Rect, Vector2

from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.runtime.files import replace_file

from ..common import theme
from ..common.notice import Notice, counted
from ..common.task_runner import Callback, TaskRunner
from ..common.tasks import Task
from ..common.text import label
from ..common.widgets import Button, Canvas, is_click
from . import pages, printers
from .document import PuzzleDocument
from .file_screen import WriteScreen
from .pages import CAPTION, MARGIN, PAPERS, Placed, Size
from .pdf import to_pdf
from .screen import Screen, draw_stepper

_PER_PAGE = (1, 2, 4, 6, 12)
_NUDGES = {"left": (-4, 0), "up": (0, -4), "right": (4, 0), "down": (0, 4)}
_ADVICE = "Drag a puzzle into place. To add another, go back, open it, and return here."
_SELECTED = (30, 120, 240)
# pygame's font is smaller than the PDF's of the same size. This factor makes them match.
_TYPE_SCALE = 1.42


class PrintScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        self.items: list[Placed] = []
        self.chosen: int | None = None
        self.page = 0
        self.candidates = self.solutions = False
        self.dialog: WriteScreen | None = None
        self.tasks = TaskRunner(self._say)
        self._printers: Task[list[str]] | None = None
        self._printer = 0
        self._added = 0
        """The index in the collection of the puzzle that was added last."""
        self._page_rect = Rect(0, 0, 1, 1)
        self._grip: Vector2 | None = None
        self._painted: tuple[object, pygame.Surface] | None = None

    def reopened(self) -> PrintScreen:
        """Reset the screen for another visit, and add the current puzzle if it is missing."""
        self.closed, self.notice, self.dialog, self._added = False, None, None, self.document.index
        self._printers = self._printers or Task(lambda cancel: printers.names())
        if all(item.puzzle != self.document.session.shown.puzzle for item in self.items):
            self._add_current()
        return self

    @property
    def paper(self) -> Size:
        return PAPERS.get(self.document.preferences.paper, PAPERS["a4"])

    @property
    def busy(self) -> bool:
        return self.tasks.busy or not (self._printers is None or self._printers.done)

    @property
    def printer(self) -> str | None:
        names = self._printers and self._printers.value
        return names[self._printer % len(names)] if names else None

    def rect_of(self, item: Placed) -> Rect:
        scale = self._page_rect.w / self.paper[0]
        corner = Vector2(item.x, item.y - CAPTION) * scale + self._page_rect.topleft
        return Rect(corner, Vector2(item.size[0], item.size[1] + CAPTION) * scale)

    def update(self) -> None:
        self.tasks.poll()
        if self.tasks.busy:
            self.notice = self.tasks.notice
        if self.dialog and self.dialog.closed:
            self.dialog = None

    def draw(self, canvas: Canvas) -> None:
        if self.dialog:
            self.dialog.draw(canvas)
            return
        px, count = canvas.px, len(pages.by_page(self.items))
        title = f"Print: {counted(len(self.items), 'puzzle')} on {counted(count, 'page')}"
        title += ", then their solutions" if self.solutions else ""
        body = self.frame(canvas, title, _ADVICE)
        side = Rect(body.right - px(300), body.y, px(300), body.h)
        self._draw_page(canvas, Rect(body.x, body.y, side.x - px(12) - body.x, body.h))
        canvas.plate(side, theme.PANEL, 10)
        self._draw_controls(canvas, side.inflate(-px(20), -px(20)))

    def _draw_page(self, canvas: Canvas, area: Rect) -> None:
        scale = min(area.w / self.paper[0], area.h / self.paper[1])
        self._page_rect = Rect((0, 0), Vector2(self.paper) * scale).move_to(center=area.center)
        shown = [item for item in self.items if item.page == self.page]
        key = (shown, self._page_rect.size, self.candidates)
        if self._painted is None or self._painted[0] != key:
            pen = _PreviewPen(self._page_rect.size, scale)
            for item in shown:
                pages.draw(pen, item, self.candidates)
            self._painted = key, pen.finish()
        canvas.surface.blit(self._painted[1], self._page_rect)
        if self.chosen is not None:
            frame = self.rect_of(self.items[self.chosen]).inflate(canvas.px(10), canvas.px(10))
            pygame.draw.rect(canvas.surface, _SELECTED, frame, max(2, canvas.px(2)), canvas.px(4))

    def _draw_controls(self, canvas: Canvas, area: Rect) -> None:
        px, document, chosen = canvas.px, self.document, self.chosen is not None
        more = bool(document.collection and self._added + 1 < len(document.collection.drafts))
        sections = {
            "Puzzles": [
                [
                    Button("add", "Add this one", tip="The puzzle in the window"),
                    Button("add next", "Add the next", tip="From its collection", enabled=more),
                ],
                [
                    Button("minus", icon="minus", tip="Smaller (-)", enabled=chosen),
                    Button("plus", icon="plus", tip="Larger (+)", enabled=chosen),
                    Button("delete", "Remove", tip="The chosen puzzle (Delete)", enabled=chosen),
                ],
            ],
            "Arrange so many a page": [
                [Button(f"arrange:{count}", str(count)) for count in _PER_PAGE]
            ],
            "Paper and contents": [
                [
                    Button(f"paper:{name}", name.title(), lit=size == self.paper)
                    for name, size in PAPERS.items()
                ],
                [
                    Button("candidates", "Candidates", lit=self.candidates),
                    Button("solutions", "Solution pages", lit=self.solutions),
                ],
            ],
        }
        row = Rect(area.x, area.y, area.w, px(32))
        draw_stepper(canvas, row, "Page", str(self.page + 1), "previous", "next")
        for heading, rows in sections.items():
            canvas.text(heading, 19, theme.MUTED, topleft=(row.x, row.bottom + px(14)))
            row.y += px(30)
            for buttons in rows:
                row.y += px(36)
                canvas.spread(buttons, row)
        row.bottom = area.bottom
        ready = bool(self.items)
        canvas.spread([Button("save", "Save as PDF (Ctrl+S)", lit=ready, enabled=ready)], row)
        if printer := self.printer:
            buttons = [
                Button("printer", printer[:20], tip="Choose another printer"),
                Button("send", "Print", tip=f"On {printer}", enabled=ready),
            ]
            canvas.spread(buttons, row.move(0, -px(36)))

    def key(self, event: pygame.Event) -> bool:
        return self.dialog is not None and self.dialog.key(event)

    def run(self, command: str, argument: str = "") -> None:
        if self.dialog:
            self.dialog.run(command, argument)
            return
        self.notice = None
        if command == "cancel":
            self.closed = not self.tasks.cancel()
        elif command == "add":
            self._add_current()
        elif command == "add next" and (found := self.document.neighbour(self._added, 1)):
            self._added, puzzle = found
            self._add(puzzle, puzzle.title or f"Puzzle {self._added + 1:,}")
        elif command == "arrange":
            self.items = pages.arranged(self.items, self.paper, int(argument))
            self.page, self.chosen = 0, None
        elif command == "paper":
            self.document.preferences.paper = argument
            self.items = [item.scaled(1, self.paper) for item in self.items]
        elif command in ("candidates", "solutions"):
            setattr(self, command, not getattr(self, command))
        elif command in ("previous", "next"):
            last = max((item.page + 1 for item in self.items), default=0)
            self.page = max(0, min(last, self.page + (1 if command == "next" else -1)))
            self.chosen = None
        elif command == "printer":
            self._printer += 1
        elif command in ("save", "confirm") and self.items:
            self.dialog = WriteScreen(self.document, (".pdf",), self._save)
        elif command == "send" and (printer := self.printer):
            self._produce(partial(printers.send, printer=printer), f"Sent to {printer}.")
        elif self.chosen is not None:
            self._edit(self.chosen, command)

    def _edit(self, index: int, command: str) -> None:
        item = self.items[index]
        if command in ("delete", "backspace"):
            del self.items[index]
            self.chosen = self._grip = None
        elif command in ("plus", "minus"):
            self.items[index] = item.scaled(1.1 if command == "plus" else 1 / 1.1, self.paper)
        elif command in _NUDGES:
            right, down = _NUDGES[command]
            self.items[index] = item.moved(item.x + right, item.y + down, self.paper)

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        if self.dialog:
            self.dialog.mouse(event, pointer)
            return
        point = (Vector2(pointer) - self._page_rect.topleft) * self.paper[0] / self._page_rect.w
        if is_click(event):
            self.chosen = None
            for index, item in enumerate(self.items):
                if item.page == self.page and self.rect_of(item).collidepoint(pointer):
                    self.chosen, self._grip = index, point - (item.x, item.y)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._grip = None
        elif self.chosen is None:
            return
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self._edit(self.chosen, "plus" if event.y > 0 else "minus")
        elif self._grip is not None:
            x, y = point - self._grip
            self.items[self.chosen] = self.items[self.chosen].moved(x, y, self.paper)

    def _add_current(self) -> None:
        state = self.document.session.shown
        if state.puzzle:
            self._add(state.puzzle, self.document.title)
        else:
            self.notice = Notice(f"This is not a puzzle yet. {state.problem}", "warning")

    def _add(self, puzzle: Puzzle, caption: str) -> None:
        """In the middle of the page, at a size of which four fit."""
        width, height = (side / 2 - MARGIN * 1.25 for side in self.paper)
        x, y = (self.paper[0] - width) / 2, (self.paper[1] - height) / 2
        self.items.append(Placed(puzzle, caption, self.page).fitted(x, y, width, height))
        self.chosen = len(self.items) - 1

    def _save(self, path: Path) -> None:
        self._produce(partial(replace_file, path), f"Saved {path}")

    def _produce(self, deliver: Callable[[bytes], None], done: str) -> None:
        items, paper = list(self.items), self.paper
        make = partial(to_pdf, items, paper, candidates=self.candidates, solutions=self.solutions)

        def work(cancel: Event) -> Callback:
            pdf = make(cancel=cancel)
            if not cancel.is_set():
                deliver(pdf)
            return partial(self._say, Notice(done, "good"))

        self.tasks.start("Making the pages", work, "Nothing was printed")

    def _say(self, notice: Notice) -> None:
        self.notice = notice


class _PreviewPen:
    """Draws at twice the size, so that thin lines come out grey rather than uneven."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self._size, self._scale = size, 2 * scale
        self._surface = pygame.Surface((2 * size[0], 2 * size[1]))
        self._surface.fill("white")

    def line(self, start: Size, end: Size, width: float, grey: float) -> None:
        left, top, right, bottom = (round(each * self._scale) for each in (*start, *end))
        width = max(1, round(width * self._scale))
        area = (left - width // 2, top - width // 2, right - left + width, bottom - top + width)
        self._surface.fill(_grey(grey), area)

    def digit(self, text: str, centre: Size, size: float, grey: float, bold: bool) -> None:
        line = label(text, round(size * self._scale * _TYPE_SCALE), _grey(grey))
        middle = Vector2(centre[0], centre[1] + size * 0.05) * self._scale
        self._surface.blit(line, line.get_rect(center=middle))

    def caption(self, text: str, start: Size, size: float, width: float) -> None:
        pixels = round(size * self._scale * _TYPE_SCALE)
        line = label(text, pixels, _grey(0), round(width * self._scale))
        corner = Vector2(start[0], start[1] + size * 0.2) * self._scale
        self._surface.blit(line, line.get_rect(bottomleft=corner))

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, self._size)


def _grey(share: float) -> theme.Color:
    return theme.lighter((0, 0, 0), share)
