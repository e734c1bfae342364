"""What the release pickled loads, and works.

A line of `pickles.jsonl` has a `name`, the `values` that the release read from the object's public
attributes, and the `pickle` in base64. Among the values, "class" is an object's public name.
"""

import base64
import json
import pickle
import pkgutil
from pathlib import Path

import pytest

import sokoban
from sokoban import sudoku, tectonic

LINES = Path(__file__).with_name("pickles.jsonl").read_text(encoding="utf-8").splitlines()
PICKLES = {each["name"]: each for each in map(json.loads, LINES)}


def load(name):
    return pickle.loads(base64.b64decode(PICKLES[name]["pickle"]))


def check(value, expected, path):
    if isinstance(expected, dict) and "class" in expected:
        if expected["class"]:
            assert type(value) is pkgutil.resolve_name(expected["class"]), path
        repr(value)  # fails if a newer field is left unset
        for name in expected.keys() - {"class"}:
            check(getattr(value, name), expected[name], f"{path}.{name}")
    elif isinstance(expected, dict):
        assert set(map(str, value)) == set(expected), path
        for key in value:
            check(value[key], expected[str(key)], f"{path}[{key}]")
    elif isinstance(expected, list):
        items = sorted(value) if isinstance(value, frozenset | set) else value
        assert len(items) == len(expected), path
        for index, item in enumerate(items):
            check(item, expected[index], f"{path}[{index}]")
    else:
        assert value == expected, path


@pytest.mark.parametrize("name", PICKLES)
def test_a_pickle_has_its_values(name):
    value = load(name)
    check(value, PICKLES[name]["values"], name)
    check(pickle.loads(pickle.dumps(value)), PICKLES[name]["values"], name)


def test_a_level_can_be_solved():
    level = load("Level")
    assert level.floor == sokoban.Level.from_xsb(str(level)).floor
    assert level in {load("Level")}
    assert sokoban.solve(level, optimal="moves").solution == "rRR"


def test_entries_can_be_written(tmp_path):
    entries = load("Entry")
    sokoban.write_sok(tmp_path / "copy.sok", entries)
    assert sokoban.load(tmp_path / "copy.sok", strict=False) == [each.level for each in entries]


@pytest.mark.parametrize(("module", "source"), [(sudoku, "graded"), (tectonic, "tectonics")])
def test_a_puzzle_can_be_explained_with_a_configuration(module, source):
    kind = module.__name__.removeprefix("sokoban.")
    puzzle, config = load(f"{kind} Puzzle"), load(f"{kind} Config")
    assert puzzle == module.parse(puzzle.to_text())
    assert module.explain(puzzle, config).solved
    hard = module.load(source)[26]
    assert module.rate(hard, config) == module.rate(hard)
    # Listing steps runs every enabled technique, and is quick near the end of a puzzle.
    late = puzzle.after(*module.explain(puzzle).steps[:-3])
    assert module.steps(late, config.enable(*(each.id for each in config.techniques)))
