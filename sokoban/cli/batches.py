"""--jobs, --resume and --cluster, and running a batch under them with a progress display."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from operator import attrgetter, methodcaller
from pathlib import Path
from typing import Any

import click

from sokoban.cli.inputs import Selected
from sokoban.cli.live import LiveProgress
from sokoban.cli.output import counted, printable, warn
from sokoban.cli.parameters import OUTPUT_PATH
from sokoban.formats import Entry
from sokoban.runtime.batch import Item, run_batch
from sokoban.runtime.machine import MAX_JOBS, available_cores
from sokoban.runtime.tasks import JournalSpec, Task, TaskResult


@dataclass(frozen=True)
class Batch:
    """Where a command's work runs, and where it is recorded."""

    jobs: int = 1
    resume: Path | None = None
    cluster: str | None = None

    def run(
        self,
        items: Iterable[Item],
        task: Task,
        deliver: Callable[[list[tuple[Item, TaskResult]]], None],
        *,
        payload: Callable[[Item], object],
        parse: Callable[[Item], Item] | None = None,
        spec: JournalSpec,
        noun: str,
        count: Callable[[], int | None] | None = None,
        isolate: bool = False,
        anytime: bool = False,
    ) -> None:
        """`run_batch`, with the journal and the display. `deliver` may print.

        `count` finds the number of items for the time left. Only a long run on a terminal calls it.
        """
        with ExitStack() as stack:
            journal = None
            if self.resume is not None:
                from sokoban.runtime.journal import Journal

                journal = stack.enter_context(closing(Journal(self.resume, spec)))
                self._warn_of_damage(journal.damaged)
                # Some damage shows only when an entry is checked against its level.
                stack.callback(self._warn_of_damage, journal.damaged)
            live = stack.enter_context(LiveProgress(noun, spec.limits.get("timeout"), count))

            def deliver_without_bars(group: list[tuple[Item, TaskResult]]) -> None:
                with live.hidden():
                    deliver(group)

            # Erasing the bars for every group makes them flicker, so do it only on a shared screen.
            shares_screen = sys.stdout is not None and sys.stdout.isatty()
            run_batch(
                items,
                task,
                deliver_without_bars if shares_screen else deliver,
                payload=payload,
                parse=parse,
                jobs=self.jobs,
                isolate=isolate,
                anytime=anytime,
                cluster=self.cluster,
                journal=journal,
                tracker=live.tracker,
            )

    def run_levels(
        self,
        levels: Selected,
        task: Task,
        deliver: Callable[[list[tuple[Entry, TaskResult]]], None],
        *,
        spec: JournalSpec,
        isolate: bool = False,
        anytime: bool = False,
    ) -> None:
        """`run` for a task that takes a `Level`."""
        unchecked: Iterable[Any] = levels.unchecked()
        self.run(
            unchecked,
            task,
            deliver,
            payload=attrgetter("level"),
            parse=methodcaller("checked"),
            spec=spec,
            noun="level",
            count=levels.count,
            isolate=isolate,
            anytime=anytime,
        )

    def _warn_of_damage(self, lines: set[int]) -> None:
        if lines:
            count = counted(len(lines), "damaged line", "damaged lines")
            warn(f"Warning: {printable(str(self.resume))}, line {min(lines)}: skipped {count}")
            lines.clear()


class _Jobs(click.ParamType[int]):
    name = "jobs"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if value == "all":
            return min(available_cores(), MAX_JOBS)
        return int(click.IntRange(1, MAX_JOBS).convert(value, param, ctx))


def batch_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the three options to a command, which gets them as one argument, `batch`."""

    @click.option(
        "--jobs",
        type=_Jobs(),
        default=1,
        show_default=True,
        metavar="N",
        help="Cores to use, or 'all'.",
    )
    @click.option(
        "--resume",
        type=OUTPUT_PATH,
        metavar="JOURNAL",
        help="Record results in this file as they finish, and reuse those that it has.",
    )
    @click.option("--cluster", metavar="ADDRESS", help="Run on the workers of a Dask scheduler.")
    @functools.wraps(command)
    def gathered(
        *arguments: Any, jobs: int, resume: Path | None, cluster: str | None, **options: Any
    ) -> None:
        command(*arguments, batch=Batch(jobs, resume, cluster), **options)

    return gathered
