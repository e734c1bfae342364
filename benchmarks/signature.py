"""Counts that change when a search changes, and not when only its speed does.

`signature.txt` holds the committed counts, and a test compares them. After a deliberate change, run
`python -m benchmarks signature --update` and say so in the commit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import click

import sokoban
from benchmarks.strategies import run_strategies, strategy_names
from sokoban import Level, Result
from sokoban.solver.runner import MILLISECOND

COMMITTED = Path(__file__).with_suffix(".txt")
_MEGABYTES = 256
_WORK_FOR_A_STRATEGY = 50 * MILLISECOND
# No bundled level splits into parts, or has rows too long for one machine word.
_TWO_ROOMS = "15#|#6-@6-#|#-$-.-3#-.-$-#|#-$-.-#-#-.-$-#|#5-3#5-#|15#"
_WIDE = "|".join(["70#", "#@67-#", "#-$-$64-#", *["#68-#"] * 61, "#..66-#", "70#"])


def signature() -> Iterator[str]:
    """A table with a row for each search, summed over fixed levels."""
    levels = [*sokoban.load("starter"), *sokoban.load("warehouse"), Level.from_xsb(_TWO_ROOMS)]
    medium, small, tiny = ([at for at in levels if len(at.boxes) <= most] for most in (6, 5, 2))
    solve = partial(sokoban.solve, memory_limit=_MEGABYTES)
    yield f"{'search':<28}{'nodes':>10}{'generated':>12}{'work':>12}{'pushes':>8}"
    for algorithm in sokoban.ALGORITHMS:
        chosen = {"astar": medium, "idastar": small}.get(algorithm, levels)
        yield _row(algorithm, partial(solve, algorithm=algorithm), chosen)
    yield _row("auto, wide board", solve, [Level.from_xsb(_WIDE)])
    yield _row("optimal pushes", partial(solve, optimal="pushes"), levels)
    yield _row("optimal moves", partial(solve, optimal="moves"), small)
    yield _row("optimal moves, idastar", partial(solve, optimal="moves", algorithm="idastar"), tiny)
    for detector in sokoban.DETECTORS:
        yield _row(f"without {detector}", partial(solve, disable=[detector]), levels[-8:])
    yield _row("optimize moves", _optimize, small[-5:])
    for name in strategy_names():
        alone = partial(run_strategies, wanted=name.__eq__, work=_WORK_FOR_A_STRATEGY)
        yield _row(f"strategy {name}", alone, levels)


def _optimize(level: Level) -> Result:
    solution = sokoban.solve(level, memory_limit=_MEGABYTES).solution or ""
    return sokoban.optimize(
        level, solution, metric="moves", time_limit=None, memory_limit=_MEGABYTES
    )


def _row(name: str, search: Callable[[Level], Result], levels: Iterable[Level]) -> str:
    counts = [
        (r.nodes + r.polish_nodes, r.generated, r._work, r.pushes or 0) for r in map(search, levels)
    ]
    nodes, generated, work, pushes = map(sum, zip(*counts, strict=True))
    return f"{name:<28}{nodes:>10}{generated:>12}{work:>12}{pushes:>8}"


@click.command("signature")
@click.option("--update", is_flag=True, help="Commit to the counts: write them to signature.txt.")
def signature_command(update: bool) -> None:
    """Count the work of each search on fixed levels. Exits with 1 if a count has changed."""
    table = "".join(f"{row}\n" for row in signature())
    click.echo(table, nl=False)
    if update:
        COMMITTED.write_text(table, encoding="utf-8")
    elif table != COMMITTED.read_text(encoding="utf-8"):
        raise click.ClickException(f"these counts differ from {COMMITTED.name}")
