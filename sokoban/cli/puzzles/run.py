"""What the commands that answer a question about each puzzle have in common."""

from __future__ import annotations

import functools
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from sokoban.cli.batches import Batch, batch_options
from sokoban.cli.destination import Destinations
from sokoban.cli.exit_status import ExitStatus, exit_status
from sokoban.cli.inputs import selected
from sokoban.cli.output import printable
from sokoban.cli.parameters import OUTPUT_PATH, PositiveNumber, Selection, SelectionType
from sokoban.puzzles.common import records
from sokoban.puzzles.common.config import Config, load_config, user_config_path
from sokoban.puzzles.common.files import PuzzleText, read_drafts
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.record_checks import is_consistent
from sokoban.puzzles.common.records import Record
from sokoban.runtime.sources import can_reread
from sokoban.runtime.tasks import JournalSpec, Task

FILE_HELP = (
    "FILE is a file of puzzles, a folder of such files, - for standard input, the name of a"
    " bundled collection, or a puzzle written on one line."
)
_UNANSWERED = ("invalid", "timeout", "memory", "crashed")

puzzle_option = click.option(
    "--level",
    "--puzzle",
    "selection",
    type=SelectionType(),
    help="Puzzles to take, by position from 1: 3 or 1-10,15.  [default: all]",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object a line, one for each puzzle."
)
config_option = click.option(
    "--config",
    "config_path",
    type=OUTPUT_PATH,
    metavar="FILE",
    help="A configuration to use in place of your own.",
)


def read_config(kind: Kind, path: Path | None) -> Config:
    return load_config(kind, path)


def destinations(kind: Kind, file: str = "") -> Destinations:
    """For the running command, which reads a configuration if it has --config."""
    options, config = click.get_current_context().params, None
    if "config_path" in options:
        config = options["config_path"] or user_config_path(kind)
    return Destinations(file, kind.suffixes, config)


@dataclass
class PuzzleRun:
    """The puzzles that a command was given, and how to report on them."""

    kind: Kind
    file: str
    selection: Selection | None
    time_limit: float | None
    as_json: bool
    batch: Batch
    single: bool = False
    """Whether there is just one puzzle, which people then see in more detail."""

    def drafts(self) -> Iterator[PuzzleText]:
        drafts = self._read()
        if self.as_json:
            return drafts
        head = list(islice(drafts, 2))
        self.single = len(head) == 1
        return chain(head, drafts)

    def task(self, work: records.Work) -> Task:
        return functools.partial(records.answer, self.kind, work, self.time_limit)

    def answer(
        self,
        task: Task,
        options: Mapping[str, object],
        keys: Sequence[str],
        show: Callable[[PuzzleText, Record], str],
        encode: Callable[[PuzzleText, Record], str] | None = None,
        holds: Callable[[Puzzle, Record], bool] = lambda puzzle, record: True,
    ) -> None:
        """Run the task on each puzzle, print the results, and exit.

        Args:
            options: Whatever decides the answers, for the journal.
            keys: Those of a JSON object beside the usual ones. They are null where unknown.
            show: Words an answer for people.
            encode: Writes an answer's JSON, if it is not simply its record.
            holds: The command's own check of a stored answer that has no checksum.
        """
        statuses: Counter[str] = Counter()
        blank = dict.fromkeys(keys)

        def render(draft: PuzzleText, record: Record) -> str:
            statuses["mistaken" if record.get("mistakes") else record["status"]] += 1
            answered = record["status"] not in _UNANSWERED
            if not self.as_json:
                return (show if answered else show_failure)(draft, record)
            if answered and encode is not None:
                return encode(draft, record)
            return json.dumps(
                {"puzzle": draft.number, "title": "", "status": "", **blank, **record}
            )

        def accept(draft: PuzzleText, record: Record, has_checksum: bool) -> bool:
            if has_checksum:
                return True
            puzzle = draft.parse(self.kind)
            if record["status"] not in _UNANSWERED:
                show(draft, record)  # raises now if it would raise when the record is printed
                if not holds(puzzle, record):
                    return False
            return is_consistent(puzzle, record, keys)

        context = click.get_current_context()
        self.batch.run(
            self.drafts(),
            task,
            lambda group: click.echo("\n".join([render(*pair) for pair in group])),
            payload=lambda draft: draft,
            spec=JournalSpec(
                options={"command": f"{self.kind.name} {context.info_name}", **options},
                identify=lambda draft: str(draft.text),
                limits={"timeout": self.time_limit},
                accept=accept,
            ),
            noun="puzzle",
            count=self._count,
        )
        self.finish(statuses)

    def finish(self, statuses: Counter[str]) -> None:
        if not self.as_json and statuses.total() > 1:
            tally = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
            click.echo(f"\n{statuses.total():,} puzzles: {tally}")
        code = exit_status(statuses)
        mistaken = code is ExitStatus.OK and statuses["mistaken"]
        click.get_current_context().exit(ExitStatus.REFUTED if mistaken else code)

    def _count(self) -> int | None:
        if not can_reread(self.file):
            return None
        return sum(1 for _ in self._read())

    def _read(self) -> Iterator[PuzzleText]:
        skip = [self.batch.resume] if self.batch.resume else []
        return selected(read_drafts(self.kind, self.file, skip), self.selection, "puzzle")


def row(draft: PuzzleText, record: Record, text: str = "") -> str:
    """A puzzle's first line: its number and status, some words, and its title."""
    title = printable(record.get("title", ""))
    return "  ".join(
        filter(None, [f"{draft.number:>5}  {record['status']:<10}", text, title])
    ).rstrip()


def show_failure(draft: PuzzleText, record: Record) -> str:
    return row(draft, record, printable(record.get("error", "")))


def puzzle_command(function: Callable[..., None]) -> click.Command:
    """Make a command with FILE and the usual options, which it gets first, as a `PuzzleRun`."""

    @click.command(epilog=FILE_HELP)
    @click.argument("file")
    @puzzle_option
    @click.option("--time-limit", type=PositiveNumber(), metavar="SECONDS", help="For each puzzle.")
    @json_option
    @batch_options
    @click.pass_obj
    @functools.wraps(function)
    def command(
        kind: Kind,
        /,
        file: str,
        selection: Selection | None,
        time_limit: float | None,
        as_json: bool,
        batch: Batch,
        **options: Any,
    ) -> None:
        destinations(kind, file).add_journal(batch.resume)
        function(PuzzleRun(kind, file, selection, time_limit, as_json, batch), **options)

    return command
