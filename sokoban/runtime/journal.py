"""The file of `--resume`: a header line, then one JSON line for each result as it finishes."""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
import stat
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from sokoban.runtime.tasks import BatchError, JournalSpec, TaskResult, WorkItem

VERSION = 1
_FORMAT = "sokoban-journal"
_HEADER = json.dumps({"format": _FORMAT, "version": VERSION}).encode() + b"\n"
_ENTRY_KEYS = {"key", "number", "result", "limit", "crc"}
# Syncing more often loses less to a power cut, but waits more for the disk.
_SYNC_SECONDS = 5.0
# The index also files each key's latest entry under this number, for a level that has moved.
_ANYWHERE = 0


class Journal:
    """An open journal. Its index is a temporary database on disk, so memory stays flat."""

    def __init__(self, path: Path, spec: JournalSpec) -> None:
        self._path = path
        self._spec = spec
        self._options = json.dumps(spec.options, sort_keys=True)
        self._index: sqlite3.Connection | None = None
        self._synced = time.monotonic()
        # The name is hidden, so that the reader of an input folder passes over it.
        target = Path(os.path.realpath(path))
        self._lock = FileLock(target.parent / f".{target.name}.lock", thread_local=False)
        self.damaged: set[int] = set()
        """The numbers of the lines found to be damaged so far. Their work is done again."""
        with self._naming_errors():
            if path.exists() and not stat.S_ISREG(path.stat().st_mode):
                raise BatchError(f"{path}: a journal must be an ordinary file")
            self._writer = path.open("ab", buffering=0)
            self._reader = path.open("rb")
            try:
                self._acquire_lock()
                self._load()
            except BaseException:
                self.close()
                raise

    @property
    def is_new(self) -> bool:
        """Whether it has no entries to recall."""
        return self._index is None

    def recall(self, number: int, payload: object) -> TaskResult | None:
        """The stored result, unless it is damaged or ran into a limit that is larger now."""
        if self._index is None:
            return None
        # A repeated level gets the entry made at its own position, so that nothing changes.
        query = (
            "SELECT start, line FROM entries WHERE key = ? AND number IN (?, ?)"
            " ORDER BY number DESC"
        )
        with self._naming_errors():
            found = self._index.execute(query, (self._key(payload), number, _ANYWHERE)).fetchall()
            for start, line in found:
                self._reader.seek(start)
                entry = json.loads(self._reader.readline())
                if entry["result"]["status"] in self._spec.unstored:
                    continue
                if not self._is_sound(payload, entry):
                    self.damaged.add(line)
                elif self._still_holds(entry):
                    return entry["result"]
        return None

    def record(self, finished: Sequence[WorkItem]) -> None:
        """Append the results. One that a failure cut short is left to be tried again."""
        lines = []
        for work in finished:
            result = work.result or {}
            status = result.get("status", "")
            failed = status == "crashed" or (status == "memory" and "error" in result)
            if failed or status in self._spec.unstored:
                continue
            entry = {"key": self._key(work.payload), "number": work.item.number, "result": result}
            if status in self._spec.limits:
                entry["limit"] = self._spec.limits[status]
            lines.append(_with_checksum(json.dumps(entry).encode()[:-1]) + b"\n")
        if lines:
            with self._naming_errors():
                self._append(b"".join(lines))
                if time.monotonic() - self._synced > _SYNC_SECONDS:
                    os.fsync(self._writer.fileno())
                    self._synced = time.monotonic()

    def close(self) -> None:
        with suppress(OSError):
            os.fsync(self._writer.fileno())
        for resource in (self._index, self._reader, self._writer):
            if resource is not None:
                resource.close()
        self._lock.release()

    def _key(self, payload: object) -> str:
        text = f"{self._options}\n{self._spec.identify(payload)}"
        return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:32]

    def _is_sound(self, payload: object, entry: dict[str, Any]) -> bool:
        if ("limit" in entry) != (entry["result"]["status"] in self._spec.limits):
            return False
        try:
            return self._spec.accept(payload, entry["result"], "crc" in entry)
        except Exception:  # a key is missing, or a value has the wrong type
            return False

    def _still_holds(self, entry: dict[str, Any]) -> bool:
        then = entry.get("limit")
        now = self._spec.limits.get(entry["result"]["status"])
        return then is None or (now is not None and now <= then)

    def _append(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._writer.write(rest) :]

    def _acquire_lock(self) -> None:
        """Keep a second run out. The system frees the lock however this process ends."""
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise BatchError(f"{self._path}: another run is using this journal") from None
        except OSError:
            pass  # the folder is read-only, or on a network file system without locks

    def _load(self) -> None:
        header = self._reader.readline(1000)
        if header != _HEADER and _HEADER.startswith(header):  # new, or torn as it was made
            self._append(_HEADER[len(header) :])
            return
        self._check_header(header)
        self._index = sqlite3.connect("")
        self._index.execute(
            "CREATE TABLE entries (key, number, start, line, PRIMARY KEY (key, number))"
            " WITHOUT ROWID"
        )
        self._index.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", self._scan(len(header)))

    def _check_header(self, line: bytes) -> None:
        header = _parse(line)
        version = header.get("version")
        if header.get("format") != _FORMAT or not isinstance(version, int):
            raise BatchError(f"{self._path}: not a journal; name a new file, or one from --resume")
        if version > VERSION:
            raise BatchError(
                f"{self._path}: the journal has version {version}, and this release reads only"
                f" up to {VERSION}; upgrade sokoban"
            )
        if not line.endswith(b"\n"):
            self._append(b"\n")
            self._reader.seek(0, os.SEEK_END)

    def _scan(self, start: int) -> Iterator[tuple[str, int, int, int]]:
        for number, line in enumerate(self._reader, 2):
            if not line.endswith(b"\n"):  # torn by a kill or a full disk
                self._writer.truncate(start)
                return
            entry = _parse(line)
            if _is_entry(entry) and ("crc" not in entry or _checksum_matches(line.rstrip())):
                yield entry["key"], entry["number"], start, number
                yield entry["key"], _ANYWHERE, start, number
            elif line.strip() and entry.get("format") != _FORMAT:  # journals may be joined
                self.damaged.add(number)
            start += len(line)

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self._path)) from None
        except sqlite3.Error as error:
            raise BatchError(
                f"{self._path}: cannot index it in a temporary file: {error}"
            ) from None


def is_journal(path: Path) -> bool:
    """Whether the file starts as a journal of any version does, as far as it goes."""
    with path.open("rb") as file:
        line = file.readline(1000)
    return _HEADER.startswith(line) or _parse(line).get("format") == _FORMAT


def _parse(line: bytes) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _with_checksum(opening: bytes) -> bytes:
    """Close a JSON object with a checksum of its text so far."""
    return b'%b, "crc": "%08x"}' % (opening, zlib.crc32(opening))


def _checksum_matches(line: bytes) -> bool:
    return line == _with_checksum(line.rpartition(b', "crc": ')[0])


def _is_entry(entry: dict[str, Any]) -> bool:
    key, number, result = entry.get("key"), entry.get("number"), entry.get("result")
    return (
        entry.keys() <= _ENTRY_KEYS
        and isinstance(key, str)
        and key.isascii()
        and isinstance(number, int)
        and 0 < number < 2**63
        and isinstance(result, dict)
        and isinstance(result.get("status"), str)
        and isinstance(entry.get("limit"), int | float | None)
    )
