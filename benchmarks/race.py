"""Running solvers over a suite, and showing their results level by level."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from threading import Event, Lock

import click

from benchmarks.records import Record, RecordWriter
from benchmarks.report import describe
from sokoban.runtime.supervisor import supervise

Run = Callable[[Event], Iterator[Record]]
"""One solver's pass over the levels, which stops when the event is set."""


class Race:
    """Keeps every result as it comes. `recorded` results stand in for a rival that is not run."""

    def __init__(self, writer: RecordWriter | None, recorded: Iterable[Record] = ()) -> None:
        self.records: list[Record] = []
        self._writer = writer
        self._recorded = {record.level: record for record in recorded}
        self._lock = Lock()

    def run(self, runs: Sequence[Run], *, at_once: bool) -> None:
        for together in [runs] if at_once else [[run] for run in runs]:
            cancel = Event()
            supervise([partial(self._follow, run, cancel) for run in together], cancel.set)

    def _follow(self, run: Run, cancel: Event) -> None:
        for record in run(cancel):
            with self._lock:
                self._add(record)

    def _add(self, record: Record) -> None:
        new = [record]
        if rival := self._recorded.get(record.level):
            new.append(rival)
        for each in new:
            self.records.append(each)
            if self._writer is not None:
                self._writer.write(each)
        others = [x for x in self.records if x.level == record.level and x is not record]
        known = " | ".join(map(describe, [record, *others]))
        click.echo(f"{record.level:>4}  {known} | {record.name}", err=True)
