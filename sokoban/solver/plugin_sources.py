"""The source files that a plug-in's answers depend on, which a journal's key hashes."""

from __future__ import annotations

import ast
import os
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib.machinery import all_suffixes
from pathlib import Path
from types import ModuleType

_LIBRARIES = (Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1])


def source_files(plugin: ModuleType) -> set[Path]:
    """The user's modules that are loaded, and those that they import later, inside a function.

    The plug-in's own package counts even if it is installed. No other library does.
    """
    package = plugin.__name__.partition(".")[0]
    homes = [Path(folder) for folder in getattr(sys.modules[package], "__path__", ())]
    folders = [Path(folder).absolute() for folder in sys.path]

    def is_own(file: Path) -> bool:
        return any(map(file.is_relative_to, homes)) or not _is_library(file)

    waiting = [
        file
        for top, file in _loaded_files()
        if top == package or (top not in ("sokoban", "__main__") and is_own(file))
    ]
    found: set[Path] = set()
    while waiting:
        file = waiting.pop()
        if file not in found and file.is_file():
            found.add(file)
            waiting += filter(is_own, _imported_files(file, folders))
    return found


def _is_library(file: Path) -> bool:
    is_installed = "site-packages" in file.parts or "dist-packages" in file.parts
    return is_installed or any(map(file.is_relative_to, _LIBRARIES))


def _loaded_files() -> Iterator[tuple[str, Path]]:
    """Each with the name of its top package."""
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str):
            yield name.partition(".")[0], Path(file)


def _imported_files(file: Path, folders: Sequence[Path]) -> Iterator[Path]:
    """Every file that its import statements might run."""
    # `modulefinder` would do this, but it crashes on a package without an __init__.py.
    for path in _imported_paths(file, folders):
        for suffix in all_suffixes():
            yield from filter(os.path.isfile, (Path(f"{path}{suffix}"), path / f"__init__{suffix}"))


def _imported_paths(file: Path, folders: Sequence[Path]) -> Iterator[Path]:
    """For `import a.b`, they are a and a/b in each folder."""
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # it is compiled, or will fail when it is imported
        return
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        level, module = getattr(node, "level", 0), getattr(node, "module", None) or ""
        for alias in node.names:
            for path in file.parents[level - 1 : level] if level else folders:
                for part in filter(None, f"{module}.{alias.name}".split(".")):
                    path /= part
                    yield path
