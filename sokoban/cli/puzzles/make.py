"""`sokoban KIND generate` and `convert`, the commands that write puzzles."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import click

from sokoban.cli.exit_status import ExitStatus
from sokoban.cli.inputs import selected
from sokoban.cli.output import counted, printable, warn
from sokoban.cli.parameters import OUTPUT_PATH, PositiveNumber, Selection
from sokoban.cli.puzzles.maker import Maker, generator_options, seed_option
from sokoban.cli.puzzles.run import (
    FILE_HELP,
    config_option,
    destinations,
    json_option,
    puzzle_option,
    read_config,
)
from sokoban.errors import InvalidConfig, InvalidPuzzle, NotGenerated
from sokoban.puzzles.common import files
from sokoban.puzzles.common.config import Config
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.names import look_up
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import rate
from sokoban.puzzles.common.technique import level_named
from sokoban.puzzles.common.training import TIME_LIMIT
from sokoban.puzzles.common.verdict import solve
from sokoban.runtime.interrupts import uninterrupted
from sokoban.runtime.randomness import fresh_seed

_MAX_COUNT = 1_000_000

output_option = click.option(
    "-o",
    "--output",
    type=OUTPUT_PATH,
    metavar="OUT",
    help="Save the puzzles in this file, whose suffix picks the format.",
)


class _WithKindOptions(click.Command):
    """Adds the options that depend on the kind of puzzle."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*_kind_options(ctx.obj, self.name == "generate"), *super().get_params(ctx)]


@cache
def _kind_options(kind: Kind, generating: bool) -> list[click.Parameter]:
    format = click.Option(["--format"], help=f"One of {', '.join(kind.formats)}.")
    return [*(generator_options(kind) if generating else ()), format]


@click.command(cls=_WithKindOptions)
@click.option(
    "--level",
    "--difficulty",
    metavar="LEVEL",
    help="Easy, Medium, Hard, Unfair or Extreme, as `rate` would say.  [default: Easy]",
)
@click.option(
    "--technique",
    metavar="NAME",
    help="One that the puzzle's path must use. Without --level, no step has a higher level.",
)
@click.option(
    "--time-limit",
    type=PositiveNumber(),
    metavar="SECONDS",
    help=f"For each puzzle.  [default: {TIME_LIMIT:g} with --technique, else none]",
)
@seed_option
@click.option(
    "--count",
    type=click.IntRange(1, _MAX_COUNT),
    default=1,
    show_default=True,
    metavar="N",
    help="How many puzzles to make.",
)
@config_option
@output_option
@json_option
@click.pass_context
def generate(
    ctx: click.Context,
    /,
    level: str | None,
    technique: str | None,
    time_limit: float | None,
    seed: int | None,
    count: int,
    config_path: Path | None,
    output: Path | None,
    as_json: bool,
    format: str | None,
    **typed: str | None,
) -> None:
    """Make puzzles that have one solution and the chosen level, or that need a technique.

    The same options, configuration and seed give the same puzzles. After Ctrl-C, -o keeps those
    that were finished.
    """
    kind: Kind = ctx.obj
    config = read_config(kind, config_path)
    level = None if level is None else level_named(level)
    destinations(kind).add(output, "-o")
    format = _format(kind, format, output)
    first = fresh_seed() if seed is None else seed
    maker = Maker(config, typed, time_limit)
    made: list[Puzzle] = []

    def texts() -> Iterator[str]:
        for number, seed in enumerate(range(first, first + count), 1):
            record = {"puzzle": number, "seed": seed}
            try:
                puzzle = maker.make(level, seed, technique)
            except NotGenerated as error:
                warn(f"Error: {error}")
                if as_json:
                    click.echo(json.dumps(record | {"status": "failed", "error": str(error)}))
                if not made:
                    return  # probably impossible, and every seed would take as long to fail
                continue
            text = puzzle.to_text(format, zeros=_zeros(config))
            made.append(puzzle)
            if as_json:
                click.echo(json.dumps(record | _fields(puzzle, text, config)))
            elif output is None:
                yield text

    try:
        for text in files.joined(texts()):
            click.echo(text, nl=False)
    finally:
        if output is not None and made:
            _save(output, made, format, config)
    ctx.exit(ExitStatus.OK if len(made) == count else ExitStatus.LIMIT)


def _fields(puzzle: Puzzle, text: str, config: Config) -> dict[str, object]:
    rating = rate(puzzle, config)
    return {
        "title": puzzle.title,
        "status": "generated",
        "level": rating.level,
        "score": rating.score,
        "givens": puzzle.rows,
        "solution": solve(puzzle).solution,
        "text": text,
    }


@click.command(cls=_WithKindOptions, epilog=FILE_HELP)
@click.argument("file")
@puzzle_option
@config_option
@output_option
@click.pass_context
def convert(
    ctx: click.Context,
    file: str,
    selection: Selection | None,
    config_path: Path | None,
    output: Path | None,
    format: str | None,
) -> None:
    """Write puzzles in another format."""
    kind: Kind = ctx.obj
    config, format = read_config(kind, config_path), _format(kind, format, output)
    failed = False

    def puzzles() -> Iterator[Puzzle]:
        nonlocal failed
        drafts = files.read_drafts(kind, file, [output] if output else [])
        for draft in selected(drafts, selection, "puzzle"):
            try:
                puzzle = draft.parse(kind)
                puzzle.to_text(format)
            except (InvalidPuzzle, InvalidConfig) as error:
                warn(f"Error: puzzle {draft.number}: {printable(str(error))}")
                failed = True
            else:
                yield puzzle

    def texts(puzzles: Iterable[Puzzle]) -> Iterator[str]:
        return (each.to_text(format, zeros=_zeros(config)) for each in puzzles)

    converted = cache(lambda: list(puzzles()))

    def is_earlier(path: Path) -> bool:
        """Whether the file is exactly what converting some of the same puzzles gives."""
        text, new = path.read_bytes(), list(texts(converted()))
        if text == _encoded(new):  # some formats do not read back as they were written
            return True
        old = list(texts(files.load(kind, path)))
        return text == _encoded(old) and set(old) <= set(new)

    destinations(kind, file).add(output, "-o", is_earlier)
    if output is None:
        for text in files.joined(texts(puzzles())):
            click.echo(text, nl=False)
    elif converted():
        _save(output, converted(), format, config)
    ctx.exit(ExitStatus.BAD_INPUT if failed else ExitStatus.OK)


def _format(kind: Kind, name: str | None, output: Path | None) -> str:
    """The format that was named, or that suits the file, or else the kind's first."""
    if name is not None:
        return look_up(name, {format: format for format in kind.formats}, "format")
    return next(iter(kind.formats)) if output is None else files.format_for(kind, output)


def _encoded(texts: list[str]) -> bytes:
    return "".join(files.joined(texts)).encode("utf-8", "replace")


def _zeros(config: Config) -> bool:
    return bool(getattr(config.options, "export_zeros", False))


def _save(path: Path, puzzles: list[Puzzle], format: str, config: Config) -> None:
    with uninterrupted():
        files.save(path, puzzles, format, zeros=_zeros(config))
    warn(f"Saved {counted(len(puzzles), 'puzzle', 'puzzles')} in {printable(str(path))}")
