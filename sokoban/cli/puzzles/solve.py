"""`sokoban KIND solve`."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice

import click

from sokoban.cli.output import counted
from sokoban.cli.puzzles.run import PuzzleRun, puzzle_command, row, show_failure
from sokoban.errors import Cancelled, InvalidPuzzle
from sokoban.puzzles.common import records
from sokoban.puzzles.common.files import PuzzleText
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.records import Deadline, Record
from sokoban.puzzles.common.verdict import STATUSES, solution_digits

_SYMBOLS = bytes.maketrans(bytes(range(26)), b"0123456789ABCDEFGHIJKLMNOP")
_ASCII = bytes(range(128))


@puzzle_command
@click.option(
    "--method",
    type=click.Choice(["auto", "dlx"]),
    default="auto",
    show_default=True,
    help="dlx is Algorithm X with dancing links; auto picks the fastest search.",
)
@click.option("--all", "every", is_flag=True, help="List every solution, as each is found.")
@click.option(
    "--limit",
    type=click.IntRange(1, 2**62),
    metavar="N",
    help="List at most this many solutions of a puzzle. Implies --all.",
)
def solve(run: PuzzleRun, method: str, every: bool, limit: int | None) -> None:
    """Solve puzzles, and prove whether each solution is the only one."""

    def show(draft: PuzzleText, record: Record) -> str:
        found = [bytes.fromhex(digits) for digits in record["found"]]
        if not (run.single and found):
            return row(draft, record, _on_one_line(found[0]) if found else "")
        grids = [run.kind.draw(draft.parse(run.kind).grid, digits) for digits in found]
        return "\n\n".join([row(draft, record), "\n\nAnother solution:\n\n".join(grids)])

    if every or limit:
        _list_all(run, method, limit)
    else:
        task = partial(records.solve_draft, run.kind, method, run.time_limit)
        run.answer(task, {"method": method}, ("solution", "second"), show, _encode)


def _on_one_line(digits: bytes) -> str:
    return digits.translate(_SYMBOLS).decode()


def _encode(draft: PuzzleText, record: Record) -> str:
    found, columns = record["found"], record["columns"]
    solution = _rows_json(bytes.fromhex(found[0]), columns) if found else "null"
    second = _rows_json(bytes.fromhex(found[1]), columns) if len(found) > 1 else "null"
    title = json.dumps(record["title"]) if record["title"] else '""'
    return (
        f'{{"puzzle": {draft.number}, "title": {title}, "status": "{record["status"]}",'
        f' "solution": {solution}, "second": {second}}}'
    )


def _rows_json(digits: bytes, columns: int) -> str:
    """`json.dumps` would take as long as the solving, so a small grid fills in a template."""
    if len(digits) > 81:
        return json.dumps([list(digits[i : i + columns]) for i in range(0, len(digits), columns)])
    table = _ASCII + digits.translate(_SYMBOLS).ljust(128)
    return _json_template(len(digits), columns).translate(table).decode()


@lru_cache(maxsize=64)
def _json_template(cells: int, columns: int) -> bytes:
    """The JSON of a grid, with the byte 128 + i standing for the digit of cell i."""
    rows = json.dumps([[0] * columns] * (cells // columns)).encode()
    return rows.replace(b"0", b"%c") % tuple(range(128, 128 + cells))


def _list_all(run: PuzzleRun, method: str, limit: int | None) -> None:
    """Solutions may be endless, so they are printed as they come, and not through a batch."""
    if run.batch.resume or run.batch.cluster:
        raise click.UsageError("--all prints as it goes, so it takes no --resume or --cluster.")
    statuses: Counter[str] = Counter()
    for draft in run.drafts():
        record: Record = {"puzzle": draft.number, "title": "", "status": "invalid"}
        try:
            puzzle = draft.parse(run.kind)
            record["title"] = puzzle.title
            cancel = None if run.time_limit is None else Deadline(run.time_limit)
            found = solution_digits(puzzle, method, cancel)
            head = list(islice(found, 2))
        except (InvalidPuzzle, Cancelled) as error:
            record |= dict.fromkeys(("solution", "second", "solutions", "count", "complete"))
            timeout = isinstance(error, Cancelled)
            record |= {"status": "timeout"} if timeout else {"error": str(error)}
            click.echo(json.dumps(record) if run.as_json else show_failure(draft, record))
        else:
            record |= {"status": STATUSES[len(head)], "columns": puzzle.grid.columns}
            record["found"] = [digits.hex() for digits in head]
            try:
                _stream(run, draft, puzzle, record, chain(head, found), limit)
            except Cancelled:
                record["status"] = "timeout"
        statuses[record["status"]] += 1
    run.finish(statuses)


def _stream(
    run: PuzzleRun,
    draft: PuzzleText,
    puzzle: Puzzle,
    record: Record,
    found: Iterator[bytes],
    limit: int | None,
) -> None:
    out = sys.stdout
    opening = f'{_encode(draft, record)[:-1]}, "solutions": ['
    out.write(opening if run.as_json else f"{row(draft, record)}\n")
    count, complete = 0, False
    try:
        for digits in found:
            if count == limit:
                break
            if run.as_json:
                text = ", " * bool(count) + _rows_json(digits, puzzle.grid.columns)
            else:
                text = f"{'':7}{_on_one_line(digits)}\n"
            count += 1
            out.write(text)
        else:
            complete = True
    finally:
        # Closed after Ctrl-C or the time limit too, so that the line stays valid JSON.
        if run.as_json:
            out.write(f'], "count": {count}, "complete": {json.dumps(complete)}}}\n')
        else:
            ending = "in all" if complete else "listed; there may be more"
            out.write(f"{'':7}{counted(count, 'solution', 'solutions')} {ending}\n")
        out.flush()
