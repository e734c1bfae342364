"""`sokoban optimize`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

import sokoban
from sokoban.cli.batches import Batch, batch_options
from sokoban.cli.parameters import FILE_HELP, PositiveNumber, Selection, json_option, level_option
from sokoban.cli.searches import memory_option, output_option, search_levels
from sokoban.errors import InvalidMoves, SokobanError, UnfinishedSolution
from sokoban.model import Level
from sokoban.model.moves import parse_moves
from sokoban.model.replay import count_pushes
from sokoban.result import Metric, Result
from sokoban.solver.optimizing import DEFAULT_SECONDS, checked


@click.command(epilog=FILE_HELP)
@click.argument("file")
@level_option
@click.option("--solution", metavar="LURD", help="Moves to shorten instead of those in the file.")
@click.option(
    "--metric",
    type=click.Choice(["pushes", "moves"]),
    default="pushes",
    show_default=True,
    help="What counts first. The other breaks ties.",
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
    metric: Metric,
    time_limit: float,
    memory_limit: float | None,
    batch: Batch,
    output: Path | None,
    as_json: bool,
) -> None:
    """Shorten solutions. The result is never worse.

    Of several stored solutions, the best that replays is taken. With one job, Ctrl-C keeps the
    best so far of the level in hand.
    """
    if solution is not None:
        try:
            parse_moves(solution)
        except InvalidMoves as error:
            raise click.BadParameter(str(error), param_hint="'--solution'") from None
    status = search_levels(
        file,
        selection,
        partial(_shorten, solution=solution, metric=metric),
        options={"command": "optimize", "metric": metric, "time_limit": time_limit},
        time_limit=time_limit,
        memory_limit=memory_limit,
        batch=batch,
        output=output,
        as_json=as_json,
        metric=metric,
        identify=lambda level: "\n".join([str(level), *_games(level, solution)]),
        isolate=False,
        anytime=True,
    )
    ctx.exit(status)


def _games(level: Level, solution: str | None) -> list[str]:
    return [game.moves for game in level.solutions] if solution is None else [solution]


def _shorten(
    level: Level, *, solution: str | None, metric: Metric, jobs: int, **limits: Any
) -> Result:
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
    best = min(valid, key=partial(_cost, metric))
    result = sokoban.optimize(level, best, metric=metric, **limits)
    return replace(result, note=" ".join(notes)) if notes else result


def _cost(metric: Metric, solution: str) -> tuple[int, int]:
    pushes, moves = count_pushes(solution), len(solution)
    return (moves, pushes) if metric == "moves" else (pushes, moves)
