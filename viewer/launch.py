"""What the `play` and `replay` commands start."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sokoban.formats import Entry

from . import tiles
from .app import App
from .common import json_store
from .common.window import open_window
from .document import Document, playable
from .game import checked_moves

_ADVICE = "`sokoban render FILE -o OUT.png` draws a level without one, and OUT.gif a solution."


def launch(
    entries: Sequence[Entry], solution: str | None, replay: bool, warn: Callable[[str], None]
) -> None:
    """Run the game until its window is closed. Bad input raises before the window opens."""
    first = next(entry.level for entry in playable(entries) if entry.level)
    line = None if solution is None else checked_moves(first, solution)
    with open_window(tiles.box(64), advice=_ADVICE) as window:
        # Moves belong to one level, so a replay does not start on the level played last.
        resume = not replay and line is None
        document = Document(entries, json_store.default_folder(), warn, resume)
        session = document.session
        if line is not None and replay:
            session.watch(line)
        elif line is not None:
            session.watch(line, len(line))
        elif replay and not session.watch_stored():
            session.watch("")
            session.start_search("solve")
        window.run(App(document))
