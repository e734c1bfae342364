"""`sokoban KIND check`, `rate`, `explain`, `steps`, `hint` and `backdoors`."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from sokoban.cli.output import counted
from sokoban.cli.puzzles.run import PuzzleRun, config_option, puzzle_command, read_config, row
from sokoban.puzzles.common import files, listing, records
from sokoban.puzzles.common.backdoors import LARGEST
from sokoban.puzzles.common.files import PuzzleText
from sokoban.puzzles.common.journal_key import journal_key
from sokoban.puzzles.common.record_checks import rating_holds
from sokoban.puzzles.common.records import Record

_INDENT = " " * 7
_PRESETS = "singles, default, medium, hard, ssts (sudoku), dirkse (tectonic) or progress"


@puzzle_command
def check(run: PuzzleRun) -> None:
    """Report digits that clash, cells with no option, and digits with no place."""

    def show(draft: PuzzleText, record: Record) -> str:
        return "\n".join([row(draft, record), *(_wrapped(e["text"]) for e in record["errors"])])

    run.answer(run.task(records.check), {}, ("errors",), show)


@puzzle_command
@config_option
def rate(run: PuzzleRun, config_path: Path | None) -> None:
    """Rate puzzles by the steps that a person would take."""
    config = read_config(run.kind, config_path)

    def show(draft: PuzzleText, record: Record) -> str:
        if record["level"] is None:
            return row(draft, record)
        guesses = record["fewest_guesses"]
        guessing = "? guesses" if guesses is None else counted(guesses, "guess", "guesses")
        text = (
            f"{record['level']:<8}{record['score']:>7,}  {guessing:<9}  {record['hardest'] or ''}"
        )
        return row(draft, record, text)

    keys = ("level", "score", "guessed", "hardest", "fewest_guesses")
    task, holds = run.task(partial(records.rate, config)), partial(rating_holds, config)
    run.answer(task, {"config": journal_key(config)}, keys, show, holds=holds)


@puzzle_command
@config_option
@click.option("--up-to", metavar="PRESET", help=f"Halt before the first step outside: {_PRESETS}.")
def explain(run: PuzzleRun, config_path: Path | None, up_to: str | None) -> None:
    """Solve puzzles step by step, giving the reason for each step."""
    config = read_config(run.kind, config_path)
    config.preset(up_to)

    def show(draft: PuzzleText, record: Record) -> str:
        taken = record["steps"]
        facts = [
            record["level"],
            counted(len(taken), "step", "steps"),
            f"score {record['score']:,}",
        ]
        lines = [row(draft, record, ", ".join(filter(None, facts))), *_mistakes(record)]
        lines += (_step(f"{number}.", step) for number, step in enumerate(taken, 1))
        if run.single and taken:
            lines += ["", _picture(run, record["position"])]
        return "\n".join(lines)

    keys = ("solved", "level", "score", "guessed", "mistakes", "steps", "position")
    options = {"config": journal_key(config), "up_to": up_to}
    run.answer(run.task(partial(records.explain, config, up_to)), options, keys, show)


def _picture(run: PuzzleRun, position: str) -> str:
    puzzle = files.parse(run.kind, position)
    pencilled = "pencil" in run.kind.formats and len(puzzle.grid.digits) <= 9
    return puzzle.to_text("pencil").rstrip() if pencilled else str(puzzle)


@puzzle_command
@config_option
@click.option(
    "--technique",
    "techniques",
    multiple=True,
    metavar="ID",
    help="Only this technique, category or library code, even if it is off. May be repeated.",
)
@click.option(
    "--exhaustive",
    is_flag=True,
    help="Every optional form on, every one-per-elimination filter off.",
)
@click.option("--progress", "preset", metavar="PRESET", help=f"Measure progress with: {_PRESETS}.")
def steps(
    run: PuzzleRun,
    config_path: Path | None,
    techniques: tuple[str, ...],
    exhaustive: bool,
    preset: str | None,
) -> None:
    """List all the steps of a position, those that lead furthest first."""
    config = read_config(run.kind, config_path)
    config.preset(preset)
    listing.selectors(config, techniques)

    def show(draft: PuzzleText, record: Record) -> str:
        lines = [row(draft, record, counted(len(record["steps"]), "step", "steps"))]
        lines += _mistakes(record)
        for number, step in enumerate(record["steps"], 1):
            leads = "[singles {singles}, direct {direct_singles}, score {score}]"
            lines.append(_step(f"{number}.", step, leads.format_map(step["progress"])))
        return "\n".join(lines)

    options = {
        "config": journal_key(config),
        "techniques": list(techniques),
        "exhaustive": exhaustive,
        "progress": preset,
    }
    work = partial(records.steps, config, techniques, exhaustive, preset)
    run.answer(run.task(work), options, ("mistakes", "steps"), show)


@puzzle_command
@config_option
def hint(run: PuzzleRun, config_path: Path | None) -> None:
    """Give the next step, or point out a mistake."""
    config = read_config(run.kind, config_path)
    run.answer(
        run.task(partial(records.hint, config)),
        {"config": journal_key(config)},
        ("text", "mistakes", "step"),
        lambda draft, record: f"{row(draft, record)}\n{_wrapped(record['text'])}",
    )


@puzzle_command
@config_option
@click.option("--cells", is_flag=True, help="Search for cells to fill.  [default]")
@click.option("--candidates", is_flag=True, help="Search for candidates to remove.")
@click.option(
    "--max-size",
    type=click.IntRange(1, LARGEST),
    metavar="N",
    help="From 1 to 3.  [default: 3 cells, 1 candidate]",
)
@click.option(
    "--using",
    default="singles",
    show_default=True,
    metavar="PRESET",
    help=f"What must finish the puzzle: {_PRESETS}.",
)
def backdoors(
    run: PuzzleRun,
    config_path: Path | None,
    cells: bool,
    candidates: bool,
    max_size: int | None,
    using: str,
) -> None:
    """Find the fewest right guesses after which easy steps finish a puzzle."""
    config = read_config(run.kind, config_path)
    config.preset(using)
    if not (cells or candidates):
        cells, candidates = config.options.backdoor_cells, config.options.backdoor_candidates
    sorts = [sort for sort, wanted in (("cells", cells), ("candidates", candidates)) if wanted]
    if not sorts:
        raise click.UsageError("the configuration turns both searches off; give --cells.")

    def show(draft: PuzzleText, record: Record) -> str:
        grid = draft.parse(run.kind).grid
        lines = [row(draft, record), *_mistakes(record)]
        for sort in filter(record.get, sorts):
            size, found = record[sort]["size"], record[sort]["backdoors"]
            if not size:
                verdict = "none within the size searched" if size is None else "none needed"
                lines.append(f"{_INDENT}Backdoors of {sort}: {verdict}.")
                continue
            shown = f"the first {len(found):,}" if record[sort]["truncated"] else f"{len(found):,}"
            lines.append(f"{_INDENT}Backdoors of {counted(size, sort[:-1], sort)} ({shown}):")
            sign = "=" if sort == "cells" else "<>"
            for backdoor in found:
                parts = (f"{grid.cell_name(r * grid.columns + c)}{sign}{d}" for r, c, d in backdoor)
                lines.append(f"{_INDENT}  {', '.join(parts)}")
        return "\n".join(lines)

    options = {"config": journal_key(config), "sorts": sorts, "using": using, "max_size": max_size}
    work = partial(records.backdoors, config, sorts, using, max_size)
    run.answer(run.task(work), options, ("mistakes", "cells", "candidates"), show)


def _mistakes(record: Record) -> Iterable[str]:
    return (_wrapped(mistake["text"]) for mistake in record["mistakes"])


def _step(label: str, step: Record, remark: str = "") -> str:
    return _wrapped(f"{step['technique']}: {step['text']} {remark}", f"{label:>6} ")


def _wrapped(text: str, first: str = _INDENT) -> str:
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 120))
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=_INDENT, break_on_hyphens=False
    )
