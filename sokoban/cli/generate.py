"""`sokoban generate`."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sokoban.cli.destination import Destinations
from sokoban.cli.exit_status import ExitStatus
from sokoban.cli.output import counted, printable, warn
from sokoban.cli.parameters import OUTPUT_PATH, json_option
from sokoban.formats import write_sok
from sokoban.generator.request import DIFFICULTIES, Difficulty, make_request
from sokoban.model import Level
from sokoban.runtime.interrupts import uninterrupted
from sokoban.runtime.randomness import check_seed, fresh_seed

if TYPE_CHECKING:
    from sokoban.generator.generating import Generated

_MAX_COUNT = 100_000


class SizeType(click.ParamType[tuple[int, int]]):
    name = "size"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        found = re.fullmatch(r"([0-9]{1,9})(?:[xX]([0-9]{1,9}))?", value.strip())
        if not found:
            self.fail(f"{value!r} is not a size; write 10x8, or 9 for a square.", param, ctx)
        return int(found[1]), int(found[2] or found[1])


@click.command()
@click.option(
    "--size",
    type=SizeType(),
    metavar="WIDTHxHEIGHT",
    help="Walls included, each from 6 to 30.  [default: 7x7 for easy, up to 9x9]",
)
@click.option(
    "--boxes", type=int, metavar="N", help="From 1 to 20.  [default: 2 for easy, up to 4]"
)
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES),
    default="medium",
    show_default=True,
    help="How many pushes and changes of box the best solution takes.",
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="The first level's seed; the others count up from it.  [default: random]",
)
@click.option(
    "--count",
    type=click.IntRange(1, _MAX_COUNT),
    default=1,
    show_default=True,
    metavar="N",
    help="How many levels to make.",
)
@click.option(
    "-o",
    "--output",
    type=OUTPUT_PATH,
    metavar="OUT.sok",
    help="Save the levels with their solutions, also after Ctrl-C.",
)
@json_option
@click.pass_context
def generate(
    ctx: click.Context,
    size: tuple[int, int] | None,
    boxes: int | None,
    difficulty: Difficulty,
    seed: int | None,
    count: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """Make new levels that can be solved.

    The same options and seed give the same levels on any machine.
    """
    from sokoban.generator.generating import NotFound, generate_level

    first = fresh_seed() if seed is None else seed
    try:
        request = make_request(size, boxes, difficulty)
        check_seed(first)
        check_seed(first + count - 1)
    except ValueError as error:
        raise click.UsageError(f"{error}.") from None
    Destinations().add(output, "-o")

    levels: list[Level] = []
    try:
        for number, seed in enumerate(range(first, first + count), 1):
            record: dict[str, object] = {"level": number, "seed": seed, "difficulty": difficulty}
            try:
                made = generate_level(request, seed)
            except NotFound as error:
                warn(f"Error: {error}")
                if as_json:
                    click.echo(json.dumps(record | _failure(error)))
                if not levels:
                    break  # probably impossible, and every seed would take as long to fail
                continue
            levels.append(made.level)
            if as_json:
                click.echo(json.dumps(record | _fields(made)))
            elif output is None:
                click.echo(f"{made.level.title}\n\n{made.level}\n{made.level.notes}\n")
            else:
                click.echo(f"{made.level.title}: {made.measure}")
    finally:
        if output is not None and levels:
            with uninterrupted():
                write_sok(output, levels)
            warn(f"Saved {counted(len(levels), 'level', 'levels')} in {printable(str(output))}")
    ctx.exit(ExitStatus.OK if len(levels) == count else ExitStatus.LIMIT)


def _fields(made: Generated) -> dict[str, object]:
    solution = made.level.solutions[0].moves
    return {
        "title": made.level.title,
        "status": "generated",
        "board": made.level.rows,
        "boxes": len(made.level.boxes),
        "solution": solution,
        "pushes": made.pushes,
        "moves": len(solution),
        "optimal": "pushes" if made.exact else None,
        "box_changes": made.changes,
        "score": made.score,
    }


def _failure(error: ValueError) -> dict[str, object]:
    keys = ("board", "boxes", "solution", "pushes", "moves", "optimal", "box_changes", "score")
    return {"title": "", "status": "failed", "error": str(error), **dict.fromkeys(keys)}
