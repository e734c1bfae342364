"""The optimizer and the lower bounds, held against published solutions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TypeVar

import click

from benchmarks import yass
from benchmarks.options import data_option, every_option
from benchmarks.suites import XSOKOBAN
from sokoban import Level, load, optimize, solve, verify
from sokoban.analysis.explainer import Position
from sokoban.analysis.game import level_at
from sokoban.heuristics.assignment import Assignment
from sokoban.heuristics.lazy import costly_bounds
from sokoban.model.replay import positions_after_pushes
from sokoban.native.memory import Budget
from sokoban.search.base import Outcome
from sokoban.solver.exhaustive import best_heuristic
from sokoban.solver.job import Job
from sokoban.solver.layout import playable
from sokoban.solver.lower_bounds import by_relaxation, by_zones, fill_database
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy, take_turns

T = TypeVar("T")
KNOWN = "known-solutions.sok"
_data_option = data_option("sokoban", f"large-test-suite/ and {KNOWN}")
_MEMORY = 1 << 31


@click.command()
@_data_option
@every_option
@click.option("--metric", type=click.Choice(["pushes", "moves"]), default="moves")
@click.option("--time-limit", default=10.0, show_default=True, help="Seconds for each level.")
@click.option(
    "--yass",
    "binary",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Give YASS's optimizer the same solutions.",
)
def optimizer(data: Path, every: int, metric: str, time_limit: float, binary: Path | None) -> None:
    """Solve XSokoban, shorten the solutions, and compare them with the published ones."""
    known = [level for level in load(data / KNOWN) if level.title.startswith("xsokoban")]
    known.sort(key=lambda level: level.title)
    totals: Counter[str] = Counter()
    for number, (level, twin) in enumerate(zip(load(data / XSOKOBAN), known, strict=True), 1):
        if number % every:
            continue
        found = solve(level)
        shortened = optimize(
            level,
            found.solution or "",
            metric="moves" if metric == "moves" else "pushes",
            time_limit=time_limit,
        )
        published = verify(twin, twin.solutions[0].moves)
        results = {"solved": found, "optimized": shortened, "published": published}
        if binary:
            results["YASS"] = yass.optimize(binary, level, found.solution or "", metric, time_limit)
        row = {name: getattr(result, metric) for name, result in results.items()}
        totals.update(row)
        click.echo(f"{number:>5}" + "".join(f"  {name} {n:>6,}" for name, n in row.items()))
    click.echo("Total" + "".join(f"  {name} {n:>6,}" for name, n in totals.items()))
    click.echo(f"{totals['optimized'] / totals['published']:.3f} of the published {metric}")


@click.command()
@_data_option
@every_option
def bounds(data: Path, every: int) -> None:
    """Count the bounds that exceed the pushes or moves left along a published solution."""
    counts: Counter[object] = Counter()
    for level in load(data / KNOWN)[::every]:
        counts.update(check_bounds(level))
    for name in ("patterns and walls", "relaxation", "moves"):
        click.echo(
            f"{name}: {counts[name]:,} positions, {counts[name, 'raised']:,} above the matching, "
            f"{counts[name, 'wrong']:,} too high"
        )


def check_bounds(level: Level, largest: int = 3) -> Counter[object]:
    """The moves and the patterns at every position, and the easier games at four."""
    counts: Counter[object] = Counter()

    def note(name: str, matching: int, bound: int | None, left: int) -> None:
        counts[name] += 1
        counts[name, "raised"] += bound is None or bound > matching
        counts[name, "wrong"] += bound is None or bound > left

    runner = _runner(level)
    _check_moves(runner, level, note)
    if not runner.has_bounds:
        return counts
    for _ in fill_database(runner, largest if len(level.floor) < 200 else 2):
        pass
    matching, number = Assignment(runner.tables.forward.distances), runner.board.number
    positions = [(level.player, level.boxes)]
    positions += positions_after_pushes(level, level.solutions[0].moves)
    for made, (player, boxes) in enumerate(positions):
        left = len(positions) - 1 - made
        position = [number(box) for box in boxes & level.floor], number(player)
        plain = matching.bound(*position) or 0
        if made % 500 == 0:  # a lazy heuristic begins to sample after a while
            lazy = costly_bounds(runner.tables.database)
        note("patterns and walls", plain, lazy.bound(*position, plain), left)
        if made % (len(positions) // 4 + 1) == 0 and boxes != level.goals:
            note(
                "relaxation", plain, _relaxed_bound(level_at(level, Position(boxes, player))), left
            )
    return counts


def _check_moves(runner: Runner, level: Level, note: Callable[..., None]) -> None:
    if runner.tables.is_huge:
        return
    solution = verify(level, level.solutions[0].moves).solution
    heuristic, number = finish(best_heuristic(runner, by_moves=True)), runner.board.number
    matching = Assignment(runner.tables.distances)
    made = [index + 1 for index, letter in enumerate(solution) if letter.isupper()]
    for moves, (player, boxes) in zip(made, positions_after_pushes(level, solution), strict=True):
        position = [number(box) for box in boxes & level.floor], number(player)
        plain = matching.bound(*position) or 0
        note("moves", plain, heuristic.value(*position), len(solution) - moves)


def _runner(level: Level) -> Runner:
    runner = Runner(Job(playable(level), Budget(_MEMORY), nontrivial=level.starts_solved))
    runner.estimate()
    return runner


def _relaxed_bound(level: Level) -> int | None:
    runner = _runner(level)
    strategies = [Strategy("relaxation", by_relaxation), Strategy("zones", by_zones)]
    ending = finish(take_turns(runner, strategies, lambda: runner.board.work > 30 * MILLISECOND))
    return None if ending.outcome is Outcome.EXHAUSTED else runner.bounds.length


def finish(turns: Generator[None, None, T]) -> T:
    try:
        while True:
            next(turns)
    except StopIteration as end:
        value: T = end.value
        return value
