"""A member of a ZIP file, joined from pieces that were compressed earlier.

`zipfile` can only compress a member from its start, and an array starts with its length. That would
leave all the compression to one core at the end of a run.
"""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Iterable
from typing import IO, NamedTuple

_RAW = -zlib.MAX_WBITS
_ONES = 0xFFFFFFFF


class Piece(NamedTuple):
    deflated: bytes
    size: int
    crc: int

    @classmethod
    def of(cls, data: bytes) -> Piece:
        # Planes shrink more than twentyfold even at the quickest level.
        compressor = zlib.compressobj(1, wbits=_RAW)
        deflated = compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)
        return cls(deflated, len(data), zlib.crc32(data))

    def inflated(self) -> bytes:
        return zlib.decompressobj(_RAW).decompress(self.deflated)


def write_archive(file: IO[bytes], members: Iterable[tuple[str, Iterable[Piece]]]) -> None:
    """Write members, each a name and its pieces, to a file that can seek."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, pieces in members:
            info, size, crc = zipfile.ZipInfo(name), 0, 0
            with archive.open(info, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece.deflated)
                    size += piece.size
                    # A CRC is linear: carry the old one over as many zeros, and add the new one.
                    crc = zlib.crc32(bytes(piece.size), crc ^ _ONES) ^ _ONES ^ piece.crc
                member.write(zlib.compress(b"", wbits=_RAW))  # which ends the stream
            # It was stored as plain bytes. The header is rewritten to say what they stand for.
            info.compress_type, info.file_size, info.CRC = zipfile.ZIP_DEFLATED, size, crc
            file.seek(info.header_offset)
            file.write(info.FileHeader(zip64=True))
