"""The options by which `solve` and `pruning` set a search up for an experiment."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import click

import sokoban
from sokoban.solver.plugin_loading import PluginNames

node_limit_option = click.option(
    "--node-limit",
    type=click.IntRange(1),
    metavar="N",
    help="Positions to expand in each search. Unlike a time limit, it repeats exactly.",
)


def plugin_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --heuristic and --detector to a command, which gets them as one argument, `plugins`."""

    @click.option(
        "--heuristic",
        metavar="NAME",
        help=f"For a bare A* or IDA*: {', '.join(sokoban.HEURISTICS)}, or your own as MODULE:NAME.",
    )
    @click.option(
        "--detector",
        multiple=True,
        metavar="MODULE:NAME",
        help="A deadlock detector of your own. May be repeated.",
    )
    @functools.wraps(command)
    def gathered(
        *arguments: Any, heuristic: str | None, detector: tuple[str, ...], **options: Any
    ) -> None:
        plugins = PluginNames(heuristic, tuple(dict.fromkeys(detector)))
        plugins.load()  # to fail now, and not once for each level
        command(*arguments, plugins=plugins, **options)

    return gathered
