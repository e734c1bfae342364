"""`sokoban KIND config`: show, change and reset the solver's settings."""

from __future__ import annotations

import contextlib
import functools
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import click

from sokoban.cli.output import printable, warn
from sokoban.cli.parameters import OUTPUT_PATH
from sokoban.puzzles.common.config import (
    Config,
    default_config,
    load_config,
    save_config,
    user_config_path,
)
from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.technique import LEVELS

_FILE = OUTPUT_PATH
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}

file_option = click.option(
    "--config", "path", type=_FILE, metavar="FILE", help="Work on this file in place of your own."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@dataclass(frozen=True)
class _Store:
    kind: Kind
    path: Path | None

    def at(self, path: Path | None) -> _Store:
        return _Store(self.kind, path or self.path)

    def read(self, *, may_be_new: bool = False) -> Config:
        if may_be_new and self.path is not None and not self.path.exists():
            return default_config(self.kind)
        return load_config(self.kind, self.path)

    def write(self, settings: Config, *, afresh: bool = False) -> None:
        warn(f"Saved {printable(str(save_config(settings, self.path, afresh=afresh)))}")


@click.group(invoke_without_command=True)
@file_option
@json_option
@click.pass_context
def config(ctx: click.Context, path: Path | None, as_json: bool) -> None:
    """Show or change the order, switches, levels, scores and options of the techniques."""
    ctx.obj = _Store(ctx.obj, path)
    if ctx.invoked_subcommand is None:
        ctx.invoke(show, as_json=as_json)


@config.command()
@file_option
@json_option
@click.option("--toml", is_flag=True, help="Print every setting as a configuration file.")
@click.option("--by-category", is_flag=True, help="Group the techniques by category.")
@click.pass_obj
def show(store: _Store, path: Path | None, as_json: bool, toml: bool, by_category: bool) -> None:
    """Show the settings."""
    settings = store.at(path).read()
    if as_json:
        click.echo(json.dumps(_record(settings)))
    elif toml:
        click.echo(settings.to_toml(complete=True), nl=False)
    else:
        click.echo("\n".join(_table(settings, by_category)))


def _record(settings: Config) -> dict[str, object]:
    keys = ("id", "name", "category", "level", "score", "enabled", "codes")
    return {
        "techniques": [{key: getattr(each, key) for key in keys} for each in settings.techniques],
        "options": asdict(settings.options),
        "ceilings": dict(zip(LEVELS, settings.ceilings, strict=False)),
        "progress": settings.progress,
    }


def _table(settings: Config, by_category: bool) -> list[str]:
    numbered = list(enumerate(settings.techniques, 1))
    if by_category:
        categories = [technique.category for technique in settings.techniques]
        numbered.sort(key=lambda pair: categories.index(pair[1].category))
    width = max(len(technique.id) for technique in settings.techniques)
    lines = [f"  #  {'Technique':<{width}}  On   Level    Score  Category"]
    for number, each in numbered:
        switch = "on" if each.enabled else "off"
        lines.append(
            f"{number:>3}  {each.id:<{width}}  {switch:<3}  {each.level:<7}{each.score:>7}"
            f"  {each.category}"
        )
    lines.append("")
    for option in fields(settings.options):
        setting = f"{option.name} = {json.dumps(getattr(settings.options, option.name))}"
        lines.append(f"{setting:<42}{option.metadata['meaning']}")
    ceilings = listed(
        f"{level} {top}" for level, top in zip(LEVELS, settings.ceilings, strict=False)
    )
    progress = settings.progress
    progress = progress if isinstance(progress, str) else ", ".join(progress)
    return [*lines, "", f"Ceilings: {ceilings}", f"Progress list: {progress}"]


def _change(name: str) -> Callable[[Callable[..., Config]], click.Command]:
    """Make a command of a function from the settings to the new settings."""

    def decorate(function: Callable[..., Config]) -> click.Command:
        @config.command(name)
        @file_option
        @click.pass_obj
        @functools.wraps(function)
        def command(store: _Store, /, path: Path | None, **arguments: Any) -> None:
            store = store.at(path)
            store.write(function(store.read(may_be_new=True), **arguments))

        return command

    return decorate


@_change("enable")
@click.argument("names", nargs=-1, required=True)
def enable(settings: Config, names: tuple[str, ...]) -> Config:
    """Switch on techniques or categories."""
    return settings.enable(*names)


@_change("disable")
@click.argument("names", nargs=-1, required=True)
def disable(settings: Config, names: tuple[str, ...]) -> Config:
    """Switch off techniques or categories."""
    return settings.disable(*names)


@_change("move")
@click.argument("technique")
@click.option("--before", metavar="TECHNIQUE", help="Put it just before this one.")
@click.option("--after", metavar="TECHNIQUE", help="Put it just after this one.")
def move(settings: Config, technique: str, before: str | None, after: str | None) -> Config:
    """Change a technique's place in the order."""
    return settings.move(technique, before=before, after=after)


@_change("level")
@click.argument("name")
@click.argument("level")
def set_level(settings: Config, name: str, level: str) -> Config:
    """Set the level of a technique or category."""
    return settings.with_level(name, level)


@_change("score")
@click.argument("name")
@click.argument("score", type=int)
def set_score(settings: Config, name: str, score: int) -> Config:
    """Set the score of a technique or category."""
    return settings.with_score(name, score)


@_change("ceiling")
@click.argument("level")
@click.argument("score", type=int)
def set_ceiling(settings: Config, level: str, score: int) -> Config:
    """Set the highest score of a level."""
    return settings.with_ceilings(**{level: score})


@_change("set")
@click.argument("option")
@click.argument("value")
def set_option(settings: Config, option: str, value: str) -> Config:
    """Set an option."""
    typed: bool | int | str = _SWITCHES.get(value.lower(), value)
    with contextlib.suppress(ValueError):
        typed = int(value)
    return settings.with_options(**{option: typed})


@_change("progress")
@click.argument("names", nargs=-1, required=True)
def set_progress(settings: Config, names: tuple[str, ...]) -> Config:
    """Set the progress list: one preset, or several techniques in order."""
    return settings.with_progress(names[0] if len(names) == 1 else names)


@config.command()
@file_option
@click.pass_obj
def reset(store: _Store, path: Path | None) -> None:
    """Restore the defaults."""
    store.at(path).write(default_config(store.kind), afresh=True)


@config.command()
@click.argument("file", type=_FILE)
@click.pass_obj
def save(store: _Store, file: Path) -> None:
    """Copy the settings to a file."""
    store.at(file).write(store.read())


@config.command()
@click.argument("file", type=_FILE)
@click.pass_obj
def load(store: _Store, file: Path) -> None:
    """Replace the settings with those of a file."""
    store.write(store.at(file).read())


@config.command("path")
@click.pass_obj
def show_path(store: _Store) -> None:
    """Show where the settings are kept."""
    click.echo(printable(str(store.path or user_config_path(store.kind))))
