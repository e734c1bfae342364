"""The commands in `commands.txt` and their output in `outputs.txt` stay. More may join them."""

import csv

import click
import pytest

from sokoban.cli import main


def describe(command=main, name="sokoban", parent=None):
    context = command.make_context(name, [], parent, resilient_parsing=True)
    path = context.command_path
    yield f"{path}: command"
    parameters = command.get_params(context)
    arguments = [p for p in parameters if isinstance(p, click.Argument)]
    for p in parameters:
        if p in arguments:
            names, form = [f"argument {arguments.index(p)}"], "many" if p.nargs < 0 else "one"
        else:
            names, form = p.opts + p.secondary_opts, "flag" if p.is_flag else "value"
        first, *others = sorted(names, key=lambda each: not each.startswith("--"))
        yield f"{path}: {first} {form}{', required' if p.required else ''}"
        yield from (f"{path}: {first} is also {other}" for other in others)
        yield from (f"{path}: {first} takes {each}" for each in getattr(p.type, "choices", ()))
        if p.multiple:
            yield f"{path}: {first} repeats"
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            yield from describe(command.get_command(context, each), each, context)


def describe_keys(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from describe_keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from describe_keys(inner, f"{path}[]")


def test_no_command_or_option_is_removed_or_changed(released):
    now = set(describe())
    assert [line for line in released("commands.txt") if line not in now] == []


def test_new_options_are_optional(released):
    then = released("commands.txt")
    required = {line for line in describe() if line.endswith(", required")}
    assert [line for line in required - set(then) if f"{line.split(':')[0]}: command" in then] == []


def test_json_keeps_its_keys(released, run):
    """In `outputs.txt`, each command line is followed by the keys that it printed."""
    missing = []
    for line in released("outputs.txt"):
        if line.startswith("$ "):
            command = line.removeprefix("$ ")
            keys = {key for record in run(command).records for key in describe_keys(record)}
        elif line not in keys:
            missing.append((command, line))
    assert missing == []


def test_csv_keeps_its_columns_in_place(released, run, files):
    assert run("pruning levels.xsb --level 1 --csv out.csv").code == 0
    header = next(csv.reader((files / "out.csv").read_text(encoding="utf-8").splitlines()))
    columns = released("columns.txt")
    assert header[: len(columns)] == columns


@pytest.mark.parametrize(
    ("command", "choices"),
    [
        ("sudoku convert graded --level 1 --format", "line sdk ss library grid pencil sdx"),
        ("sudoku generate --seed 1 --size 4 --symmetry", "rotational mirror diagonal none"),
        ("sudoku explain graded --level 1 --up-to", "singles default medium hard ssts progress"),
        ("tectonic convert tectonics --level 1 --format", "tect puzzlekit janko url pzprv3"),
        ("tectonic explain tectonics --level 1 --up-to", "singles default medium hard dirkse"),
    ],
)
def test_choices_that_the_command_checks_itself(run, command, choices):
    assert [each for each in choices.split() if run(f"{command} {each}").code] == []


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("--version", 0),
        ("solve levels.xsb --level 1", 0),
        ("solve levels.xsb --level 1-2", 1),
        ("solve levels.xsb", 2),
        ("solve missing.sok", 2),
        ("solve levels.xsb --no-such-option", 2),
        ("solve starter --level 26 --time-limit 1e-300", 3),
        ("optimize levels.xsb --level 1 --solution druRR", 0),
        ("optimize levels.xsb --level 1 --solution r", 1),
        ("check levels.xsb --level 1-2", 0),
        ("check levels.xsb", 2),
        ("verify solved.sok --level 1", 0),
        ("verify levels.xsb --level 1 --solution u", 1),
        ("analyze levels.xsb --level 1", 0),
        ("analyze levels.xsb --level 2", 1),
        ("route levels.xsb --level 1 --to C3", 0),
        ("route levels.xsb --level 1 --from D2 --to B2", 1),
        ("sudoku solve graded --level 1", 0),
        ("sudoku solve " + "12345678.........9".ljust(81, "."), 1),
        ("sudoku solve " + "11".ljust(81, "."), 2),
        ("sudoku explain graded --level 50 --time-limit 1e-300", 3),
        ("sudoku hint wrong.sdk", 1),
        ("tectonic solve tectonics --level 1", 0),
        ("tectonic hint game.tect", 1),
        ("tectonic solve missing.tect", 2),
    ],
)
def test_exit_status(run, command, status):
    assert run(command).code == status
