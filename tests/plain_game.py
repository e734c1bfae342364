"""What an environment should do and know, with sets of squares and nothing from the engine."""

from functools import cache

import numpy
from oracle import region

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def successors(level, position, actions, shape):
    """The position, as boxes and player, after each legal action."""
    boxes, player = position
    free, found = level.floor - boxes, {}
    for row, column in region(free, player) if actions == "pushes" else [player]:
        for way, (down, right) in enumerate(STEPS):
            near, far = (row + down, column + right), (row + 2 * down, column + 2 * right)
            if near in boxes and far in free:
                number = int(numpy.ravel_multi_index((way, *near), (4, *shape)))
                found[number if actions == "pushes" else way] = boxes - {near} | {far}, near
            elif near in free and actions == "steps":
                found[way] = boxes, near
    return found


@cache
def distances(level, actions):
    """The fewest actions left in each position that can be reached, or -1."""
    queue = [(level.boxes, level.player)]
    parents = {queue[0]: []}
    for parent in queue:
        for child in successors(level, parent, actions, (level.height, level.width)).values():
            if child not in parents:
                parents[child] = []
                queue.append(child)
            parents[child].append(parent)
    left = {position: 0 for position in parents if position[0] == level.goals}
    queue = list(left)
    for child in queue:
        for parent in parents[child]:
            if parent not in left:
                left[parent] = left[child] + 1
                queue.append(parent)
    return dict.fromkeys(parents, -1) | left


def optimal_actions(level, position, actions, shape):
    left = distances(level, actions)
    after = successors(level, position, actions, shape)
    return {action for action in after if 0 <= left[after[action]] == left[position] - 1}


def planes(level, position, shape):
    array = numpy.zeros((4, *shape), numpy.uint8)
    array[0, level.height :] = array[0, :, level.width :] = 1
    for plane, squares in enumerate((level.walls, level.goals, position[0], [position[1]])):
        for square in squares:
            array[plane][square] = 1
    return array


def position_of(array):
    boxes, [player] = ([tuple(at) for at in numpy.argwhere(each).tolist()] for each in array[2:])
    return frozenset(boxes), player


def marked(mask):
    return set(numpy.flatnonzero(mask).tolist())
