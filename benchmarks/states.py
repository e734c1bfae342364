"""The speed of `State` from a plain Python loop, checked by a perft against the plain rules."""

from __future__ import annotations

import time
from pathlib import Path

import click

from benchmarks.options import data_option
from benchmarks.suites import XSOKOBAN
from sokoban import Level, Square, State, load

_STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))


def perft(state: State, depth: int) -> int:
    """The sequences of this many pushes. Every successor is made, the last ones too."""
    if depth == 0:
        return 1
    return sum(perft(state.after(push), depth - 1) for push in state.pushes())


def plain_perft(level: Level, boxes: frozenset[Square], player: Square, depth: int) -> int:
    """The same count with sets of squares, and nothing of the engine."""
    if depth == 0:
        return 1
    total, reached, seen = 0, [player], {player}
    for row, column in reached:
        for down, right in _STEPS:
            near, far = (row + down, column + right), (row + 2 * down, column + 2 * right)
            if near in boxes and far in level.floor and far not in boxes:
                total += plain_perft(level, boxes - {near} | {far}, near, depth - 1)
            elif near in level.floor and near not in boxes and near not in seen:
                seen.add(near)
                reached.append(near)
    return total


@click.command()
@data_option("sokoban", "large-test-suite/")
@click.option("--depth", default=4, show_default=True, help="Pushes in each sequence.")
def states(data: Path, depth: int) -> None:
    """Time a perft over XSokoban, and the bound and the deadlock test of its states."""
    levels = load(data / XSOKOBAN)
    leaves, seconds = 0, dict.fromkeys(("successors", "lower_bound", "deadlock"), 0.0)
    made = tested = 0
    for level in levels:
        layer = [level.start]
        started = time.process_time()
        for _ in range(depth):
            layer = [state.after(push) for state in layer for push in state.pushes()]
            made += len(layer)
        seconds["successors"] += time.process_time() - started
        if len(layer) != plain_perft(level, level.boxes, level.player, depth):
            raise click.ClickException(f"the perft of {level.title} differs from the plain rules")
        leaves += len(layer)
        level.start.deadlock()  # which builds the tables
        for name in ("lower_bound", "deadlock"):
            started = time.process_time()
            list(map(getattr(State, name), layer[:1000]))
            seconds[name] += time.process_time() - started
        tested += len(layer[:1000])
    click.echo(f"perft {depth}: {leaves:,} on {len(levels)} levels, as by the plain rules")
    click.echo(f"{made / seconds.pop('successors'):,.0f} successors a second")
    for name, spent in seconds.items():
        click.echo(f"{name}: {1e6 * spent / tested:.1f} microseconds")
