"""Plug-ins that the command line names as MODULE:NAME. Each process imports them for itself."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial, reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from sokoban.deadlocks.registry import DETECTORS
from sokoban.errors import InvalidPlugin
from sokoban.heuristics.registry import HEURISTICS
from sokoban.model import Level
from sokoban.runtime.tasks import describe_failure
from sokoban.solver.plugin_sources import source_files
from sokoban.solver.plugins import Plugin, as_detectors, as_heuristic
from sokoban.state import State


class PluginNames(NamedTuple):
    """The values of --heuristic and --detector. Unlike the functions, they always pickle."""

    heuristic: str | None = None
    detectors: tuple[str, ...] = ()

    def load(self) -> tuple[str | Plugin | None, tuple[Plugin, ...]]:
        """Raises InvalidPlugin, as the plug-ins then do in place of their own exceptions."""
        heuristic: Any = self.heuristic
        if heuristic is not None and heuristic not in HEURISTICS:
            heuristic = _reporting(as_heuristic(_load(heuristic, "heuristic")))
        detectors = as_detectors([_load(name, "detector") for name in self.detectors])
        return heuristic, tuple(map(_reporting, detectors))

    def run(self, search: Callable[..., Any], level: Level, **options: Any) -> Any:
        """Call a function that takes `heuristic` and `detectors`, as `solve` does."""
        if not self.detectors and self.heuristic is None:
            return search(level, **options)
        heuristic, detectors = self.load()
        with _users_code():
            return search(level, heuristic=heuristic, detectors=detectors, **options)

    def identity(self) -> dict[str, object]:
        """For a journal's key: the names, and a hash of the source that they come from."""
        names = [name for name in (self.heuristic, *self.detectors) if name is not None]
        modules = [_import(name.rpartition(":")[0]) for name in names if name not in HEURISTICS]
        files = sorted({file for module in modules for file in source_files(module)})
        digests = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
        return {"plugins": [self.heuristic, self.detectors, digests]} if names else {}


def _load(reference: str, kind: str) -> Any:
    module, _, name = reference.rpartition(":")
    if not module or not name:
        built_in = f", or one of {', '.join(HEURISTICS)}" if kind == "heuristic" else ""
        if kind == "detector" and reference in DETECTORS:
            raise InvalidPlugin(
                f"{reference!r} is built in and already on; --detector adds your own"
            )
        raise InvalidPlugin(f"a {kind} is named as MODULE:NAME{built_in}, not {reference!r}")
    try:
        with _users_code():
            found = reduce(getattr, name.split("."), _import(module))
            found = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        # Where the import itself fails, the place in our code or in Python's says nothing.
        is_missing = isinstance(error, ImportError | AttributeError | OSError | SyntaxError)
        cause = f"{type(error).__name__}: {error}" if is_missing else describe_failure(error)
        raise InvalidPlugin(f"cannot load the {kind} {reference}: {cause}") from None
    if not callable(found):
        raise InvalidPlugin(f"the {kind} {reference} is not a function")
    return found


@contextmanager
def _users_code() -> Iterator[None]:
    """Keep what it prints out of the JSON, and what it imports out of the bytecode cache."""
    # Cached bytecode would hide a second edit within one second, which the journal's hash sees.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.dont_write_bytecode = before


def _import(module: str) -> ModuleType:
    """By its name, looking in the current folder first as `python -m` does, or by its file."""
    path = Path(module).resolve() if module.endswith(".py") else None
    folder = str(path.parent if path else Path.cwd())
    if folder not in sys.path:
        sys.path.insert(0, folder)
    if path is None:
        return import_module(module)
    # Not under the file's own name, which might be that of another module.
    name = f"{path.stem}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec: Any = spec_from_file_location(name, path)
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _reporting(plugin: Any) -> Plugin:
    return Plugin(plugin.kind, plugin.name, partial(_call, plugin), plugin.declared)


def _call(plugin: Plugin, state: State) -> Any:
    try:
        return plugin.function(state)
    except (Exception, SystemExit) as error:
        raise InvalidPlugin(f"{plugin} raised {describe_failure(error)}, for {state!r}") from None
