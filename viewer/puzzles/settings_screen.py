"""The technique list and its options. Each change is saved where the commands read it."""

from __future__ import annotations

from dataclasses import Field, fields
from typing import Any

import pygame
from pygame import Rect

from sokoban.errors import SokobanError
from sokoban.puzzles.common.config import Config, default_config
from sokoban.puzzles.common.technique import LEVELS, Technique

from ..common import theme
from ..common.notice import Notice
from ..common.scrolling import Scroller
from ..common.widgets import Button, Canvas, is_click
from .configuration_screens import LoadConfigurationScreen, SaveConfigurationScreen
from .document import PuzzleDocument
from .screen import Screen, draw_stepper

_TABS = {
    "order": "Hints try these from the top. Drag one, or press Shift+Up or Down, to move it.",
    "categories": "Switch one technique, or a whole category. Space switches the chosen row.",
    "progress": "The ticked ones measure steps, in this order, and Solve up to halts at any other.",
    "options": "Each option names the techniques that it acts on.",
}
_SCORE_STEP = 10  # for each press, once a score is past 20: larger is quicker but coarser
_PROGRESS_LEVELS = LEVELS[:3]
_ARROWS = (
    Button("border:up", icon="up", tip="Try it earlier (Shift+Up)"),
    Button("border:down", icon="down", tip="Try it later (Shift+Down)"),
)
_CHOSEN = theme.mix(theme.PANEL, theme.ACCENT, 0.26)

Row = Technique | str | Field[Any]
"""A technique, a category or an option."""


class SettingsScreen(Screen):
    def __init__(self, document: PuzzleDocument) -> None:
        super().__init__(document)
        self.tab = "order"
        self.chosen = 0
        self.list = Scroller()
        self.dialog: Screen | None = None
        self._dragging = False
        self._earlier: list[Config] = []
        try:
            document.reread_config()
        except SokobanError as error:
            self.notice = Notice(f"{error}. A change here replaces that file.", "bad")

    @property
    def rows(self) -> list[Row]:
        config = self.document.config
        if self.tab == "order":
            return list(config.techniques)
        if self.tab == "options":
            return list(fields(config.options))
        if self.tab == "progress":
            listed = self._progress
            others = (each for each in config.techniques if each not in listed)
            return [*listed, *(each for each in others if each.level in _PROGRESS_LEVELS)]
        categories = dict.fromkeys(each.category for each in config.kind.catalogue)
        rows: list[Row] = []
        for name in categories:
            rows += [name, *self._members(name)]
        return rows

    @property
    def _progress(self) -> list[Technique]:
        return list(self.document.config.preset("progress"))

    def update(self) -> None:
        if self.dialog and self.dialog.closed:
            self.dialog = None

    def key(self, event: pygame.Event) -> bool:
        self.update()
        return self.dialog is not None and self.dialog.key(event)

    def _members(self, category: str) -> list[Technique]:
        return [each for each in self.document.config.techniques if each.category == category]

    def draw(self, canvas: Canvas) -> None:
        if self.dialog:
            self.dialog.draw(canvas)
            return
        px, techniques = canvas.px, self.document.config.techniques
        buttons = [
            Button("save", "Save as", tip="Keep these settings under a name (Ctrl+S)"),
            Button("open", "Load", tip="Settings that you have saved (Ctrl+O)"),
            Button(
                "undo", "Undo", tip="Take back the last change (Z)", enabled=bool(self._earlier)
            ),
            Button("reset", "Defaults", tip="Reset every setting"),
        ]
        title = f"Techniques: {sum(each.enabled for each in techniques)} of {len(techniques)} on"
        body, rows = self.frame(canvas, title, _TABS[self.tab], buttons), self.rows
        tabs = [Button(f"tab:{tab}", tab.title(), lit=tab == self.tab) for tab in _TABS]
        canvas.row(tabs, topleft=body.topleft)
        if self.tab == "progress":
            self._draw_presets(canvas, body)
        body = Rect(body.x, body.y + px(42), body.w, body.h - px(42))
        for index, rect in self.list.lay_out(canvas, body, len(rows), px(38)).items():
            row, chosen = rows[index], index == self.chosen
            if chosen or not (self.tab == "categories" and isinstance(row, Technique)):
                canvas.plate(rect.inflate(0, -px(2)), _CHOSEN if chosen else theme.PANEL)
            rect = rect.inflate(-px(20), 0)
            if isinstance(row, Technique) and self.tab == "progress":
                self._draw_progress_row(canvas, rect, index, row)
            elif isinstance(row, Technique):
                self._draw_technique(canvas, rect, index, row)
            elif isinstance(row, str):
                states = {each.enabled for each in self._members(row)}
                state = states.pop() if len(states) == 1 else None
                box = canvas.checkbox(f"switch:{index}", state, midleft=rect.midleft)
                canvas.text(row, 23, theme.ACCENT, midleft=(box.right + px(12), rect.centery + 1))
            else:
                self._draw_option(canvas, rect, index, row)

    def _draw_technique(self, canvas: Canvas, rect: Rect, index: int, technique: Technique) -> None:
        px, y = canvas.px, rect.centery + 1
        if self.tab == "order":
            canvas.text(str(index + 1), 18, theme.MUTED, midright=(rect.x + px(20), y))
        indented = (rect.x + px(32), rect.centery)
        box = canvas.checkbox(f"switch:{index}", technique.enabled, midleft=indented)
        color, left = theme.TEXT if technique.enabled else theme.WALL, box.right + px(12)
        level, score = (rect.right - px(280), y), rect.right - px(80)
        canvas.text(technique.name, 21, color, level[0] - px(50) - left, midleft=(left, y))
        if index != self.chosen:
            if self.tab == "order":
                canvas.text(technique.category, 18, theme.WALL, midright=(level[0] - px(60), y))
            canvas.text(technique.level, 20, theme.MUTED, center=level)
            canvas.text(f"{technique.score:,}", 20, theme.MUTED, center=(score - px(76), y))
            return
        button = Button("level", technique.level, tip="Change its level")
        canvas.row([button], center=(level[0], rect.centery))
        stepper = Rect(score - px(152), rect.y, px(152), rect.h)
        draw_stepper(canvas, stepper, "", f"{technique.score:,}", "minus", "plus")
        if self.tab == "order":
            canvas.row(_ARROWS, midright=(rect.right + px(6), rect.centery))

    def _draw_presets(self, canvas: Canvas, body: Rect) -> None:
        config = self.document.config
        presets = [
            Button(f"progress:{name}", name, tip="A preset", lit=name == config.progress)
            for name in config.presets
        ]
        canvas.row(presets, topright=body.topright)

    def _draw_progress_row(
        self, canvas: Canvas, rect: Rect, index: int, technique: Technique
    ) -> None:
        px, y, listed = canvas.px, rect.centery + 1, index < len(self._progress)
        if listed:
            canvas.text(str(index + 1), 18, theme.MUTED, midright=(rect.x + px(20), y))
        box = canvas.checkbox(f"switch:{index}", listed, midleft=(rect.x + px(32), rect.centery))
        color = theme.TEXT if listed else theme.MUTED
        canvas.text(technique.name, 21, color, midleft=(box.right + px(12), y))
        canvas.text(technique.level, 20, theme.MUTED, center=(rect.right - px(156), y))
        if listed and index == self.chosen:
            canvas.row(_ARROWS, midright=(rect.right + px(6), rect.centery))

    def _draw_option(self, canvas: Canvas, rect: Rect, index: int, option: Field[Any]) -> None:
        value, px = getattr(self.document.config.options, option.name), canvas.px
        if isinstance(value, bool):
            canvas.checkbox(f"switch:{index}", value, center=(rect.right - px(76), rect.centery))
        else:
            draw_stepper(canvas, rect, "", str(value), f"minus:{index}", f"plus:{index}")
        meaning = option.metadata["meaning"]
        canvas.text(meaning, 21, theme.TEXT, rect.w - px(160), midleft=(rect.x, rect.centery + 1))

    def run(self, command: str, argument: str = "") -> None:
        self.update()
        if self.dialog:
            self.dialog.run(command, argument)
            return
        config = self.document.config
        self.chosen = min(int(argument) if argument.isdigit() else self.chosen, len(self.rows) - 1)
        row = self.rows[self.chosen]
        if command in ("cancel", "settings"):
            self.closed = True
        elif command in ("save", "save as"):
            self.dialog = SaveConfigurationScreen(self.document, self._say)
        elif command == "open":
            self.dialog = LoadConfigurationScreen(self.document, self._load)
        elif command in ("tab", "mode"):
            tabs = list(_TABS)
            self.tab, self.chosen = argument or tabs[(tabs.index(self.tab) + 1) % len(tabs)], 0
            self.list.reveal(0)
        elif command in ("switch", "space", "confirm"):
            self._use(self._switched(row))
        elif command in ("minus", "left", "plus", "right") and self.tab != "progress":
            self._use(self._adjusted(row, -1 if command in ("minus", "left") else 1))
        elif command == "level" and isinstance(row, Technique):
            level = LEVELS[(LEVELS.index(row.level) + 1) % len(LEVELS)]
            if level not in _PROGRESS_LEVELS and not isinstance(config.progress, str):
                config = config.with_progress([key for key in config.progress if key != row.id])
            self._use(config.with_level(row.id, level))
        elif command == "border" and self.tab in ("order", "progress"):
            self._move(self.list.stepped(self.chosen, argument))
        elif command == "progress":
            self._use(config.with_progress(argument))
        elif command == "reset":
            self._use(default_config(config.kind))
        elif command == "undo" and self._earlier:
            self.notice = self.document.configure(self._earlier.pop())
        else:
            self.chosen = self.list.stepped(self.chosen, command)

    def mouse(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        if self.dialog:
            self.dialog.mouse(event, pointer)
            return
        index = self.list.index_at(pointer)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._dragging = False
        if self.list.mouse(event, pointer) or index is None:
            return
        if is_click(event):
            self.chosen, self._dragging = index, self.tab in ("order", "progress")
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            self._move(index)

    def _move(self, index: int) -> None:
        config = self.document.config
        if self.tab == "progress":
            listed = self._progress
            if index != self.chosen and max(index, self.chosen) < len(listed):
                listed.insert(index, listed.pop(self.chosen))
                self._use(self._measuring_with(listed))
                self.chosen = index
            return
        moved, anchor = config.techniques[self.chosen].id, config.techniques[index].id
        side = "before" if index < self.chosen else "after"
        self._use(config.move(moved, **{side: anchor}))
        self.chosen = index

    def _switched(self, row: Row) -> Config:
        config = self.document.config
        if isinstance(row, Technique) and self.tab == "progress":
            listed = self._progress
            others = [each for each in listed if each != row]
            return self._measuring_with(others if row in listed else [*listed, row])
        if isinstance(row, Technique | str):
            members = self._members(row) if isinstance(row, str) else [row]
            switch = config.disable if all(each.enabled for each in members) else config.enable
            return switch(*(each.id for each in members))
        return self._adjusted(row, 1)

    def _measuring_with(self, techniques: list[Technique]) -> Config:
        """A preset may hold a technique that has been regraded, but an own list may not."""
        ids = [each.id for each in techniques if each.level in _PROGRESS_LEVELS]
        return self.document.config.with_progress(ids)

    def _adjusted(self, row: Row, way: int) -> Config:
        config = self.document.config
        if isinstance(row, Technique):
            step = _SCORE_STEP if row.score + way > 2 * _SCORE_STEP else 1
            return config.with_score(row.id, max(0, row.score + way * step))
        if isinstance(row, str):
            return config
        value: Any = getattr(config.options, row.name)
        allowed = row.metadata["allowed"] or (False, True)
        if isinstance(allowed, range):
            step = 10 if value + way > 100 else 1
            value = max(allowed[0], min(allowed[-1], value + way * step))
        else:
            value = allowed[(allowed.index(value) + way) % len(allowed)]
        return config.with_options(**{row.name: value})

    def _say(self, notice: Notice) -> None:
        self.notice = notice

    def _load(self, config: Config, name: str) -> None:
        self.notice = None
        self._use(config)
        self.notice = self.notice or Notice(f"Loaded {name}. Undo takes that back.", "good")

    def _use(self, config: Config) -> None:
        if config != self.document.config:
            self._earlier.append(self.document.config)
            self.notice = self.document.configure(config)
