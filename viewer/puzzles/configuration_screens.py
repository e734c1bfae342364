"""Saving and loading named configurations: the TOML files that `--config` takes too."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sokoban.errors import SokobanError
from sokoban.puzzles.common import config as config_file
from sokoban.puzzles.common.config import Config

from ..common.notice import Notice
from ..common.task_runner import cause
from .document import PuzzleDocument
from .file_screen import FileScreen, WriteScreen

_SUFFIX = ".toml"


def _folder(document: PuzzleDocument) -> Path:
    """It is beside the user's own configuration, and named after the kind of puzzle."""
    folder = config_file.user_config_path(document.kind).with_suffix("")
    with suppress(OSError):  # the screen reports a folder that it cannot list
        folder.mkdir(parents=True, exist_ok=True)
    return folder


class SaveConfigurationScreen(WriteScreen):
    title, advice = "Save these settings", "Type a name for them."

    def __init__(self, document: PuzzleDocument, say: Callable[[Notice], None]) -> None:
        super().__init__(document, (_SUFFIX,), self._save, _folder(document) / "mine")
        self._say = say

    def _save(self, path: Path) -> Notice | None:
        try:
            self.document.config.save(path)
        except (OSError, ValueError) as error:
            return Notice(f"Nothing was saved: {cause(error)}", "bad")
        self._say(Notice(f"Saved {path}", "good"))
        return None


class LoadConfigurationScreen(FileScreen):
    verb, title, advice = "Load", "Load settings", "Click a name, or type one."

    def __init__(self, document: PuzzleDocument, use: Callable[[Config, str], None]) -> None:
        super().__init__(document, (_SUFFIX,), folder=_folder(document))
        self._use = use

    def take(self, path: Path) -> None:
        if path.suffix.lower() != _SUFFIX:
            path = path.with_name(path.name + _SUFFIX)
        try:
            self._use(config_file.load_config(self.document.kind, path), path.stem)
            self.closed = True
        except SokobanError as error:
            self.notice = Notice(str(error), "bad")
