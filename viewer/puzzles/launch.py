"""What `sokoban sudoku play` and `sokoban tectonic play` start."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import pygame

from sokoban.puzzles.common.config import Config

from ..common import json_store, theme
from ..common.sketch import Sketch
from ..common.window import open_window
from . import colors
from .app import PuzzleApp
from .collection import Collection
from .document import PuzzleDocument


def launch(
    config: Config,
    config_path: Path | None,
    collection: Collection | None,
    warn: Callable[[str], None],
) -> None:
    """Run the window until it is closed."""
    advice = f"`sokoban {config.kind.name} hint`, `explain` and `print` need none."
    with open_window(_icon(), advice=advice) as window:
        folder = json_store.default_folder()
        window.run(PuzzleApp(PuzzleDocument(config, config_path, folder, warn, collection)))


def _icon() -> pygame.Surface:
    sketch = Sketch(64)
    sketch.rect(theme.PANEL, (0, 0, 1, 1), 0.15)
    for cell in range(9):
        x, y = 0.08 + cell % 3 * 0.29, 0.08 + cell // 3 * 0.29
        color = {0: colors.GIVEN, 4: colors.ENTERED, 5: colors.COMPUTED, 7: colors.GIVEN}
        sketch.rect(color.get(cell, theme.BUTTON_HOVER), (x, y, x + 0.26, y + 0.26), 0.04)
    return sketch.finish()
