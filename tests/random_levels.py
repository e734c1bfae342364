"""Seeded random levels, small enough for the oracle."""

import random
from collections.abc import Collection
from functools import cache

from oracle import Squares, neighbours, region, retrograde

from sokoban.model import Level, Square

_FLOOR_BY_BOXES = {1: 30, 2: 24, 3: 19, 4: 17, 5: 16}


def draw(
    floor: Collection[Square], boxes: Collection[Square], goals: Collection[Square], player: Square
) -> Level:
    """The level with this floor, which must keep off row 0 and column 0."""
    height, width = (max(axis) + 2 for axis in zip(*floor, strict=True))
    grid = [["#"] * width for _ in range(height)]
    for squares, symbols in ((floor, " ."), (boxes, "$*"), ([player], "@+")):
        for row, column in squares:
            grid[row][column] = symbols[(row, column) in goals]
    return Level(tuple(map("".join, grid)))


def rectangle(height: int, width: int) -> Squares:
    return frozenset((row + 1, column + 1) for row in range(height) for column in range(width))


def cave(rng: random.Random, height: int, width: int, walls: float) -> Squares:
    """A rectangle with scattered walls. Its top row and left column stay open."""
    whole = rectangle(height, width)
    kept = (square for square in sorted(whole) if 1 in square or rng.random() >= walls)
    return frozenset(region(frozenset(kept), (1, 1)))


def maze(rng: random.Random, height: int, width: int, loops: float) -> Squares:
    """Corridors one square wide, with a share of the walls between them knocked through."""
    whole = rectangle(height, width)
    floor, path = {(1, 1)}, [(1, 1)]
    while path:
        ways = [(near, neighbours(near)[side]) for side, near in enumerate(neighbours(path[-1]))]
        if ways := [way for way in ways if way[1] in whole and way[1] not in floor]:
            way = rng.choice(ways)
            floor.update(way)
            path.append(way[1])
        else:
            path.pop()
    extra = [square for square in sorted(whole - floor) if rng.random() < loops]
    return frozenset(region(frozenset(floor.union(extra)), (1, 1)))


def _chambers(rng: random.Random, size: int) -> Squares:
    """Small rooms and straight tunnels, each laid over a square of the earlier ones."""
    floor = {(0, 0)}
    while len(floor) < size:
        height, width = rng.choice([(1, 4), (4, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)])
        row, column = rng.choice(sorted(floor))
        top, left = row - rng.randrange(height), column - rng.randrange(width)
        floor.update((top + down - 1, left + right - 1) for down, right in rectangle(height, width))
    top, left = (min(axis) for axis in zip(*floor, strict=True))
    return frozenset((row - top + 1, column - left + 1) for row, column in floor)


def _floor(rng: random.Random, size: int) -> Squares:
    while True:
        height, width = rng.randint(3, 7), rng.randint(3, 7)
        match rng.randrange(4):
            case 0:
                floor = maze(rng, height, width, 0.4)
            case 1:
                floor = cave(rng, height, width, 0.2)
            case _:
                floor = _chambers(rng, size - 2)
        if size - 4 <= len(floor) <= size + 1:
            return floor


@cache
def room(seed: int, spare: int = 0) -> Level:
    """An unsolved level of 1 to 5 boxes, with `spare` more floor than usual.

    It starts about as far from solved as it can. A third then have a box and the player moved at
    random, which often makes them unsolvable.
    """
    rng = random.Random(seed)
    count = 1 + seed % 5
    while True:
        floor = _floor(rng, _FLOOR_BY_BOXES[count] + spare)
        goals = frozenset(rng.sample(sorted(floor), count))
        live = retrograde(floor, goals)
        longest = max(live.values())
        if longest < 4 + seed % 4:
            continue
        boxes, player = rng.choice(
            sorted(
                (sorted(boxes), player)
                for (boxes, player), left in live.items()
                if left >= longest - 1
            )
        )
        boxes = frozenset(boxes)
        player = rng.choice(sorted(region(floor - boxes, player)))
        if seed % 3 == 0:
            others = boxes - {rng.choice(sorted(boxes))}
            loose = [square for square in sorted(floor - others) if not _is_corner(floor, square)]
            boxes = others | {rng.choice(loose)} if loose else boxes
            player = rng.choice(sorted(floor - boxes))
        if boxes != goals:
            return draw(floor, boxes, goals, player)


def _is_corner(floor: Squares, square: Square) -> bool:
    left, up, right, down = (near in floor for near in neighbours(square))
    return not (left and right) and not (up and down)


@cache
def solved_room(seed: int) -> Level:
    """A level whose boxes all start on goals."""
    level = room(seed)
    player = random.Random(seed).choice(sorted(level.floor - level.goals))
    return draw(level.floor, level.goals, level.goals, player)


def goal_room(seed):
    """Three boxes in a hall, and their goals in a random room behind a door."""
    rng = random.Random(seed)
    chamber = {(row, column + 5) for row, column in rectangle(4, 4)}
    chamber -= set(rng.sample(sorted(chamber - {(2, 6), (2, 7)}), 3))
    floor = region(rectangle(4, 4) | {(2, 5)} | chamber, (1, 1))
    goals = rng.sample([*sorted(floor & chamber), (2, 5)], 3)
    return draw(floor, [(2, 2), (2, 4), (3, 3)], goals, (1, 1))
