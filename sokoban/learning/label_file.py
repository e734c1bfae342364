"""The .npz file of `sokoban label`, written without holding its arrays in memory."""

from __future__ import annotations

import math
import os
import pickle
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import numpy
from numpy.lib import format as npy
from numpy.typing import NDArray

from sokoban.learning.deflated import Piece, write_archive
from sokoban.runtime.files import is_pipe_or_device, replace_file

FORMAT = "sokoban-labels"
VERSION = 1
_TYPES = {
    "states": "uint8",
    "level": "int64",
    "distance": "int32",
    "dead": "bool",
    "optimal_actions": "int8",
    "complete": "bool",
}
# Rows wait in memory up to this many bytes of states. Larger blocks take fewer calls.
_BLOCK = 1 << 20


class LabelWriter:
    """Takes each level's rows, and touches the path only in `finish`.

    Until then they wait in nameless files, because the padding is known only at the end.
    """

    def __init__(self, path: Path, actions: str) -> None:
        self._path, self._actions = path, actions
        # Beside the path, since the folder for temporary files is often held in memory.
        self._folder = None if is_pipe_or_device(path) else Path(os.path.realpath(path)).parent
        self._files = ExitStack()
        self._spools: dict[str, IO[bytes]] = {}
        self._waiting: list[dict[str, NDArray[Any]]] = []
        self._waiting_bytes = 0
        self._shape = (0, 0)
        self.count = 0
        """The rows so far."""
        self.failed = False

    def make_room(self, height: int, width: int) -> None:
        """Pad the states to at least this shape."""
        self._shape = max(self._shape[0], height), max(self._shape[1], width)

    def add(self, number: int, arrays: Mapping[str, NDArray[Any]]) -> None:
        states = arrays["states"]
        self.make_room(*states.shape[2:])
        if self._waiting and (
            self._waiting_bytes > _BLOCK or self._waiting[0]["states"].shape[2:] != states.shape[2:]
        ):
            with self._naming_errors():
                self._spool()
        self._waiting.append({**arrays, "level": numpy.full(len(states), number, numpy.int64)})
        self._waiting_bytes += states.nbytes
        self.count += len(states)

    def finish(self) -> None:
        with self._naming_errors():
            self._spool()
            packed = self._temporary_file()
            write_archive(packed, self._members())
            packed.seek(0)
            replace_file(self._path, iter(partial(packed.read, _BLOCK), b""))

    def close(self) -> None:
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            self._files.close()

    def _temporary_file(self) -> IO[bytes]:
        return self._files.enter_context(TemporaryFile(dir=self._folder))

    def _spool(self) -> None:
        """Move the waiting levels, which all have one shape, to the disk as one block."""
        for name in _TYPES if self._waiting else ():
            if name not in self._spools:
                self._spools[name] = self._temporary_file()
            block = numpy.concatenate([arrays[name] for arrays in self._waiting])
            pickle.dump((block.shape, Piece.of(block.tobytes())), self._spools[name])
        self._waiting, self._waiting_bytes = [], 0

    def _blocks(self, name: str) -> Iterator[tuple[tuple[int, ...], Piece]]:
        spool = self._spools[name]
        spool.seek(0)
        with suppress(EOFError):
            while True:
                yield pickle.load(spool)

    def _members(self) -> Iterator[tuple[str, Iterable[Piece]]]:
        for name, value in (("format", FORMAT), ("version", VERSION), ("actions", self._actions)):
            numpy.save(scalar := BytesIO(), numpy.array(value))
            yield f"{name}.npy", [Piece.of(scalar.getvalue())]
        for name in _TYPES:
            yield f"{name}.npy", self._pieces(name)

    def _pieces(self, name: str) -> Iterator[Piece]:
        planes = (4, *self._shape)
        action_count = math.prod(planes) if self._actions == "pushes" else 4
        row = {"states": planes, "optimal_actions": (action_count,)}.get(name, ())
        descr = numpy.dtype(_TYPES[name]).str
        about = {"descr": descr, "fortran_order": False, "shape": (self.count, *row)}
        npy.write_array_header_1_0(header := BytesIO(), about)
        yield Piece.of(header.getvalue())
        for shape, piece in self._blocks(name):
            if len(shape) < 4 or shape[1:] == planes:
                yield piece
                continue
            block = numpy.frombuffer(piece.inflated(), numpy.uint8).reshape(shape)
            # A few rows at a time, because padding can multiply a block's size.
            for part in numpy.array_split(block, 1 + len(block) * math.prod(planes) // _BLOCK):
                padded = numpy.zeros((len(part), *planes), numpy.uint8)
                padded[:, 0] = name == "states"  # walls
                padded[:, :, : part.shape[2], : part.shape[3]] = part
                yield Piece.of(padded.tobytes())

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failed = True
            raise OSError(error.errno, error.strerror, str(self._path)) from None


def is_label_file(path: Path) -> bool:
    with suppress(zipfile.BadZipFile, KeyError, ValueError), zipfile.ZipFile(path) as archive:
        return str(npy.read_array(archive.open("format.npy"))) == FORMAT
    return False
