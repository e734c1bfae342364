"""Changing the settings in a user's TOML text, and leaving its comments and layout as they are."""

from __future__ import annotations

import tomllib
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.items import Array

from sokoban.puzzles.common.config_base import BaseConfig
from sokoban.puzzles.common.config_writing import write_toml
from sokoban.puzzles.common.names import plain


def edit_toml(text: str, old: BaseConfig, config: BaseConfig) -> str:
    """The text, which reads as `old`, changed to read as `config`."""
    before, after = (tomllib.loads(write_toml(each, complete=True)) for each in (old, config))
    document = tomlkit.parse("".join(f"{line}\n" for line in text.splitlines()))
    if before["progress"] != after["progress"]:
        document[_spelling(document, "progress")] = after["progress"]
    if before["order"] != after["order"]:
        order = document.setdefault(_spelling(document, "order"), tomlkit.array())
        _reorder(order, [config.technique(name).id for name in order], after["order"])
    for table in ("ceilings", "options"):
        for key, value in _changes(before[table], after[table]).items():
            values = _table(document, table)
            values[_spelling(values, key)] = value
    for key, settings in _changes(before["techniques"], after["techniques"]).items():
        changes = _changes(before["techniques"][key], settings)
        _change_technique(_table(document, "techniques"), config, key, changes)
    return tomlkit.dumps(document)


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if value != before[key]}


def _spelling(table: Any, key: str) -> str:
    """The key as the user spelled it in this table, so that it is not added a second time."""
    return next((own for own in reversed(list(table)) if plain(own) == plain(key)), key)


def _table(document: Any, name: str) -> Any:
    key = _spelling(document, name)
    if key not in document:
        document[key] = tomlkit.table()
    return document[key]


def _reorder(array: Array, old: list[str], new: list[str]) -> None:
    """Only the entries that move are touched, so the others keep their comments."""
    for tag, start, end, first, last in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        if tag != "equal":
            # One by one: before 0.15.2, tomlkit takes the slice [0:0] for the whole array.
            for _ in range(start, end):
                del array[start]
            for key in reversed(new[first:last]):
                array.insert(start, key)
    array.multiline(True)


def _change_technique(
    table: Any, config: BaseConfig, technique: str, changes: dict[str, Any]
) -> None:
    # Later lines override earlier ones, and a line may name a whole category.
    named = {key: [each.id for each in config.select(key)] for key in table}
    last = next((key for key in reversed(named) if technique in named[key]), None)
    key = last if last is not None and named[last] == [technique] else technique
    if key != last and key in table:
        table[key] = table.pop(key)
    if not isinstance(table.get(key), dict):
        settings = tomlkit.inline_table()
        settings.update({"enabled": table[key]} if key in table else {})
        table[key] = settings
    for name, value in changes.items():
        table[key][_spelling(table[key], name)] = value
