"""Sokoban by brute force, with no pruning and nothing from the engine."""

import heapq
from collections.abc import Iterable, Iterator
from functools import cache

from sokoban.model import Level, Square

Squares = frozenset[Square]
Position = tuple[Squares, Square]
"""The boxes, and the least square that the player can walk to."""


@cache
def neighbours(square: Square) -> tuple[Square, ...]:
    """Left, up, right, down: index ^ 2 is the opposite one."""
    row, column = square
    return (row, column - 1), (row - 1, column), (row, column + 1), (row + 1, column)


def region(free: Squares, start: Square) -> set[Square]:
    seen, queue = {start}, [start]
    for square in queue:
        for near in neighbours(square):
            if near in free and near not in seen:
                seen.add(near)
                queue.append(near)
    return seen


def regions(free: Squares) -> list[set[Square]]:
    found, left = [], set(free)
    while left:
        found.append(region(free, min(left)))
        left -= found[-1]
    return found


def box_moves(
    floor: Squares, boxes: Squares, player: Square, backward: bool
) -> Iterator[tuple[Square, Square, Square]]:
    """Each single push, or pull, as the box's source and target and the player's new square."""
    free = floor - boxes
    reach = region(free, player)
    for box in boxes:
        around = neighbours(box)
        for side, stand in enumerate(around):
            if stand not in reach:
                continue
            if backward and neighbours(stand)[side] in free:
                yield box, stand, neighbours(stand)[side]
            elif not backward and around[side ^ 2] in free:
                yield box, around[side ^ 2], box


def position(floor: Squares, boxes: Squares, player: Square) -> Position:
    return boxes, min(region(floor - boxes, player))


def children(floor: Squares, parent: Position, backward: bool = False) -> Iterator[Position]:
    boxes, player = parent
    for source, target, stand in box_moves(floor, boxes, player, backward):
        yield position(floor, boxes - {source} | {target}, stand)


def _spread(floor: Squares, roots: Iterable[Position], backward: bool) -> dict[Position, int]:
    depths = dict.fromkeys(roots, 0)
    queue = list(depths)
    for parent in queue:
        for child in children(floor, parent, backward):
            if child not in depths:
                depths[child] = depths[parent] + 1
                queue.append(child)
    return depths


def start(level: Level) -> Position:
    return position(level.floor, level.boxes & level.floor, level.player)


@cache
def pushes_from_start(level: Level) -> dict[Position, int]:
    """Every position that can be reached, with the fewest pushes that reach it."""
    return _spread(level.floor, [start(level)], backward=False)


@cache
def retrograde(floor: Squares, goals: Squares) -> dict[Position, int]:
    """Every live position, with the fewest pushes left."""
    return _spread(floor, [(goals, min(area)) for area in regions(floor - goals)], backward=True)


def pushes_to_finish(level: Level) -> dict[Position, int]:
    return retrograde(level.floor, level.goals & level.floor)


@cache
def fewest_pushes(level: Level) -> int | None:
    """The shortest solution that has a push, so not 0 for a solved start."""
    if level.starts_solved:
        left = pushes_to_finish(level)
        firsts = children(level.floor, start(level))
        return min((1 + left[child] for child in firsts if child in left), default=None)
    goals = level.goals & level.floor
    depths = pushes_from_start(level)
    return min((depth for (boxes, _), depth in depths.items() if boxes == goals), default=None)


@cache
def fewest_moves(level: Level) -> int | None:
    """The shortest solution that has a push, by single steps."""
    floor, goals = level.floor, level.goals & level.floor
    layer = [(level.boxes & floor, level.player)]
    seen = set(layer)
    moves = 0
    while layer:
        moves += 1
        parents, layer = layer, []
        for boxes, player in parents:
            for side, step in enumerate(neighbours(player)):
                after = boxes
                if step in boxes:
                    beyond = neighbours(step)[side]
                    if beyond not in floor or beyond in boxes:
                        continue
                    after = boxes - {step} | {beyond}
                    if after == goals:
                        return moves
                if step in floor and (after, step) not in seen:
                    seen.add((after, step))
                    layer.append((after, step))
    return None


@cache
def best_counts(level: Level, order: tuple[str, ...]) -> tuple[int, ...] | None:
    """The least counts of a solution that has a push, in this order, by Dijkstra over steps."""
    floor, goals = level.floor, level.goals & level.floor
    # The last two fields: where the box pushed last stands, and the side of a push just made.
    start = (tuple(sorted(level.boxes & floor)), level.player, (0, 0), -1)
    queue, seen = [((0,) * len(order), start)], set()
    while queue:
        counts, state = heapq.heappop(queue)
        if state in seen:
            continue
        seen.add(state)
        boxes, player, last_box, last_side = state
        if set(boxes) == goals and last_side >= 0:
            return counts
        for side, step in enumerate(neighbours(player)):
            beyond = neighbours(step)[side]
            if step in floor and step not in boxes:
                child, added = (boxes, step, last_box, -1), {"moves": 1}
            elif step in boxes and beyond in floor and beyond not in boxes:
                child = (tuple(sorted({*boxes, beyond} - {step})), step, beyond, side)
                added = {
                    "moves": 1,
                    "pushes": 1,
                    "box_lines": side != last_side,
                    "box_changes": step != last_box,
                    "pushing_sessions": last_side < 0,
                }
            else:
                continue
            if "box_changes" not in order:
                child = (*child[:2], (0, 0), child[3])
            total = tuple(n + added.get(name, 0) for n, name in zip(counts, order, strict=True))
            heapq.heappush(queue, (total, child))
    return None
