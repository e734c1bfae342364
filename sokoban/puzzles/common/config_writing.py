"""From a `Config` to TOML."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import fields

from sokoban.puzzles.common.config_base import BaseConfig
from sokoban.puzzles.common.config_reading import VERSION
from sokoban.puzzles.common.technique import LEVELS


def write_toml(config: BaseConfig, complete: bool) -> str:
    kind = config.kind
    default = BaseConfig(kind, kind.catalogue, kind.options, kind.ceilings)
    lines = [f"version = {VERSION}", f'kind = "{kind.name}"']
    if complete or config.progress != default.progress:
        lines.append(f"progress = {json.dumps(config.progress)}")
    order = [technique.id for technique in config.techniques]
    if complete or order != [technique.id for technique in default.techniques]:
        lines += ["order = [", *(f'    "{key}",' for key in order), "]"]
    for table, entries in (
        ("ceilings", _ceiling_lines(config, default, complete)),
        ("options", _option_lines(config, complete)),
        ("techniques", _technique_lines(config, default, complete)),
    ):
        if written := list(entries):
            lines += ["", f"[{table}]", *written]
    return "\n".join(lines) + "\n"


def _ceiling_lines(config: BaseConfig, default: BaseConfig, complete: bool) -> Iterator[str]:
    for level, score, usual in zip(LEVELS, config.ceilings, default.ceilings, strict=False):
        if complete or score != usual:
            yield f"{level.lower()} = {score}"


def _option_lines(config: BaseConfig, complete: bool) -> Iterator[str]:
    for option in fields(config.options):
        value = getattr(config.options, option.name)
        if complete or value != option.default:
            yield f"{option.name} = {json.dumps(value)}  # {option.metadata['meaning']}"


def _technique_lines(config: BaseConfig, default: BaseConfig, complete: bool) -> Iterator[str]:
    usual = {technique.id: technique for technique in default.techniques}
    for technique in config.techniques:
        settings = [
            f"{key} = {json.dumps(getattr(technique, key))}"
            for key in ("enabled", "level", "score")
            if complete or getattr(technique, key) != getattr(usual[technique.id], key)
        ]
        if settings:
            yield f"{technique.id} = {{ {', '.join(settings)} }}"
