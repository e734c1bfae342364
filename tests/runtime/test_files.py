"""Replacing files, also where Windows differs."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from sokoban.errors import UnreadableInput
from sokoban.runtime import files
from sokoban.runtime.files import file_identity, is_closed_pipe, replace_file
from sokoban.runtime.sources import read_text


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """An open file, which cannot be replaced until it is closed. Off Windows that is simulated."""
    path = tmp_path / "out.sok"
    path.write_bytes(b"old")
    replace = Path.replace

    def replace_unless_open(source, target):
        if not file.closed:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", replace_unless_open)
    with path.open("rb") as file:
        yield file


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_brief_reader_is_waited_for(tmp_path, reader, monkeypatch):
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda seconds: reader.close()))
    replace_file(tmp_path / "out.sok", b"new")
    assert contents(tmp_path) == {"out.sok": b"new"}


def test_what_cannot_replace_an_open_file_is_kept_beside_it(tmp_path, reader, monkeypatch):
    monkeypatch.setattr(files, "_RETRY_SECONDS", [0])
    for number in (1, 2):
        with pytest.raises(PermissionError, match=rf"contents are in .*out\.new-{number}\.sok"):
            replace_file(tmp_path / "out.sok", b"%d" % number)
    assert contents(tmp_path) == {"out.sok": b"old", "out.new-1.sok": b"1", "out.new-2.sok": b"2"}


def test_a_write_to_a_closed_pipe_is_recognised():
    reading, writing = os.pipe()
    os.close(reading)
    with pytest.raises(OSError) as raised:  # noqa: PT011
        os.write(writing, b"x")
    os.close(writing)
    assert is_closed_pipe(raised.value)


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_only_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, platform):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == (platform == "win32")
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "what?.sok"))
    assert not is_closed_pipe(OSError(errno.ENOSPC, "No space left on device"))


def test_files_differ_on_a_drive_that_does_not_number_them(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", lambda path: SimpleNamespace(st_dev=1, st_ino=0))
        first, second, again = (file_identity(tmp_path / name) for name in ("a", "b", "c/../a"))
    assert first == again != second


def test_a_refused_file_is_closed_while_its_error_is_held(tmp_path, monkeypatch):
    path = tmp_path / "picture.gif"
    path.write_bytes(b"GIF89a\x00\x01" * 20_000)
    with path.open("rb") as file:
        monkeypatch.setattr(type(path), "open", lambda *_: file)
        with pytest.raises(UnreadableInput) as held:
            list(read_text(path)[1])
        assert file.closed, held
