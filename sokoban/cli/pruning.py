"""`sokoban pruning`."""

from __future__ import annotations

from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

import click

import sokoban
from sokoban.analysis.defaults import MOST_POSITIONS, RUN_SECONDS
from sokoban.cli.destination import Destinations, is_picture
from sokoban.cli.inputs import read_selected
from sokoban.cli.output import Report
from sokoban.cli.parameters import FILE_HELP, PositiveNumber, Selection, json_option, level_option
from sokoban.formats import Entry
from sokoban.runtime.files import replace_file
from sokoban.runtime.interrupts import uninterrupted

_OUTPUT = click.Path(dir_okay=False, readable=False, path_type=Path)
_PLOT_FORMATS = ("png", "svg", "pdf")


@click.command(epilog=FILE_HELP)
@click.argument("file")
@level_option
@click.option(
    "--algorithm",
    type=click.Choice(sokoban.ALGORITHMS),
    default="astar",
    show_default=True,
    help="The search to measure.",
)
@click.option(
    "--time-limit",
    type=PositiveNumber(),
    default=RUN_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help=f"Time for each of a level's {2 * len(sokoban.DETECTORS) + 3} searches.",
)
@click.option(
    "--max-positions",
    type=click.IntRange(0),
    default=MOST_POSITIONS,
    show_default=True,
    metavar="N",
    help="Find the ground truth of levels with up to this many positions. 0 skips it.",
)
@click.option("--csv", "csv_path", type=_OUTPUT, metavar="OUT.csv", help="Save every figure.")
@click.option("--plot", type=_OUTPUT, metavar="OUT.png", help="Draw the totals: .png, .svg, .pdf.")
@json_option
@click.pass_context
def pruning(
    ctx: click.Context,
    file: str,
    selection: Selection | None,
    algorithm: str,
    time_limit: float,
    max_positions: int,
    csv_path: Path | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Measure what each deadlock detector costs and saves.

    Each level is solved with no detector, with each alone, with all but each, and with all.
    """
    from sokoban.analysis.pruning_totals import Totals
    from sokoban.cli import pruning_tables as tables

    if plot is not None:
        _check_plot(plot)
    outputs = Destinations(file)
    outputs.add(csv_path, "--csv", tables.is_csv)
    outputs.add(plot, "--plot", is_picture)
    entries = read_selected(file, selection, outputs.paths)
    report = Report(["unpruned", "pruned", "stopped"], as_json=as_json)
    measured: list[tuple[Entry, sokoban.Pruning]] = []
    try:
        for entry in entries:
            if entry.level is None:
                report.add(entry, "invalid", dict.fromkeys(tables.KEYS) | {"error": entry.error})
                continue
            found = sokoban.measure_pruning(
                entry.level, algorithm=algorithm, time_limit=time_limit, max_positions=max_positions
            )
            measured.append((entry, found))
            fields = asdict(found) if as_json else tables.row_fields(found)
            report.add(entry, tables.status(found), fields)
    finally:
        if measured:
            results = [found for _, found in measured]
            with uninterrupted():
                if csv_path is not None:
                    replace_file(csv_path, tables.as_csv(measured).encode("utf-8", "replace"))
                if plot is not None:
                    from sokoban.cli.pruning_plot import draw

                    replace_file(plot, draw(results, plot.suffix[1:].lower()))
            if not as_json:
                click.echo("\n".join(tables.as_text(Totals(results), results[0])))
    ctx.exit(report.exit_status)


def _check_plot(plot: Path) -> None:
    if plot.suffix[1:].lower() not in _PLOT_FORMATS:
        raise click.BadParameter("name a .png, .svg or .pdf file.", param_hint="'--plot'")
    if find_spec("matplotlib") is None:
        raise click.UsageError("--plot needs matplotlib: pip install matplotlib")
