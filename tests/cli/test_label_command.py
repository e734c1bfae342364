"""`sokoban label`, against brute force."""

import errno
import json

import numpy
import pytest
from batch_parts import ENDLESS
from plain_game import distances, marked, optimal_actions, planes, position_of, successors
from random_levels import room, solved_room

from sokoban.learning import label_file, labelling

LEVELS = [*map(room, range(16)), solved_room(1)]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "labels.npz"


def read(path):
    with numpy.load(path) as arrays:
        return dict(arrays)


@pytest.mark.parametrize("actions", ["steps", "pushes"])
@pytest.mark.parametrize("max_states", [0, 300, 10**6])
def test_the_labels_are_true(run, levels, out, actions, max_states, monkeypatch):
    monkeypatch.setattr(label_file, "_BLOCK", 2000)
    options = ["--actions", actions, "--max-states", max_states, "--json"]
    done = run("label", levels(*map(str, LEVELS)), "-o", out, *options)
    data = read(out)
    shape = data["states"].shape[2:]
    assert (done.code, data["actions"]) == (1, actions)
    assert data["complete"].all() == (max_states == 10**6)
    assert data["dead"].tolist() == (data["distance"] == -1).tolist()
    for level, record in zip(LEVELS, done.records, strict=True):
        left, rows = distances(level, actions), numpy.flatnonzero(data["level"] == record["level"])
        positions = [position_of(state) for state in data["states"][rows]]
        assert positions[0] == (level.boxes, level.player)
        assert data["distance"][rows].tolist() == [left[position] for position in positions]
        length = left[positions[0]]
        assert record["status"] == ("unsolvable" if length < 0 else "solved")
        assert record["distance"] == (None if length < 0 else length)
        assert (record["positions"], record["dead"]) == (len(rows), len(rows) - length - 1)
        assert record["complete"] == data["complete"][rows].all()
        assert len(set(positions)) == len(positions)

        for row, position in zip(rows, positions, strict=True):
            assert numpy.array_equal(data["states"][row], planes(level, position, shape))
            best = optimal_actions(level, position, actions, shape)
            given = marked(data["optimal_actions"][row])
            assert given == best if data["complete"][row] else len(given & best) == len(given) == 1
        near = set()
        for step in range(length):
            after = successors(level, positions[step], actions, shape)
            assert after[data["optimal_actions"][rows[step]].argmax()] == positions[step + 1]
            near |= {child for child in after.values() if left[child] < 0}
        if length >= 0:
            dead = set(positions[length + 1 :])
            assert dead == near if max_states == 10**6 else dead <= near


def test_the_file_has_its_documented_form(run, levels, out):
    assert run("label", levels("easy"), "-o", out).code == 0
    data = read(out)
    assert [data.pop(key).item() for key in ("format", "version", "actions")] == [
        "sokoban-labels",
        1,
        "steps",
    ]
    assert {name: (str(array.dtype), array.shape) for name, array in data.items()} == {
        "states": ("uint8", (3, 4, 3, 6)),
        "level": ("int64", (3,)),
        "distance": ("int32", (3,)),
        "dead": ("bool", (3,)),
        "optimal_actions": ("int8", (3, 4)),
        "complete": ("bool", (3,)),
    }
    assert data["optimal_actions"].tolist() == [[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]


def test_two_jobs_and_a_journal_give_the_same_file(run, levels, out, tmp_path, monkeypatch):
    file = levels(*map(str, LEVELS[:8]), "invalid", "easy")
    journal = ["--resume", tmp_path / "journal"]

    def labelled(*options):
        done = run("label", file, "-o", out, "--json", *options)
        return done.code, done.records, done.err, out.read_bytes()

    plain = labelled()
    assert labelled("--jobs", 2, *journal) == plain
    monkeypatch.setattr(labelling, "label_level", lambda *_, **__: {"status": "crashed"})
    assert labelled(*journal) == plain


def test_a_journal_of_other_actions_or_with_damage_is_not_believed(run, levels, out, tmp_path):
    journal = tmp_path / "journal"
    words = ["label", levels("easy"), "-o", out, "--json", "--resume", journal]
    assert run(*words).records[0]["distance"] == 2
    assert run(*words, "--actions", "pushes").records[0]["distance"] == 1
    journal.write_text(journal.read_text().replace('"distance": 2', '"distance": 1'))
    again = run(*words)
    assert (again.records[0]["distance"], "damaged" in again.err) == (2, True)


def test_invalid_and_unfinished_levels_have_no_rows(run, levels, out):
    file = levels("invalid", ENDLESS, "easy")
    done = run("label", file, "-o", out, "--json", "--time-limit", 0.05, "--max-states", 1000)
    assert [record["status"] for record in done.records] == ["invalid", "timeout", "solved"]
    assert "1 box but 2 goals" in done.records[0]["error"]
    assert (done.code, read(out)["level"].tolist()) == (2, [3, 3, 3])


def test_a_run_that_labels_nothing_leaves_an_earlier_file(run, levels, out):
    run("label", levels("easy"), "-o", out)
    before = out.read_bytes()
    assert run("label", levels("invalid"), "-o", out).code == 2
    assert out.read_bytes() == before


def test_ctrl_c_saves_the_finished_levels(run, levels, out, monkeypatch):
    real = labelling.label_level

    def interrupted(level, context, **options):
        if level.title == "longer":
            raise KeyboardInterrupt
        return real(level, context, **options)

    monkeypatch.setattr(labelling, "label_level", interrupted)
    assert run("label", levels("easy", "stuck", "longer"), "-o", out).code == 130
    assert read(out)["level"].tolist() == [1, 1, 1, 2]


def test_a_full_disk_is_named_and_an_earlier_file_stays(run, levels, out, monkeypatch):
    def full(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    out.write_bytes(b"earlier")
    monkeypatch.setattr(label_file, "TemporaryFile", full)
    done = run("label", levels("easy", "longer"), "-o", out)
    assert (done.code, out.read_bytes()) == (2, b"earlier")
    assert f"{out}: No space left on device" in done.err


def test_it_may_write_into_its_input_folder_but_not_over_an_input(run, levels, out, tmp_path):
    file = levels("easy")
    for _ in range(2):
        done = run("label", tmp_path, "-o", out, "--json")
        assert (done.code, done.err, len(done.records)) == (0, "", 1)
    assert run("label", file, "-o", file).code == 2


def test_a_journal_entry_keeps_its_form(run, levels, out, tmp_path):
    """Users keep journals, so a change to an entry's meaning needs a new version in its key."""
    journal = tmp_path / "journal"
    run("label", levels("done", "easy"), "-o", out, "--resume", journal)
    assert json.loads(journal.read_text().splitlines()[2])["result"] == {
        "status": "solved",
        "distance": 2,
        "incomplete": 0,
        "optimal": [1, 5],
        "fatal": [],
    }
