"""A damaged journal gives a warning and the right answer, for every command that resumes."""

import json
import re

import pytest

SOLVE, OPTIMAL = "solve starter", "solve starter --optimal moves"
QUESTIONS = ("solve", "check", "rate", "explain", "steps", "hint", "backdoors")
PUZZLES = ("sudoku {} graded", "tectonic {} tectonics")
COMMANDS = [SOLVE, OPTIMAL, "optimize {file} --solution rlrR"]
COMMANDS += [puzzles.format(question) for puzzles in PUZZLES for question in QUESTIONS]
COMMANDS[COMMANDS.index("sudoku steps graded")] += " --technique hidden-single"  # all are slow


@pytest.fixture
def journal(run, levels, tmp_path, monkeypatch):
    """Journal a command's first level. Gives the entry, and a way to resume from another."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    path = tmp_path / "journal"

    def start(command):
        words = [*command.format(file=levels("easy")).split(), "--level=1", "--resume", path]
        (right,) = run(*words, "--json").records
        header, line = path.read_text().splitlines()

        def resume(entry, *, as_json=True):
            """Whether the entry was skipped, in which case the answer must be right."""
            path.write_text(f"{header}\n{json.dumps(entry)}\n")
            result = run(*words, *["--json"] * as_json)
            if result.err:
                assert result.err == f"Warning: {path}, line 2: skipped 1 damaged line\n"
                assert result.code == 0
                assert all(x | {"seconds": 0} == right | {"seconds": 0} for x in result.records)
            assert len(path.read_text().splitlines()) == 2 + bool(result.err)
            return bool(result.err)

        return json.loads(line), resume

    return start


def changed(entry, **fields):
    return entry | {"result": entry["result"] | fields}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_checksum_covers_every_field(journal, command):
    entry, skips = journal(command)
    assert not skips(entry)
    for key, value in entry["result"].items():
        assert skips(changed(entry, **{key: value + 1 if type(value) in (int, float) else "x"}))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_malformed_entry_without_a_checksum_never_raises(journal, command):
    entry, skips = journal(command)
    del entry["crc"]
    assert not skips(entry)
    assert skips(changed(entry, level_=1))
    for key in entry["result"]:
        skips(entry | {"result": {k: v for k, v in entry["result"].items() if k != key}})
        for value in (None, "x", [{}], 1e999):
            skips(changed(entry, **{key: value}), as_json=False)
    for status in ("unsolvable", "multiple", "timeout", "uniqve"):
        assert skips(changed(entry, status=status))


@pytest.mark.parametrize(
    ("command", "pattern", "new"),
    [
        (SOLVE, '"solution": ".', '"solution": "'),
        (SOLVE, '"pushes": ', '"pushes": 1'),
        (SOLVE, '"lower_bound": ', '"lower_bound": 9'),
        (SOLVE, '"optimal": null', '"optimal": "moves"'),
        (OPTIMAL, r'"lower_bound": \d+', '"lower_bound": 0'),
        ("sudoku solve graded", r'\["(..)(..)', r'["\2\1'),
        ("sudoku solve graded", r'\["..', '["0t'),
        ("sudoku solve graded", r'\["..', '["00'),
        ("sudoku solve graded", r'\["..', '["ff'),
        ("tectonic solve tectonics", r'\["..', '["'),
        ("tectonic solve tectonics", '"columns": ', '"columns": 1'),
        ("sudoku check graded", '"valid"', '"illegal"'),
        ("sudoku rate graded", '"Easy"', '"Hard"'),
        ("sudoku rate graded", '"score": ', '"score": 9'),
        ("sudoku explain graded", '"score": ', '"score": 1'),
        ("tectonic hint tectonics", r'("placements": \[\[\d, \d), \d', r"\1, 9"),
    ],
)
def test_a_wrong_answer_without_a_checksum_is_found(journal, command, pattern, new):
    entry, skips = journal(command)
    del entry["crc"]
    assert skips(json.loads(re.sub(pattern, new, json.dumps(entry), count=1)))
