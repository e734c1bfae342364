"""`sokoban KIND play`."""

from __future__ import annotations

from pathlib import Path

import click

from sokoban.cli.inputs import selected
from sokoban.cli.output import printable, warn
from sokoban.cli.parameters import Selection
from sokoban.cli.puzzles.run import FILE_HELP, config_option, puzzle_option, read_config
from sokoban.puzzles.common.files import read_drafts
from sokoban.puzzles.common.kind import Kind


@click.command(epilog=FILE_HELP)
@click.argument("file", required=False)
@puzzle_option
@config_option
@click.pass_obj
def play(
    kind: Kind, file: str | None, selection: Selection | None, config_path: Path | None
) -> None:
    """Enter, play and study puzzles in a window.

    Without FILE it goes on where you stopped. Work is kept as you go. F1 lists the keys.
    """
    from sokoban.viewer.puzzles.collection import Collection, samples
    from sokoban.viewer.puzzles.launch import launch

    config, collection = read_config(kind, config_path), None
    if file is None and selection is not None:
        file = samples(kind)[0]
    if file is not None:
        drafts = selected(read_drafts(kind, file), selection, "puzzle")
        collection = Collection.of(kind, file, drafts, whole=selection is None)
    launch(config, config_path, collection, lambda text: warn(f"Warning: {printable(text)}"))
