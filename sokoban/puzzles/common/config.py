"""A configuration, and the file in which it is kept."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sokoban.errors import InvalidConfig, UnreadableInput
from sokoban.puzzles.common.config_base import BaseConfig
from sokoban.puzzles.common.config_reading import read_toml
from sokoban.puzzles.common.kind import Kind
from sokoban.runtime.decoding import MAX_INPUT, decode
from sokoban.runtime.files import replace_file


@dataclass(frozen=True, repr=False)
class Config(BaseConfig):
    """Each method that changes something returns a new configuration.

    A technique is named by its id or its name, in any case. A bad name or value raises
    `InvalidConfig`.
    """

    def to_toml(self, *, complete: bool = False) -> str:
        """What differs from the defaults, or with `complete` every setting."""
        # Imported late, because tomlkit is slow to load.
        from sokoban.puzzles.common.config_writing import write_toml

        return write_toml(self, complete)

    def save(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write it to a file, by default the user's own, keeping the file's comments."""
        return save_config(self, path)


@cache
def default_config(kind: Kind) -> Config:
    return Config(kind, kind.catalogue, kind.options, kind.ceilings)


def config_for(kind: Kind, config: Config | None) -> Config:
    """What a caller passed, or the defaults."""
    if config is not None and config.kind is not kind:
        raise InvalidConfig(f"this configuration is for {config.kind.name}, not {kind.name}")
    return config or default_config(kind)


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
        return read_toml(default_config(kind), text)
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
            default, old_text = default_config(config.kind), _read_text(file)
            edited = edit_toml(old_text, read_toml(default, old_text), config)
            # If the edited text would read back differently, its comments are given up.
            if read_toml(default, edited) == config:
                text = edited
    replace_file(file, text.encode())
    return file


def _read_text(file: Path) -> str:
    with file.open("rb") as stream:
        return decode(stream.read(MAX_INPUT + 1), str(file))
