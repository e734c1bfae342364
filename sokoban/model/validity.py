"""What makes a board playable."""

import re
from collections.abc import Sequence

from sokoban.model.board_text import BoardText, board_error
from sokoban.model.square import Square, square_name

_MAX_NAMED = 8
# In a larger maze, flooding by bits would be the slower way.
_SMALL_AREA = 2500
_OPEN = bytes.maketrans(b"#@+$*. -", b"01111111")
_LOOSE = bytes.maketrans(b"#@+$*. -", b"00010100")


def find(rows: Sequence[str], symbols: str) -> list[Square]:
    """The squares that hold one of the symbols, in reading order."""
    pattern = re.compile(f"[{re.escape(symbols)}]")
    return [
        (row, found.start()) for row, text in enumerate(rows) for found in pattern.finditer(text)
    ]


def walk(rows: Sequence[str], start: Square) -> tuple[dict[Square, Square], Square | None]:
    """Flood from `start` through boxes, stopping at the board's edge.

    Returns each square's predecessor, and the edge square if one was reached.
    """
    width = max(map(len, rows))
    grid = [row.ljust(width) for row in rows]
    bottom, right = len(rows) - 1, width - 1
    came_from = {start: start}
    queue = [start]
    for square in queue:
        row, column = square
        if not (0 < row < bottom and 0 < column < right):
            return came_from, square
        for step in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if step not in came_from and grid[step[0]][step[1]] != "#":
                came_from[step] = square
                queue.append(step)
    return came_from, None


def find_sealed(rows: Sequence[str], player: Square) -> frozenset[Square]:
    """The loose boxes and bare goals of a valid board that are walled off from the player."""
    if _is_plainly_playable(rows):
        return frozenset()
    return frozenset(find(rows, "$.")).difference(walk(rows, player)[0])


def check_playable(board: BoardText) -> bool:
    """Raise `BoardError` at the first rule that the board breaks. True if pieces are sealed."""
    rows = board.rows
    if _is_plainly_playable(rows):
        return False
    players = find(rows, "@+")
    if not players:
        raise board_error("there is no player (@ or +)")
    if len(players) > 1:
        cause = f"there are {len(players)} players, at {_names(players)}; a level has one"
        raise board.error(cause, players[1])

    floor, edge = walk(rows, players[0])
    if edge is not None:
        gap = _gap(rows, floor, edge)
        raise board.error(f"the wall is open: the player escapes at {square_name(gap)}", gap)

    outside = [square for square in find(rows, "$.") if square not in floor]
    text = "".join(rows[row][column] for row, column in floor) if outside else "".join(rows)
    boxes, goals = sum(map(text.count, "$*")), sum(map(text.count, ".*+"))
    if outside and not (0 < boxes == goals and _look_deliberate(rows, outside)):
        cause = f"the player cannot reach {name_pieces(rows, outside, 'outside the walls at')}"
        raise board.error(cause, outside[0])
    if not boxes:
        raise board_error("there are no boxes ($ or *)")
    if boxes != goals:
        raise board_error(
            f"there {'is 1 box' if boxes == 1 else f'are {boxes} boxes'}"
            f" but {goals} goal{'' if goals == 1 else 's'}; the counts must be equal"
        )
    return bool(outside)


def name_pieces(rows: Sequence[str], squares: Sequence[Square], at: str = "at") -> str:
    """Such as "the box at D4 and the goals at E4, F4"."""
    names = []
    for symbol, one, many in (("$", "box", "boxes"), (".", "goal", "goals")):
        if found := [(row, column) for row, column in squares if rows[row][column] == symbol]:
            names.append(f"the {one if len(found) == 1 else many} {at} {_names(found)}")
    return " and ".join(names)


def _look_deliberate(rows: Sequence[str], outside: Sequence[Square]) -> bool:
    """Whether the pieces are in pairs or walled in. An odd one in the open is likelier a slip."""
    if 2 * sum(rows[row][column] == "$" for row, column in outside) == len(outside):
        return True
    walled_in: set[Square] = set()
    for square in outside:
        if square not in walled_in:
            room, edge = walk(rows, square)
            if edge is not None:
                return False
            walled_in.update(room)
    return True


def _is_plainly_playable(rows: Sequence[str]) -> bool:
    """The same rules on a bit for each square, which is quick but cannot say what is wrong."""
    width = max(map(len, rows))
    if width * len(rows) > _SMALL_AREA:
        return False
    text = "".join([row.ljust(width) for row in rows]).encode()
    boxes = text.count(b"$")
    players = text.count(b"@") + text.count(b"+")
    if players != 1 or not boxes or boxes != text.count(b".") + text.count(b"+"):
        return False
    floor = int(text.translate(_OPEN), 2)
    reached, before = 1 << len(text) - 1 - max(text.find(b"@"), text.find(b"+")), 0
    while reached != before:
        before = reached
        reached |= (reached << 1 | reached >> 1 | reached << width | reached >> width) & floor
    # A flood that wraps round a side has touched the edge first.
    edge = "1" * width + "1".ljust(width - 1, "0").ljust(width, "1") * (len(rows) - 2) + "1" * width
    return not reached & int(edge, 2) and not int(text.translate(_LOOSE), 2) & ~reached


def _gap(rows: Sequence[str], came_from: dict[Square, Square], edge: Square) -> Square:
    """The square most likely to be the missing wall, on the way out to `edge`."""
    walls = set(find(rows, "#"))
    square = edge
    while True:
        row, column = square
        across = (row, column - 1) in walls and (row, column + 1) in walls
        if across or ((row - 1, column) in walls and (row + 1, column) in walls):
            return square
        if came_from[square] == square:
            return edge
        square = came_from[square]
        if _is_surrounded(rows, square):
            # Further back, a narrow place is just a corridor of the level.
            return edge


def _is_surrounded(rows: Sequence[str], square: Square) -> bool:
    """Whether a wall stands somewhere in each of the four directions."""
    row, column = square
    across = rows[row]
    down = "".join(text[column : column + 1] or " " for text in rows)
    return all("#" in ray for ray in (across[:column], across[column:], down[:row], down[row:]))


def _names(squares: Sequence[Square]) -> str:
    names = ", ".join(map(square_name, squares[:_MAX_NAMED]))
    return names if len(squares) <= _MAX_NAMED else f"{names} and {len(squares) - _MAX_NAMED} more"
