"""Choosing a new puzzle: generated, entered by hand, or bundled."""

from __future__ import annotations

from pygame import Rect

from sokoban.puzzles.common.technique import LEVELS

from ..common import theme
from ..common.widgets import Button, Canvas
from .collection import samples
from .document import Desk
from .grid_state import Sheet
from .screen import Screen, draw_size
from .shape import Layout


class NewScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        layout = desk.table.sheet.layout
        self._layout = layout if layout.box else Layout(layout.rows, layout.columns)
        self._samples = samples(desk.kind)

    def draw(self, canvas: Canvas) -> None:
        px = canvas.px
        body = self.frame(
            canvas, f"New {self.desk.kind.name}", "Your work so far is kept, under Open."
        )
        card = Rect(0, 0, px(520), px(400 if self._layout.box else 440)).move_to(center=body.center)
        canvas.plate(card, theme.PANEL, 12)
        row = draw_size(
            canvas, Rect(card.x + px(28), card.y + px(28), px(464), px(34)), self._layout
        )
        sections = {
            "Generate one": [Button(f"generate:{level}", level) for level in LEVELS],
            "Enter your own": [Button("confirm", "Empty grid (Enter)")],
            "Play the bundled puzzles": [
                Button(f"sample:{name}", name.title()) for name in self._samples
            ],
        }
        for heading, buttons in sections.items():
            if buttons:
                canvas.text(heading, 23, theme.ACCENT, topleft=(row.x, row.y + px(26)))
                canvas.spread(buttons, Rect(row.x, row.y + px(54), row.w, px(42)))
                row.y += px(100)

    def run(self, command: str, argument: str = "") -> None:
        if command == "rows":
            self._layout = self._layout.resized(int(argument), 0)[0]
        elif command == "columns":
            self._layout = self._layout.resized(0, int(argument))[0]
        elif command == "generate":
            self.desk.generate(argument, self._layout)
        elif command == "sample":
            self.desk.open(argument)
        elif command == "confirm":
            layout = self._layout
            layout = layout if layout.box else Layout(layout.rows, layout.columns)
            self.desk.start(Sheet.blank(self.desk.kind, layout))
        self.closed = command in ("generate", "sample", "confirm", "cancel")
