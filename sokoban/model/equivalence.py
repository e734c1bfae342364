"""When two levels are the same puzzle."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.model.level import Level

# What is done to the board in each of the eight views, in the order of `_views`.
VIEWS = (
    "",
    "turned a quarter clockwise",
    "turned upside down",
    "turned a quarter anticlockwise",
    "mirrored left to right",
    "mirrored across the rising diagonal",
    "mirrored top to bottom",
    "mirrored across the falling diagonal",
)


def canonical_form(level: Level) -> str:
    """A text that two levels share exactly when they are the same puzzle.

    It ignores rotation, mirroring, whatever lies outside the floor, and where in its region
    the player starts.
    """
    return min(_views(level))


def view_between(first: Level, copy: Level) -> str:
    """Which of `VIEWS` turns a level into an equivalent one."""
    return VIEWS[list(_views(first)).index(next(_views(copy)))]


def _views(level: Level) -> Iterator[str]:
    rows = _essentials(level)
    for view in (rows, [row[::-1] for row in rows]):
        for _ in range(4):
            yield "\n".join(view)
            view = list(map("".join, zip(*reversed(view), strict=True)))


def _essentials(level: Level) -> list[str]:
    """The floor alone, with the player on every square that it can walk to."""
    width = level.width
    text = "".join(row.ljust(width) for row in level.rows)
    start = level.player[0] * width + level.player[1]
    cells = ["#"] * len(text)
    # A level is closed, so no index can leave the board.
    floor = [start]
    cells[start] = text[start]
    for cell in floor:
        for near in (cell - 1, cell + 1, cell - width, cell + width):
            if cells[near] == "#" and text[near] != "#":
                cells[near] = " " if text[near] == "-" else text[near]
                floor.append(near)
    region = [start]
    for cell in region:
        for near in (cell - 1, cell + 1, cell - width, cell + width):
            if cells[near] in " .":
                cells[near] = "+" if cells[near] == "." else "@"
                region.append(near)
    columns = [cell % width for cell in floor]
    left, right = min(columns), max(columns) + 1
    starts = range(min(floor) // width * width, max(floor) + 1, width)
    return ["".join(cells[at + left : at + right]) for at in starts]
