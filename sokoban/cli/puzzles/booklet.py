"""`sokoban KIND booklet`."""

from __future__ import annotations

from pathlib import Path

import click

from sokoban.cli.exit_status import ExitStatus
from sokoban.cli.output import counted, printable, warn
from sokoban.cli.puzzles.maker import Maker, generator_options, seed_option
from sokoban.cli.puzzles.printing import page_options
from sokoban.cli.puzzles.run import config_option, destinations, read_config
from sokoban.errors import InvalidConfig, NotGenerated
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.rating import rate
from sokoban.puzzles.common.technique import LEVELS, level_named
from sokoban.runtime.files import replace_file
from sokoban.runtime.interrupts import uninterrupted
from sokoban.runtime.randomness import fresh_seed

_MAX_COUNT = 10_000


class _WithGeneratorOptions(click.Command):
    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*generator_options(ctx.obj), *super().get_params(ctx)]


@click.command(cls=_WithGeneratorOptions)
@click.option(
    "--level",
    "--difficulty",
    default="Easy-Hard",
    show_default=True,
    metavar="FIRST-LAST",
    help="A range of Easy, Medium, Hard, Unfair and Extreme, or just one.",
)
@click.option(
    "--count",
    type=click.IntRange(1, _MAX_COUNT),
    default=12,
    show_default=True,
    metavar="N",
    help="How many puzzles, shared evenly among the levels.",
)
@seed_option
@click.option("--title", metavar="TEXT", help="The heading of each page.")
@page_options(per_page=4)
@config_option
@click.pass_context
def booklet(
    ctx: click.Context,
    /,
    level: str,
    count: int,
    seed: int | None,
    title: str | None,
    output: Path,
    per_page: int,
    paper: str,
    candidates: bool,
    config_path: Path | None,
    **typed: str | None,
) -> None:
    """Make a PDF of new puzzles, numbered from easy to hard, with the solutions at the back."""
    from sokoban.viewer.puzzles.pages import PAPERS, Placed
    from sokoban.viewer.puzzles.pdf import require_reportlab, to_booklet

    kind: Kind = ctx.obj
    require_reportlab()
    config, levels = read_config(kind, config_path), _levels(level, count)
    destinations(kind).add(output, "-o")
    first = fresh_seed() if seed is None else seed
    maker, heading = Maker(config, typed), kind.name.title() if title is None else title
    made: list[tuple[str, int, Puzzle]] = []

    @uninterrupted()
    def save() -> None:
        made.sort(key=lambda each: (LEVELS.index(each[0]), each[1]))
        items = [Placed(puzzle, f"{n}. {name}") for n, (name, _, puzzle) in enumerate(made, 1)]
        replace_file(output, to_booklet(items, PAPERS[paper], per_page, heading, candidates))
        puzzles = counted(len(made), "puzzle", "puzzles")
        warn(f"Saved {puzzles} with solutions in {printable(str(output))} (--seed {first})")

    try:
        for number, name in enumerate(levels, first):
            puzzle = maker.make(name, number)
            made.append((name, rate(puzzle, config).score or 0, puzzle))
    except NotGenerated as error:
        warn(f"Error: {error}. Ask for other levels with --level, or for another --size.")
        ctx.exit(ExitStatus.LIMIT)
    except KeyboardInterrupt:
        if made:
            save()
        raise
    save()


def _levels(typed: str, count: int) -> list[str]:
    """One for each puzzle. Even a few puzzles begin and end at the ends of the range."""
    first, dash, last = typed.partition("-")
    low, high = (LEVELS.index(level_named(name)) for name in (first, last if dash else first))
    if high < low:
        raise InvalidConfig(f"the levels must go from easy to hard: {LEVELS[high]}-{LEVELS[low]}")
    span = high - low + 1
    if 1 < count < span:
        return [LEVELS[low + index * (span - 1) // (count - 1)] for index in range(count)]
    return [LEVELS[low + index * span // count] for index in range(count)]
