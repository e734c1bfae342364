"""Labels for one level: a task of a batch, and the arrays that its result stands for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy
from numpy.typing import NDArray

from sokoban.learning.games import Games
from sokoban.learning.knowledge import Knowledge
from sokoban.learning.level_set import LevelSet
from sokoban.learning.options import DEAD, UNKNOWN, Rules
from sokoban.model import Level
from sokoban.model.replay import pushed_boxes
from sokoban.runtime.tasks import TaskContext, TaskResult
from sokoban.solver.solving import solve

_DIRECTIONS = "urdl"

# Once it has freed a large block, glibc keeps smaller ones for reuse. Otherwise a worker would get
# each level's table from the system again, which takes a tenth of its time. The block is never
# written to, so with other allocators this does nothing.
numpy.empty(8 << 20, numpy.uint8)


def label_level(
    level: Level,
    context: TaskContext,
    *,
    rules: Rules,
    max_states: int,
    time_limit: float | None,
    memory_limit: float | None,
) -> TaskResult:
    """Play a shortest solution, and note the optimal and the fatal actions on the way.

    Where the table of distances reaches, every optimal action is known, and the lowest is played.
    Until it does, the solver's shortest solution gives one. In the result, `optimal` and `fatal`
    list actions as `position * action_count + action`, and the first `incomplete` positions have
    only the solver's action.
    """
    games = Games(LevelSet(level), 1, rules)
    knowledge = Knowledge(games, ("distance", "optimal_actions", "fatal_actions"), max_states)
    knowledge.update()
    distance, optimal, fatal = (
        knowledge.arrays[name].reshape(-1).data
        for name in ("distance", "optimal_actions", "fatal_actions")
    )
    if distance[0] == DEAD:
        return {"status": "unsolvable"}
    if distance[0] == UNKNOWN:
        found = solve(
            level,
            optimal="pushes" if games.by_pushes else "moves",
            time_limit=time_limit,
            memory_limit=memory_limit or context.memory,
            progress=context.progress,
        )
        if found.status != "solved":
            return {"status": found.status}
        solution = _actions(level, found.solution or "", games.by_pushes)

    optimal_rows, fatal_rows, incomplete = [], [], 0
    while distance[0]:
        if distance[0] == UNKNOWN:
            optimal[next(solution)] = 1
            incomplete += 1
        optimal_rows.append(bytes(optimal))
        fatal_rows.append(bytes(fatal))
        games.actions[0] = optimal_rows[-1].index(1)
        games.step(False)
        knowledge.update()
    return {
        "status": "solved",
        "distance": len(optimal_rows),
        "incomplete": incomplete,
        "optimal": _ones(optimal_rows),
        "fatal": _ones(fatal_rows),
    }


def _actions(level: Level, solution: str, by_pushes: bool) -> Iterator[int]:
    if not by_pushes:
        return map(_DIRECTIONS.index, solution.lower())
    directions = [_DIRECTIONS.index(letter.lower()) for letter in solution if letter.isupper()]
    return (
        (direction * level.height + row) * level.width + column
        for direction, ((row, column), _) in zip(
            directions, pushed_boxes(level, solution), strict=True
        )
    )


def _ones(rows: list[bytes]) -> list[int]:
    return numpy.frombuffer(b"".join(rows), bool).nonzero()[0].tolist()


def label_arrays(level: Level, result: TaskResult, rules: Rules) -> dict[str, NDArray[Any]]:
    """The rows of a solved or unsolvable level, in its own shape, replayed by the rules.

    Pushes are shaped like the planes, so that they can be padded alike.

    Raises:
        ValueError: The result's actions do not solve the level.
    """
    length, fatal = result.get("distance", DEAD), result.get("fatal", [])
    count = max(length, 0) + 1 + len(fatal)
    games = Games(LevelSet(level), count, rules)
    optimal = numpy.zeros((count, games.action_count), numpy.int8)
    distance = numpy.full(count, DEAD, numpy.int32)
    complete = numpy.ones(count, bool)
    if result["status"] == "solved":
        optimal.put(result["optimal"], 1)
        games.branch(
            [*range(length), *[each // games.action_count for each in fatal]],
            optimal[:length].argmax(1).tolist() + [each % games.action_count for each in fatal],
        )
        if (games.planes[length, 1] != games.planes[length, 2]).any():
            raise ValueError("the labelled actions do not solve the level")
        distance[: length + 1] = range(length, -1, -1)
        complete[: result["incomplete"]] = False
    return {
        "states": games.planes,
        "distance": distance,
        "dead": distance == DEAD,
        "optimal_actions": optimal.reshape(games.planes.shape) if games.by_pushes else optimal,
        "complete": complete,
    }
