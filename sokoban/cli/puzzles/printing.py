"""`sokoban KIND print`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

from sokoban.cli.destination import Destinations, is_picture
from sokoban.cli.exit_status import ExitStatus
from sokoban.cli.inputs import selected
from sokoban.cli.output import counted, printable, warn
from sokoban.cli.parameters import OUTPUT_PATH, Selection
from sokoban.cli.puzzles.run import FILE_HELP, puzzle_option
from sokoban.errors import InvalidPuzzle
from sokoban.puzzles.common.files import read_drafts
from sokoban.puzzles.common.kind import Kind
from sokoban.runtime.files import replace_file as replace_file

Command = Callable[..., None]


def page_options(per_page: int) -> Callable[[Command], Command]:
    """The options of a command that writes a PDF."""
    options = (
        click.option(
            "-o",
            "--output",
            required=True,
            type=OUTPUT_PATH,
            metavar="OUT.pdf",
            help="The file to write.",
        ),
        click.option(
            "--per-page",
            type=click.IntRange(1, 48),
            default=per_page,
            show_default=True,
            metavar="N",
            help="How many puzzles a page holds.",
        ),
        click.option(
            "--paper",
            type=click.Choice(["a4", "letter"], case_sensitive=False),
            default="a4",
            show_default=True,
            help="The size of the pages.",
        ),
        click.option("--candidates", is_flag=True, help="Print the candidates of each empty cell."),
    )

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


@click.command(epilog=FILE_HELP)
@click.argument("file")
@puzzle_option
@page_options(per_page=1)
@click.option("--solutions", is_flag=True, help="Add pages with the solutions.")
@click.pass_context
def print(
    ctx: click.Context,
    file: str,
    selection: Selection | None,
    output: Path,
    per_page: int,
    paper: str,
    candidates: bool,
    solutions: bool,
) -> None:
    """Lay puzzles out on pages, as a vector PDF."""
    from sokoban.viewer.puzzles.pages import PAPERS, Placed, arranged
    from sokoban.viewer.puzzles.pdf import require_reportlab, to_pdf

    kind: Kind = ctx.obj
    require_reportlab()
    Destinations(file, kind.suffixes).add(output, "-o", is_picture)
    items, failed = [], False
    for draft in selected(read_drafts(kind, file, [output]), selection, "puzzle"):
        try:
            puzzle = draft.parse(kind)
        except InvalidPuzzle as error:
            warn(f"Error: puzzle {draft.number}: {printable(str(error))}")
            failed = True
        else:
            title = f"{draft.number}. {puzzle.title}" if puzzle.title else f"Puzzle {draft.number}"
            items.append(Placed(puzzle, title))
    if items:
        items = arranged(items, PAPERS[paper], per_page)
        replace_file(
            output, to_pdf(items, PAPERS[paper], candidates=candidates, solutions=solutions)
        )
        pages = counted((items[-1].page + 1) * (1 + solutions), "page", "pages")
        puzzles = counted(len(items), "puzzle", "puzzles")
        warn(f"Saved {puzzles} on {pages} in {printable(str(output))}")
    ctx.exit(ExitStatus.BAD_INPUT if failed else ExitStatus.OK)
