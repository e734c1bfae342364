"""The analyser's figures: false alarms, losing pushes caught, and speed."""

from __future__ import annotations

import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from benchmarks.options import data_option, every_option
from sokoban import Level, analyze, load
from sokoban.analysis.enumeration import Enumeration
from sokoban.analysis.explainer import Explainer, Position
from sokoban.analysis.game import level_at
from sokoban.analysis.geometry import step
from sokoban.analysis.position_queries import PositionQueries
from sokoban.engine.board import Board
from sokoban.formats import read_entries
from sokoban.model.replay import positions_after_pushes
from sokoban.native.memory import Budget
from sokoban.solver.layout import playable

_MEMORY = 1 << 31
_MOST_POSITIONS = 3_000_000
_PULLS = (1, 3, 6, 10, 20, 40, 80, 160)

_data_option = data_option("sokoban", "large-test-suite/ and known-solutions.sok")


@click.group()
def deadlocks() -> None:
    """Measure the quick analysis."""


def pulled_positions(level: Level, pulls: Sequence[int], seed: int) -> Iterator[Position]:
    """Solvable positions: the solved level after each of these numbers of random pulls."""
    rng = random.Random(seed)
    queries = PositionQueries(Budget(_MEMORY), level.floor, level.goals & level.floor, level.player)
    boxes, free = queries.goals, level.floor - level.goals
    starts = [
        step(box, side)
        for box in sorted(boxes)
        for side in range(4)
        if step(box, side) in free and step(step(box, side), side) in free
    ]
    player = rng.choice(starts or [level.player])
    for made in range(1, max(pulls) + 1 if starts else 0):
        reach = queries.reach(boxes, player)
        options = [
            (box, side)
            for box in sorted(boxes)
            for side in range(4)
            if step(box, side) in reach and step(step(box, side), side) in reach
        ]
        if not options:
            return
        # A pull that shuts the player in would end the walk, so a few others are tried first.
        for box, side in rng.sample(options, min(len(options), 4)):
            after = Position(boxes - {box} | {step(box, side)}, step(step(box, side), side))
            if len(queries.reach(*after)) > 3:
                break
        boxes, player = after
        if made in pulls:
            yield after


@deadlocks.command()
@_data_option
@every_option
def solutions(data: Path, every: int) -> None:
    """Count false alarms after every push of the known solutions."""
    positions = alarms = 0
    for level in load(data / "known-solutions.sok")[::every]:
        explainer = Explainer(level, Budget(_MEMORY))
        for game in level.solutions:
            for player, boxes in positions_after_pushes(level, game.moves):
                positions += 1
                alarms += bool(explainer.explain(Position(boxes & level.floor, player)))
    click.echo(f"{alarms:,} false alarms in {positions:,} positions")


@deadlocks.command()
@_data_option
@every_option
def pulls(data: Path, every: int) -> None:
    """Count false alarms after random pulls from the solved levels of the Large Test Suite."""
    levels = [entry.level for entry in read_entries(data / "large-test-suite") if entry.level]
    positions = alarms = covered = 0
    for seed, level in enumerate(levels[::every]):
        explainer = Explainer(level, Budget(_MEMORY))
        pulled = [
            at for walk in range(3) for at in pulled_positions(level, _PULLS, 3 * seed + walk)
        ]
        alarms += sum(bool(explainer.explain(position)) for position in pulled)
        positions += len(pulled)
        covered += bool(pulled)
    click.echo(f"{alarms:,} false alarms in {positions:,} positions of {covered:,} levels")


def _just_lost(level: Level, most: int) -> tuple[list[Position], int] | None:
    """A sample of the positions that a losing push off the dead squares leaves, and how many."""
    board = Board(Budget(_MEMORY), *playable(level))
    enumeration = Enumeration(board, _MOST_POSITIONS)
    if not enumeration.take(through_dead=False):
        return None
    dead_squares = set(map(board.number, analyze(level, quick=True).dead_squares))
    lost = [
        (boxes, player)
        for boxes, player, _, is_losing in enumeration.positions()
        if is_losing and dead_squares.isdisjoint(boxes)
    ]
    sample = random.Random(0).sample(lost, min(most, len(lost)))
    square = board.square
    return [Position(frozenset(map(square, b)), square(p)) for b, p in sample], len(lost)


@deadlocks.command()
@_data_option
@every_option
@click.option("--sample", type=click.IntRange(1), default=100, help="Positions a level, at most.")
def caught(data: Path, every: int, sample: int) -> None:
    """Count the losing pushes that are caught in Aymeric du Peloux's levels."""
    levels = load(data / "large-test-suite" / "Aymeric_Du_Peloux_282.xsb")[::every]
    kinds: Counter[str] = Counter()
    shares, sizes = [], []
    enumerated = with_all_boxes = 0
    for level in levels:
        positions, size = _just_lost(level, sample) or ([], -1)
        enumerated += size >= 0
        if positions:
            found = [analyze(level_at(level, at), quick=True).deadlocks for at in positions]
            kinds.update(proofs[0].kind if proofs else "missed" for proofs in found)
            shares.append(sum(map(bool, found)) / len(found))
            sizes.append(size)
            with_all_boxes += sum(len(p[0].boxes) == len(level.boxes) for p in found if p)
    click.echo(f"{enumerated} of {len(levels)} levels enumerated, {sum(sizes):,} losing positions")
    click.echo(f"caught {1 - kinds['missed'] / kinds.total():.1%} of {kinds.total():,} sampled")
    click.echo(f"caught {statistics.fmean(shares, sizes):.1%} with levels weighted by positions")
    click.echo(f"{with_all_boxes / kinds.total():.1%} of the sample blame all of the level's boxes")
    for kind, count in kinds.most_common():
        click.echo(f"{kind:<12}{count / kinds.total():>7.1%}")


def block(side: int, on_goals: int) -> Level:
    """A solid square of boxes in an open room. Its first `on_goals` rows stand on goals."""
    inside = [" " * (2 * side + 5)] * 2
    rows = [
        f"  {'*' * side}{' ' * (side + 3)}" if row < on_goals else f"  {'$' * side} {'.' * side}  "
        for row in range(side)
    ]
    rows = ["@" + inside[0][1:], inside[1], *rows, *inside]
    wall = "#" * (2 * side + 7)
    return Level((wall, *(f"#{row}#" for row in rows), wall))


def _milliseconds(level: Level, moves: str = "") -> float:
    started = time.process_time()
    analyze(level, moves, quick=True)
    return 1000 * (time.process_time() - started)


@deadlocks.command()
@_data_option
def speed(data: Path) -> None:
    """CPU time on positions of XSokoban's solutions, a push off them, and blocks of boxes."""
    rng = random.Random(0)
    boards = {level.floor for level in load(data / "large-test-suite" / "XSokoban_90.xsb")}
    times: dict[str, list[float]] = {"on a solution": [], "a random push later": []}
    levels = [level for level in load(data / "known-solutions.sok") if level.floor in boards]
    for level in levels:
        played = list(positions_after_pushes(level, level.solutions[0].moves))
        for player, boxes in rng.sample(played[:-1], 10):
            position = Position(boxes & level.floor, player)
            push = rng.choice(analyze(level_at(level, position), quick=True).available_pushes)
            later = position.after(push.source, push.target)
            for name, at in zip(times, (position, later), strict=True):
                times[name].append(_milliseconds(level_at(level, at)))
    for name, values in times.items():
        click.echo(
            f"{name}, {len(values):,} positions of {len(levels)} levels:"
            f" median {statistics.median(values):.1f} ms,"
            f" 99% within {statistics.quantiles(values, n=100)[-1]:.1f} ms,"
            f" most {max(values):.1f} ms"
        )
    for on_goals in (0, 29, 30):
        click.echo(f"30x30, {on_goals} rows on goals: {_milliseconds(block(30, on_goals)):.0f} ms")
