"""The old names of modules that have moved, because users' pickles refer to classes by them."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# A package stands for its modules too. The longest name that fits counts.
_MOVED = {
    "sokoban.analysis.measuring": "sokoban.analysis.pruning",
    "sokoban.formats._entry": "sokoban.formats.entry",
    "sokoban.logic": "sokoban.puzzles.common",
    "sokoban.logic.sudoku": "sokoban.puzzles.sudoku",
    "sokoban.logic.tectonic": "sokoban.puzzles.tectonic",
    "sokoban.model._level": "sokoban.model.level",
    "sokoban.model._replay": "sokoban.model.replay",
}


def _new_name(name: str) -> str | None:
    old = max((old for old in _MOVED if f"{name}.".startswith(f"{old}.")), key=len, default=None)
    return old and _MOVED[old] + name.removeprefix(old)


class MovedModules:
    """An import hook that answers an old name with the module itself, and not with a copy."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if _new_name(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(str(_new_name(module.__name__)))
