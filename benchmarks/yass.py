"""Runs the optimizer of Brian Damgaard's YASS, built as a console program."""

from __future__ import annotations

import math
import subprocess
import tempfile
from pathlib import Path

from sokoban import Level, Verification, load, verify, write_sok


def optimize(
    binary: Path, level: Level, solution: str, metric: str, seconds: float
) -> Verification:
    """The best of its results and the solution given, replayed."""
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder, "given.sok")
        write_sok(given, [Level(level.rows, title="Level").with_solution(solution)])
        options = ["-search", "optimize", "-optimize", metric, "-maxtime", str(math.ceil(seconds))]
        subprocess.run(
            [binary.resolve(), given.name, *options, "-memory", "1024", "-prompt", "no"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        games = [
            verify(level, game.moves)
            for path in Path(folder).glob("*.sok")
            for game in load(path)[0].solutions
        ]
    solved = [game for game in games if game.status == "solved"]
    return min(solved, key=lambda game: getattr(game, metric))
