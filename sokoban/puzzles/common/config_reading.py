"""From TOML to a `Config`. A file says only what it changes; the rest keeps its default."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

from sokoban.errors import InvalidConfig
from sokoban.puzzles.common.config_base import BaseConfig
from sokoban.puzzles.common.names import look_up, plain
from sokoban.puzzles.common.technique import LEVELS

VERSION = 1

ConfigT = TypeVar("ConfigT", bound=BaseConfig)


def read_toml(config: ConfigT, text: str) -> ConfigT:
    """`config`, usually the defaults, with the changes that the text asks for."""
    kind = config.kind
    try:
        document = tomllib.loads("\n".join(text.splitlines()))
    except (ValueError, RecursionError) as error:
        raise InvalidConfig(f"not valid TOML: {error}") from None
    version = document.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise InvalidConfig(f"version must be a whole number from 1, not {version!r:.60}")
    if version > VERSION:
        raise InvalidConfig(f"version {version} is newer than this program's {VERSION}; upgrade it")
    if plain(str(written_for := document.pop("kind", kind.name))) != kind.name:
        raise InvalidConfig(f"this configuration is for {written_for!s:.60}, not {kind.name}")

    # Options are known here too, so that one outside [options] is told where it belongs.
    known = {key: key for key in _SECTIONS} | {each.name: "" for each in fields(config.options)}
    sections = {}
    for key, value in document.items():
        if not (section := look_up(key, known, "setting")):
            raise InvalidConfig(f"{key} belongs under [options]")
        sections[section] = value
    for section, apply in _SECTIONS.items():
        if section in sections:
            config = apply(config, sections[section])
    return config


def _expect(value: Any, expected: type, what: str) -> Any:
    if not isinstance(value, expected):
        wanted = {dict: "a table", list: "a list of techniques", bool: "true or false"}[expected]
        raise InvalidConfig(f"{what} must be {wanted}, not {value!r:.60}")
    return value


def _switch(config: ConfigT, name: str, on: object) -> ConfigT:
    config.select(name)
    return config.enable(name) if _expect(on, bool, name) else config.disable(name)


def _read_switches(config: ConfigT, table: object) -> ConfigT:
    """`name = false`, or `name = { enabled = false, level = "Hard", score = 100 }`."""
    setters: dict[str, Callable[[ConfigT, str, Any], ConfigT]] = {
        "enabled": _switch,
        "level": type(config).with_level,
        "score": type(config).with_score,
    }
    for name, settings in _expect(table, dict, "[categories] or [techniques]").items():
        config.select(name)
        for key, value in (settings if type(settings) is dict else {"enabled": settings}).items():
            config = look_up(key, setters, f"setting of {name}")(config, name, value)
    return config


def _read_options(config: ConfigT, table: object) -> ConfigT:
    values = _expect(table, dict, "[options]")
    known = {option.name: option.name for option in fields(config.options)}
    return config.with_options(**{look_up(key, known, "option"): values[key] for key in values})


def _read_ceilings(config: ConfigT, table: object) -> ConfigT:
    values = _expect(table, dict, "[ceilings]")
    known = {level: level for level in LEVELS[:-1]}
    return config.with_ceilings(**{look_up(key, known, "ceiling"): values[key] for key in values})


# In the order in which they apply: a technique's own settings override its category's.
_SECTIONS: dict[str, Callable[[Any, Any], Any]] = {
    "order": lambda config, names: config.with_order(_expect(names, list, "order")),
    "categories": _read_switches,
    "techniques": _read_switches,
    "options": _read_options,
    "ceilings": _read_ceilings,
    "progress": lambda config, chosen: config.with_progress(
        chosen if isinstance(chosen, str) else _expect(chosen, list, "progress")
    ),
}
