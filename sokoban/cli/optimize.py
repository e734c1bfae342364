"""`sokoban optimize`."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from sokoban.cli.batches import Batch, batch_options
from sokoban.cli.parameters import FILE_HELP, PositiveNumber, Selection, json_option, level_option
from sokoban.cli.searches import memory_option, output_option, search_levels
from sokoban.errors import InvalidMoves, SokobanError, UnfinishedSolution
from sokoban.model import Level
from sokoban.model.moves import parse_moves
from sokoban.model.score import ORDERS, Criterion
from sokoban.result import Progress, Result
from sokoban.solver.optimizing import DEFAULT_SECONDS, Optimizer, checked
from sokoban.solver.options import Options


def _push_range(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter(f"{text!r} is not a range of pushes such as 10-50")
    return int(match[1]), int(match[2])


@click.command(epilog=FILE_HELP)
@click.argument("file")
@level_option
@click.option("--solution", metavar="LURD", help="Moves to shorten instead of those in the file.")
@click.option(
    "--metric",
    type=click.Choice(list(ORDERS)),
    default="pushes",
    show_default=True,
    help="What counts first. The others break ties.",
)
@click.option(
    "--pushes",
    "push_range",
    metavar="FIRST-LAST",
    callback=_push_range,
    help="Change only these pushes, counted from 1, and the walks round them.",
)
@click.option(
    "--time-limit",
    type=PositiveNumber(),
    default=DEFAULT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="Time for each level.",
)
@memory_option
@batch_options
@output_option
@json_option
@click.pass_context
def optimize(
    ctx: click.Context,
    file: str,
    selection: Selection | None,
    solution: str | None,
    metric: Criterion,
    push_range: tuple[int, int] | None,
    time_limit: float,
    memory_limit: float | None,
    batch: Batch,
    output: Path | None,
    as_json: bool,
) -> None:
    """Shorten solutions. The result is never worse.

    It starts from each stored solution that replays. With one job, Ctrl-C keeps the best so far of
    the level in hand.
    """
    if solution is not None:
        try:
            parse_moves(solution)
        except InvalidMoves as error:
            raise click.BadParameter(str(error), param_hint="'--solution'") from None
    status = search_levels(
        file,
        selection,
        partial(_shorten, solution=solution, metric=metric, push_range=push_range),
        options={"command": "optimize", "metric": metric, "time_limit": time_limit}
        | ({"pushes": push_range} if push_range else {}),
        time_limit=time_limit,
        memory_limit=memory_limit,
        batch=batch,
        output=output,
        as_json=as_json,
        metric="moves" if metric == "moves" else "pushes",
        identify=lambda level: "\n".join([str(level), *_games(level, solution)]),
        isolate=False,
        anytime=True,
    )
    ctx.exit(status)


def _games(level: Level, solution: str | None) -> list[str]:
    return [game.moves for game in level.solutions] if solution is None else [solution]


def _shorten(
    level: Level,
    *,
    solution: str | None,
    metric: Criterion,
    push_range: tuple[int, int] | None,
    time_limit: float | None,
    memory_limit: float | None,
    jobs: int,
    progress: Callable[[Progress], None] | None,
    cancel: threading.Event | None,
) -> Result:
    options = Options(time_limit=time_limit, memory_limit=memory_limit)
    optimizer = Optimizer(level, metric, options, progress, cancel)
    games = _games(level, solution)
    if not games and not level.starts_solved:
        raise UnfinishedSolution("the level has no stored solution")
    valid: list[str] = []
    refusals: list[SokobanError] = []
    notes = []
    for number, game in enumerate(games or [""], 1):
        try:
            valid.append(checked(level, game))
        except SokobanError as error:
            refusals.append(error)
            notes.append(f"Refused solution {number} of {len(games)}: {error}.")
    if not valid:
        raise refusals[0]
    result = optimizer.shorten(valid, push_range)
    return replace(result, note=" ".join(notes)) if notes else result
