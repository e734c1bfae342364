"""`sokoban pruning`."""

from __future__ import annotations

from dataclasses import fields
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click

import sokoban
from sokoban.analysis.defaults import MOST_POSITIONS, RUN_SECONDS
from sokoban.cli.batches import Batch, batch_options
from sokoban.cli.destination import Destinations, is_picture
from sokoban.cli.inputs import Selected
from sokoban.cli.output import Report
from sokoban.cli.parameters import (
    FILE_HELP,
    OUTPUT_PATH,
    PositiveNumber,
    Selection,
    json_option,
    level_option,
)
from sokoban.cli.plugins import node_limit_option, plugin_options
from sokoban.cli.searches import memory_option
from sokoban.formats import Entry
from sokoban.runtime.files import replace_file
from sokoban.runtime.interrupts import uninterrupted
from sokoban.runtime.machine import memory_share
from sokoban.runtime.tasks import JournalSpec, TaskResult
from sokoban.solver.batch_task import REFUSED
from sokoban.solver.options import Options
from sokoban.solver.plugin_loading import PluginNames

_OUTPUT = OUTPUT_PATH
_PLOT_FORMATS = ("png", "svg", "pdf")


@click.command(epilog=FILE_HELP)
@click.argument("file")
@level_option
@click.option(
    "--algorithm",
    type=click.Choice(sokoban.ALGORITHMS),
    default="astar",
    show_default=True,
    help="The search to measure. It runs bare.",
)
@node_limit_option
@click.option(
    "--time-limit",
    type=PositiveNumber(),
    metavar="SECONDS",
    help=f"Time for each search.  [default: {RUN_SECONDS:g}, or no limit with --node-limit]",
)
@memory_option
@plugin_options
@click.option(
    "--configuration",
    "wanted",
    multiple=True,
    metavar="NAME",
    help="Run just these: none, all, 'only DETECTOR', 'without DETECTOR', a DETECTOR for both, or"
    " only or without for every detector. May be repeated.",
)
@click.option(
    "--max-positions",
    type=click.IntRange(0),
    default=MOST_POSITIONS,
    show_default=True,
    metavar="N",
    help="Find the ground truth of levels with up to this many positions. 0 skips it.",
)
@batch_options
@click.option("--csv", "csv_path", type=_OUTPUT, metavar="OUT.csv", help="Save every figure.")
@click.option("--plot", type=_OUTPUT, metavar="OUT.png", help="Draw the totals: .png, .svg, .pdf.")
@json_option
@click.pass_context
def pruning(
    ctx: click.Context,
    file: str,
    selection: Selection | None,
    algorithm: str,
    node_limit: int | None,
    time_limit: float | None,
    memory_limit: float | None,
    plugins: PluginNames,
    wanted: tuple[str, ...],
    max_positions: int,
    batch: Batch,
    csv_path: Path | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Measure what each deadlock detector costs and saves.

    Each level is solved with no detector, with each alone, with all but each, and with all.
    """
    from sokoban.analysis.pruning import choose_configurations, undeclared
    from sokoban.analysis.pruning_task import as_pruning, is_sound, measure_level
    from sokoban.analysis.pruning_totals import Totals
    from sokoban.cli import pruning_tables as tables
    from sokoban.cli.pruning_csv import Settings, as_csv, is_csv

    heuristic, detectors = plugins.load()
    try:
        options = Options(algorithm=algorithm, heuristic=heuristic, detectors=detectors)
        configurations = list(choose_configurations(options, wanted or None))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    settings = Settings(
        algorithm="astar" if algorithm == "auto" and heuristic else algorithm,
        heuristic=(plugins.heuristic or "matching") if options.is_exhaustive else None,
        node_limit=node_limit,
        time_limit=time_limit or (None if node_limit else RUN_SECONDS),
        memory_limit=memory_limit,
        max_positions=max_positions,
        version=_version(),
    )
    measure = partial(
        plugins.run,
        sokoban.measure_pruning,
        algorithm=algorithm,
        node_limit=node_limit,
        time_limit=settings.time_limit,
        max_positions=max_positions,
        configurations=configurations,
    )
    # The limits are in the key, because totals must not mix searches of different effort.
    spec = JournalSpec(
        options={
            "command": "pruning",
            "configurations": configurations,
            **settings._asdict(),
            **plugins.identity(),
        },
        identify=str,
        limits={"memory": memory_limit or memory_share(batch.jobs)},
        unstored=REFUSED,
        accept=partial(is_sound, configurations),
    )

    if plot is not None:
        _check_plot(plot)
    outputs = Destinations(file)
    outputs.add_journal(batch.resume)
    outputs.add(csv_path, "--csv", is_csv)
    outputs.add(plot, "--plot", is_picture)
    entries = Selected(file, selection, outputs.paths)
    report = Report(tables.ROW_COLUMNS, as_json=as_json)
    measured: list[tuple[Entry, sokoban.Pruning]] = []

    def deliver(group: list[tuple[Entry, TaskResult]]) -> None:
        with report.together():
            for entry, result in group:
                shown = {field.name: result.get(field.name) for field in fields(sokoban.Pruning)}
                if shown["configurations"] is None:
                    shown["error"] = result.get("error", entry.error)
                else:
                    measured.append((entry, as_pruning(result)))
                    shown = shown if as_json else tables.row_fields(measured[-1][1])
                report.add(entry, result["status"], shown)

    try:
        batch.run_levels(
            entries,
            partial(measure_level, measure, memory_limit),
            deliver,
            spec=spec,
            isolate=True,
        )
    finally:
        if measured:
            with uninterrupted():
                totals = Totals([found for _, found in measured])
                if csv_path is not None:
                    replace_file(csv_path, as_csv(measured, settings).encode())
                if plot is not None:
                    from sokoban.cli.pruning_plot import draw

                    subject = _subject(file, [entry for entry, _ in measured])
                    method = tables.describe(settings)
                    replace_file(plot, draw(totals, subject, method, plot.suffix[1:].lower()))
            if not as_json:
                click.echo("\n".join(tables.as_text(totals, settings, undeclared(options))))
    ctx.exit(report.exit_status)


def _check_plot(plot: Path) -> None:
    if plot.suffix[1:].lower() not in _PLOT_FORMATS:
        raise click.BadParameter("name a .png, .svg or .pdf file.", param_hint="'--plot'")
    if find_spec("matplotlib") is None:
        raise click.UsageError("--plot needs matplotlib: pip install matplotlib")


def _subject(file: str, entries: list[Entry]) -> str:
    """What a plot is of."""
    if len(entries) == 1:
        return entries[0].title or f"Level {entries[0].number}"
    return "Standard input" if file == "-" else Path(file).resolve().stem


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("sokoban")
    except PackageNotFoundError:
        return "unknown"
