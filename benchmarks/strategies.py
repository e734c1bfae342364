"""What each strategy of `auto` adds: `python -m benchmarks.strategies --data DIR`.

Runs are limited by work and not by time, so the table is the same on any machine.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

from benchmarks.options import data_option
from benchmarks.suites import SUITES
from sokoban.model import Level
from sokoban.native.memory import Budget
from sokoban.result import Result
from sokoban.solver.job import Job
from sokoban.solver.layout import playable
from sokoban.solver.options import Options
from sokoban.solver.portfolio import portfolio
from sokoban.solver.run import Run
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Turns, take_turns

_EASY = 100 * MILLISECOND
_MEMORY = 4 << 30


def strategy_names() -> list[str]:
    runner = Runner(Job(playable(Level.from_xsb("5#|#@$.#|5#")), Budget(_MEMORY)))
    return [strategy.name for strategy in portfolio(runner, "auto", 0)]


def run_strategies(level: Level, wanted: Callable[[str], bool], work: int) -> Result:
    """Give the wanted strategies of `auto` this much work between them."""

    def method(runner: Runner, thread: int) -> Turns:
        chosen = [strategy for strategy in portfolio(runner, "auto", 0) if wanted(strategy.name)]
        return take_turns(runner, chosen, lambda: runner.board.work > work)

    return Run(level, Options(memory_limit=_MEMORY / 2**20)).search(method)


def winner(level: Level, wanted: Callable[[str], bool], work: int) -> str | None:
    return run_strategies(level, wanted, work).strategy


@click.command(help=__doc__)
@data_option("sokoban", "large-test-suite/ and mixed200.xsb")
@click.option("--suite", "suites", multiple=True, default=("tuning", "xsokoban"))
@click.option("--work", default=400, show_default=True, help="For each run, in nominal ms.")
def main(data: Path, suites: tuple[str, ...], work: int) -> None:
    levels = [case.level for suite in suites for case in SUITES[suite].load(data)]
    hard = [level for level in levels if not winner(level, lambda _: True, _EASY)]
    solved = {
        name: {level for level in hard if winner(level, name.__eq__, work * MILLISECOND)}
        for name in strategy_names()
    }
    by_any = len(set().union(*solved.values()))
    click.echo(f"{len(hard)} of {len(levels)} levels are not easy; {by_any} of them are solved.\n")
    click.echo("| Strategy | Solves alone | That no other solves |\n|---|--:|--:|")
    for name, own in solved.items():
        only = own.difference(*(theirs for other, theirs in solved.items() if other != name))
        click.echo(f"| `{name}` | {len(own)} | {len(only)} |")


if __name__ == "__main__":
    main()
