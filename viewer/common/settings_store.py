"""A window's settings and its list of recent items, in settings.json beside its other saves."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from .json_store import Json, JsonStore

SettingsT = TypeVar("SettingsT")

FORMAT_VERSION = 1
_MOST_RECENT = 100  # a longer list remembers more, but Open reads a file for each entry


class SettingsStore(Generic[SettingsT]):
    """`schema` is a dataclass with defaults. A subclass keeps a file for each item in `files`."""

    def __init__(
        self, schema: type[SettingsT], folder: Path, report: Callable[[str], None]
    ) -> None:
        self.files = JsonStore(folder, FORMAT_VERSION, report)
        self._schema = schema

    def settings(self) -> tuple[SettingsT, list[str]]:
        """The settings, and the keys of the items used last, latest first."""
        return self.files.load("settings", self._decode) or (self._schema(), [])

    def write_settings(self, settings: SettingsT, key: str, replaced: str | None = None) -> None:
        """Call this inside `files.locked`. Item `key` becomes the latest; `replaced` is deleted."""
        _, recent = self.files.read("settings", self._decode) or (None, [])
        recent = [key, *(other for other in recent if other not in (key, replaced))]
        self.files.write("settings", {**vars(settings), "recent": recent[:_MOST_RECENT]})
        if replaced and replaced != key:
            self.files.remove(replaced)

    def _decode(self, data: Json) -> tuple[SettingsT, list[str]]:
        defaults = vars(self._schema())
        values = {name: data.get(name, default) for name, default in defaults.items()}
        if any(type(values[name]) is not type(default) for name, default in defaults.items()):
            raise TypeError("a setting has the wrong type")
        # Keys become file names, so any that could name another folder are dropped.
        return self._schema(**values), [key for key in map(str, data["recent"]) if key.isalnum()]
