"""From a `Config` to TOML. Journals are keyed by this text, so its spacing must not change."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

import tomlkit
from tomlkit.items import InlineTable, Table

from sokoban.puzzles.common.config_base import BaseConfig
from sokoban.puzzles.common.config_reading import VERSION
from sokoban.puzzles.common.technique import LEVELS


def write_toml(config: BaseConfig, complete: bool) -> str:
    """What differs from the defaults, or with `complete` every setting."""
    kind = config.kind
    default = BaseConfig(kind, kind.catalogue, kind.options, kind.ceilings)
    document = tomlkit.document()
    document.update(version=VERSION, kind=kind.name)
    if complete or config.progress != default.progress:
        document["progress"] = config.progress
    order = [technique.id for technique in config.techniques]
    if complete or order != [technique.id for technique in default.techniques]:
        document["order"] = tomlkit.item(order).multiline(True)
    for name, table in (
        ("ceilings", _ceilings(config, default, complete)),
        ("options", _options(config, complete)),
        ("techniques", _techniques(config, default, complete)),
    ):
        if table:
            document[name] = table
    return tomlkit.dumps(document)


def _ceilings(config: BaseConfig, default: BaseConfig, complete: bool) -> Table:
    table = tomlkit.table()
    for level, score, usual in zip(LEVELS, config.ceilings, default.ceilings, strict=False):
        if complete or score != usual:
            table[level.lower()] = score
    return table


def _options(config: BaseConfig, complete: bool) -> Table:
    table = tomlkit.table()
    for option in fields(config.options):
        value = getattr(config.options, option.name)
        if complete or value != option.default:
            table[option.name] = item = tomlkit.item(value)
            item.comment(option.metadata["meaning"]).trivia.comment_ws = "  "
    return table


def _techniques(config: BaseConfig, default: BaseConfig, complete: bool) -> Table:
    usual = {technique.id: technique for technique in default.techniques}
    table = tomlkit.table()
    for technique in config.techniques:
        settings = {
            key: getattr(technique, key)
            for key in ("enabled", "level", "score")
            if complete or getattr(technique, key) != getattr(usual[technique.id], key)
        }
        if settings:
            table[technique.id] = _padded(settings)
    return table


def _padded(settings: dict[str, Any]) -> InlineTable:
    """An inline table with a space inside each brace."""
    table = tomlkit.inline_table()
    items = [tomlkit.item(value) for value in settings.values()]
    table.update(zip(settings, items, strict=True))
    items[0].trivia.indent = items[-1].trivia.trail = " "
    return table
