"""Choosing a new puzzle: generated, entered by hand, or bundled."""

from __future__ import annotations

from pygame import Rect

from sokoban.puzzles.common.technique import LEVELS

from ..common import theme
from ..common.widgets import Button, Canvas
from .collection import samples
from .document import PuzzleDocument
from .grid_state import GridState
from .screen import Screen, draw_size
from .shape import GridShape


class NewScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        shape = document.session.state.shape
        self._shape = shape if shape.box else GridShape(shape.rows, shape.columns)
        self._samples = samples(document.kind)

    def draw(self, canvas: Canvas) -> None:
        px, title = canvas.px, f"New {self.document.kind.name}"
        body = self.frame(canvas, title, "Your work so far is kept, under Open.")
        card = Rect(0, 0, px(520), px(460 if self._shape.box else 488)).move_to(center=body.center)
        canvas.plate(card, theme.PANEL, 12)
        top = Rect(card.x + px(28), card.y + px(28), px(464), px(34))
        row = draw_size(canvas, top, self._shape)
        sections = {
            "Generate one": [Button(f"generate:{level}", level) for level in LEVELS],
            "Train a technique": [Button("train", "Choose one (Ctrl+T)")],
            "Enter your own": [Button("confirm", "Empty grid (Enter)")],
            "Play the bundled puzzles": [
                Button(f"sample:{name}", name.title()) for name in self._samples
            ],
        }
        for heading, buttons in sections.items():
            if buttons:
                canvas.text(heading, 23, theme.ACCENT, topleft=(row.x, row.y + px(20)))
                canvas.spread(buttons, Rect(row.x, row.y + px(46), row.w, px(40)))
                row.y += px(90)

    def run(self, command: str, argument: str = "") -> None:
        if command == "rows":
            self._shape = self._shape.resized(int(argument), 0)[0]
        elif command == "columns":
            self._shape = self._shape.resized(0, int(argument))[0]
        elif command == "generate":
            self.document.generate(argument, self._shape)
        elif command == "sample":
            self.document.open(argument)
        elif command == "confirm":
            shape = self._shape
            shape = shape if shape.box else GridShape(shape.rows, shape.columns)
            self.document.start(GridState.blank(self.document.kind, shape))
        self.closed = command in ("generate", "sample", "confirm", "cancel")
