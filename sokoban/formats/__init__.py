"""Reading and writing files of levels."""

from sokoban.formats.entry import Entry
from sokoban.formats.sources import bundled_collections, load, parse, read_entries
from sokoban.formats.writer import write_sok

__all__ = ["Entry", "bundled_collections", "load", "parse", "read_entries", "write_sok"]
