"""Storing results, and using them again."""

import json
from contextlib import closing

import pytest
from batch_parts import run

from sokoban.runtime.journal import Journal
from sokoban.runtime.sources import files_under
from sokoban.runtime.tasks import BatchError, JournalSpec

SPEC = JournalSpec(options={}, identify=str)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal"


@pytest.fixture
def resume(path):
    """Run a batch whose statuses are its payloads. Gives the results and the work done."""

    def start(payloads, options=None, **spec):
        worked = []

        def task(payload, context):
            worked.append(payload)
            return {"status": payload, "order": len(worked)}

        spec = JournalSpec(options=options or {}, identify=str, **spec)
        with closing(Journal(path, spec)) as journal:
            return run(payloads, task=task, journal=journal), worked

    return start


def test_entries_go_by_content_and_options(resume):
    first, _ = resume("aab")
    assert resume("aab") == (first, [])
    assert resume("cba")[1] == ["c"]
    assert resume("a", {"method": "other"})[1] == ["a"]
    assert resume("aab") == (first, [])


def test_only_a_larger_limit_tries_again(resume):
    def worked(seconds, megabytes):
        limits = {"timeout": seconds, "memory": megabytes}
        return resume(["solved", "timeout", "memory", "crashed"], limits=limits)[1]

    assert len(worked(2, 10)) == 4
    assert worked(2, 10) == worked(1, 5) == ["crashed"]
    assert worked(3, 10) == ["timeout", "crashed"]
    assert worked(3, 11) == ["memory", "crashed"]
    assert worked(None, 11) == ["timeout", "crashed"]


def test_an_entry_that_is_not_accepted_is_done_again(resume):
    resume("ab")
    assert resume("ab", accept=lambda payload, result, has_checksum: payload == "a")[1] == ["b"]


def test_a_journal_cut_off_at_any_byte(resume, path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    resume("ab")
    whole = path.read_bytes()
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        kept = max(whole[:size].count(b"\n") - 1, 0)
        assert resume("ab")[1] == ["a", "b"][kept:]
        assert len([json.loads(line) for line in path.read_bytes().splitlines()]) == 3


def test_no_changed_byte_changes_a_result(resume, path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    right, _ = resume("a")
    whole = path.read_bytes()
    for index in range(whole.index(b"\n") + 1, len(whole)):
        path.write_bytes(whole[:index] + bytes([whole[index] ^ 2]) + whole[index + 1 :])
        assert resume("a") == (right, ["a"])


def test_damaged_lines_are_counted_and_joined_journals_read(resume, path):
    resume("abc")
    header, first, _, last = path.read_bytes().splitlines()
    odd = json.dumps({"key": "x", "number": 2**70, "result": {"status": []}}).encode()
    lines = [header, first, b"\xff\x00", b"[" * 10**5, odd, b"", header, last, b""]
    path.write_bytes(b"\r\n".join(lines))
    with closing(Journal(path, SPEC)) as journal:
        assert journal.damaged == {3, 4, 5}
    assert resume("abc")[1] == ["b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####", "not a journal"),
        ('{"level": 1}\n', "not a journal"),
        ('{"format": "sokoban-journal", "version": 2}\n{"torn', "has version 2"),
    ],
)
def test_other_files_are_refused_untouched(path, text, message):
    path.write_text(text)
    with pytest.raises(BatchError, match=message):
        Journal(path, SPEC)
    assert path.read_text() == text


def test_one_run_at_a_time(path):
    with closing(Journal(path, SPEC)), pytest.raises(BatchError, match="another run"):
        Journal(path, SPEC)
    Journal(path, SPEC).close()


def test_a_refused_run_leaves_the_lock_with_its_holder(path):
    (path.parent / "sub").mkdir()
    with closing(Journal(path, SPEC)):
        for name in (path, path.parent / "sub" / ".." / path.name, path):
            with pytest.raises(BatchError, match="another run"):
                Journal(name, SPEC)


def test_the_lock_is_no_input(path):
    with closing(Journal(path, SPEC)):
        assert len(list(path.parent.iterdir())) == 2
        assert list(files_under(path.parent)) == [path]


def test_a_journal_works_where_no_lock_can_be_made(resume, monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    first, _ = resume("a")
    assert resume("a") == (first, [])
