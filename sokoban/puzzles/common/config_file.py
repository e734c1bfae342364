"""Where configurations are kept."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from sokoban.errors import InvalidConfig, UnreadableInput
from sokoban.puzzles.common.config import Config, default_config
from sokoban.puzzles.common.config_reading import read_toml
from sokoban.puzzles.common.kind import Kind
from sokoban.runtime.decoding import MAX_INPUT, decode
from sokoban.runtime.files import replace_file as replace_file


def user_config_path(kind: Kind) -> Path:
    import platformdirs

    return platformdirs.user_config_path("sokoban", appauthor=False) / f"{kind.name}.toml"


def load_config(kind: Kind, path: str | os.PathLike[str] | None = None) -> Config:
    """Read a file; by default the user's own, whose absence means the defaults."""
    file = user_config_path(kind) if path is None else Path(path)
    try:
        text = _read_text(file)
    except OSError as error:
        if path is None and isinstance(error, FileNotFoundError | NotADirectoryError):
            return default_config(kind)
        raise UnreadableInput(f"{file}: {error.strerror or error}") from None
    try:
        return read_toml(kind, text)
    except InvalidConfig as error:
        raise InvalidConfig(f"{file}: {error}") from None


def save_config(
    config: Config, path: str | os.PathLike[str] | None = None, *, afresh: bool = False
) -> Path:
    """A configuration that is there already is edited, unless it is to be written `afresh`."""
    file = user_config_path(config.kind) if path is None else Path(path)
    if path is None:
        file.parent.mkdir(parents=True, exist_ok=True)
    text = config.to_toml()
    if not afresh and file.is_file():
        from sokoban.puzzles.common.config_editing import edit_toml

        with suppress(OSError, UnreadableInput, InvalidConfig):
            edited = edit_toml(_read_text(file), config)
            # The settings matter more than the comments.
            if read_toml(config.kind, edited) == config:
                text = edited
    replace_file(file, text.encode())
    return file


def _read_text(file: Path) -> str:
    with file.open("rb") as stream:
        return decode(stream.read(MAX_INPUT + 1), str(file))
