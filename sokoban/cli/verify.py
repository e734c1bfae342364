"""`sokoban verify`."""

from __future__ import annotations

import click

from sokoban import model
from sokoban.cli.inputs import Selected
from sokoban.cli.output import Report, counted
from sokoban.cli.parameters import FILE_HELP, Selection, json_option, level_option
from sokoban.cli.results import secondary_counts
from sokoban.errors import InvalidMoves
from sokoban.formats import Entry
from sokoban.formats.games import is_reverse, is_snapshot
from sokoban.model.moves import parse_moves
from sokoban.model.replay import count_loose_boxes
from sokoban.model.score import Score


@click.command(epilog=FILE_HELP)
@click.argument("file")
@level_option
@click.option("--solution", metavar="LURD", help="Moves to replay instead of those in the file.")
@json_option
@click.pass_context
def verify(
    ctx: click.Context, file: str, selection: Selection | None, solution: str | None, as_json: bool
) -> None:
    """Replay solutions by the rules.

    A level with several stored solutions passes if all of them do. A snapshot or savegame has
    only to be legal, and a reverse game is skipped.
    """
    entries = Selected(file, selection)
    report = Report(["pushes", "moves"], as_json=as_json)
    for entry in entries:
        if (level := entry.level) is None:
            _add_invalid(report, entry, entry.error)
            continue
        games = [game for game in level.solutions if not is_reverse(game)]
        skipped = len(level.solutions) - len(games) if solution is None else 0
        try:
            if solution is not None:
                parse_moves(solution)
                games = [model.SavedGame(solution)]
            replay, error = _judge(level, games)
        except InvalidMoves as problem:
            if solution is not None:
                raise click.BadParameter(str(problem), param_hint="'--solution'") from None
            _add_invalid(report, entry, str(problem))
            continue
        fields: dict[str, object] = {"pushes": replay.pushes, "moves": replay.moves}
        fields |= secondary_counts(replay.solution)
        if skipped:
            fields["note"] = f"Skipped {counted(skipped, 'reverse game', 'reverse games')}."
        details = []
        if error:
            fields["error"] = error
            if entries.single and games:
                details = ["", replay.board]
        report.add(entry, replay.status, fields, details)
    report.summarize()
    ctx.exit(report.exit_status)


def _add_invalid(report: Report, entry: Entry, error: str | None) -> None:
    report.add(
        entry, "invalid", {"pushes": None, "moves": None, **secondary_counts(None), "error": error}
    )


def _judge(
    level: model.Level, games: list[model.SavedGame]
) -> tuple[model.Verification, str | None]:
    """The first game that fails and why, or else the solution with the fewest pushes."""
    replays = [model.verify(level, game.moves) for game in games]
    for number, (game, replay) in enumerate(zip(games, replays, strict=True), 1):
        if replay.status == "illegal" or (replay.status != "solved" and not is_snapshot(game)):
            noun = "saved game" if is_snapshot(game) else "solution"
            which = f"{noun} {number} of {len(games)}: " if len(games) > 1 else ""
            return replay, which + _fault(level, replay)
    if solved := [replay for replay in replays if replay.status == "solved"]:
        return min(solved, key=lambda replay: Score.of(replay.solution).rank("pushes")), None
    if level.starts_solved:
        return model.verify(level, ""), None
    if replays:
        return replays[-1], "the level has no stored solution, only an unfinished game"
    return model.verify(level, ""), "the level has no stored solution"


def _fault(level: model.Level, replay: model.Verification) -> str:
    if replay.status == "illegal":
        return f"move {replay.illegal_move}: {replay.reason}"
    return f"{counted(count_loose_boxes(level, replay), 'box is', 'boxes are')} not on a goal"
