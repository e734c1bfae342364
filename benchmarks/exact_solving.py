"""Sudoku and tectonic by search, through the public API, each beside a peer in the same run."""

from __future__ import annotations

import ctypes
import random
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

import click

from benchmarks.options import data_option
from sokoban import sudoku, tectonic
from sokoban.puzzles.common.puzzle import Puzzle
from sokoban.puzzles.common.verdict import solve
from sokoban.puzzles.sudoku import exact

_SUDOKU_FILES = ("top1465", "hardest", "17clue-5000")
_ROUNDS = 5
_CP_MODEL = "ortools.sat.python.cp_model"


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _race(entrants: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Median CPU seconds. They take turns, so that a busy machine slows them alike."""
    rounds = [[_seconds(work) for work in entrants.values()] for _ in range(_ROUNDS)]
    return dict(zip(entrants, map(statistics.median, zip(*rounds, strict=True)), strict=True))


def _require_unique(counts: Iterator[int], solver: str) -> None:
    if set(counts) != {1}:
        raise click.ClickException(f"{solver} did not find every puzzle unique")


def _solve_all(puzzles: Sequence[Puzzle], method: str = "auto") -> None:
    _require_unique((len(solve(each, method=method).found) for each in puzzles), method)


def _spread(seconds: Sequence[float]) -> str:
    return f"median {statistics.median(seconds):.3f} s, longest {max(seconds):.3f} s"


@click.command("sudoku-solving")
@data_option("sudoku", "top1465.sdm")
@click.option(
    "--tdoku",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    metavar="LIBRARY",
    help="tdoku as a shared library, to run beside ours.",
)
def sudoku_solving(data: Path, tdoku: str | None) -> None:
    """Solve sudoku and prove them unique: puzzles a second, then large grids."""
    for name in _SUDOKU_FILES:
        puzzles = sudoku.load(data / f"{name}.sdm")
        lines = ["".join(str(digit or ".") for digit in each.givens) for each in puzzles]
        entrants = {
            "solve": partial(_solve_all, puzzles),
            "parse and solve": partial(_parse_and_solve, lines),
        }
        if tdoku:
            entrants["tdoku"] = partial(_run_tdoku, tdoku, [line.encode() for line in lines])
        seconds = _race(entrants)
        seconds["dlx"] = _seconds(partial(_solve_all, puzzles, "dlx"))
        for entrant, taken in seconds.items():
            ratio = f"{seconds['tdoku'] / taken:8.2f} times tdoku" if tdoku else ""
            click.echo(f"{name:<13}{entrant:<17}{len(puzzles) / taken:>9,.0f} a second{ratio}")
    for box, share in (4, 0.35), (5, 0.42):
        times = [_seconds(partial(solve, _thinned(box, share, seed))) for seed in range(20)]
        click.echo(f"20 grids of {box**2}x{box**2}, {share:.0%} given at random: {_spread(times)}")


def _parse_and_solve(lines: Sequence[str]) -> None:
    _require_unique((len(solve(sudoku.parse(line)).found) for line in lines), "auto")


def _run_tdoku(library: str, lines: Sequence[bytes]) -> None:
    count = ctypes.CDLL(library).TdokuSolverDpllTriadSimd
    solution, guesses = ctypes.create_string_buffer(82), ctypes.byref(ctypes.c_size_t())
    limit = ctypes.c_size_t(2)
    _require_unique((count(line, limit, 0, solution, guesses) for line in lines), "tdoku")


def _thinned(box: int, share: float, seed: int) -> Puzzle:
    side, dice = box * box, random.Random(seed)
    full = next(exact.solutions(bytes(side * side), box, box, seed=seed))
    digits = [digit if dice.random() < share else 0 for digit in full]
    return sudoku.from_rows(digits[start : start + side] for start in range(0, len(full), side))


@click.command("tectonic")
@data_option("tectonic", "the puzzles")
@click.option("--seeds", type=click.IntRange(1), default=15, show_default=True)
def tectonics(data: Path, seeds: int) -> None:
    """Solve, explain and generate tectonics. CP-SAT runs too if ortools is installed."""
    puzzles = tectonic.load(data)
    entrants = {method: partial(_solve_all, puzzles, method) for method in ("auto", "dlx")}
    try:
        entrants["CP-SAT"] = partial(_run_cp_sat, import_module(_CP_MODEL), puzzles)
    except ImportError:
        click.echo("ortools is not installed, so CP-SAT is left out", err=True)
    seconds = _race(entrants)
    for entrant, taken in seconds.items():
        share = f"{taken / seconds['CP-SAT']:8.3f} of CP-SAT's time" if "CP-SAT" in seconds else ""
        click.echo(f"{len(puzzles)} solved and unique, {entrant:<7}{taken:8.4f} s{share}")

    start = time.process_time()
    clean = sum(path.solved and not path.guessed for path in map(tectonic.explain, puzzles))
    click.echo(f"{clean} explained without a guess in {time.process_time() - start:.3f} s")
    for level in tectonic.LEVELS:
        make = partial(tectonic.generate, level, size=10)
        times = [_seconds(partial(make, seed=seed)) for seed in range(seeds)]
        click.echo(f"{seeds} generated, 10x10 {level}: {_spread(times)}")
    large = [tectonic.generate("Hard", seed=seed, size=30) for seed in range(min(seeds, 5))]
    times = [_seconds(partial(_solve_all, [puzzle])) for puzzle in large]
    click.echo(f"{len(large)} solved and unique, 30x30 Hard: {_spread(times)}")


def _run_cp_sat(cp_model: ModuleType, puzzles: Sequence[Puzzle]) -> None:
    _require_unique((_count_with_cp_sat(cp_model, puzzle) for puzzle in puzzles), "CP-SAT")


def _count_with_cp_sat(cp_model: ModuleType, puzzle: Puzzle) -> int:
    """All-different in each block and each 2x2 square, with one worker."""
    grid, model = puzzle.grid, cp_model.CpModel()
    digits = [
        model.new_int_var(given or 1, given or allowed.bit_length(), "")
        for given, allowed in zip(puzzle.givens, grid.allowed, strict=True)
    ]
    width = grid.columns
    corners = (cell for cell in grid.cells[:-width] if (cell + 1) % width)
    squares = [(cell, cell + 1, cell + width, cell + width + 1) for cell in corners]
    for cells in [house.cells for house in grid.houses] + squares:
        model.add_all_different([digits[cell] for cell in cells])
    found: list[None] = []
    counter = type(
        "Counter",
        (cp_model.CpSolverSolutionCallback,),
        {"on_solution_callback": lambda self: found.append(None)},
    )
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter())
    return len(found)
