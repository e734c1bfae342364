"""A verdict for each push that the player can make."""

from __future__ import annotations

from sokoban.analysis.context import Context, verdict_of
from sokoban.analysis.explainer import Position
from sokoban.analysis.findings import Push, Verdict
from sokoban.analysis.geometry import DIRECTIONS, direction_of, step
from sokoban.engine.macros import Macros
from sokoban.model import Square

# The first round for each push. Longer repeats less work, but keeps the easy pushes waiting.
_FIRST_SECONDS = 0.05
_MOST_MATCHED = 20_000
"""Pushes times floor squares, above which a quick analysis leaves out the matching test."""


class Labels:
    """Starts with what one look at each push shows; the methods settle more."""

    def __init__(self, context: Context, position: Position) -> None:
        self._context = context
        self._queries = context.explainer.queries
        self._position = position
        self._verdicts: dict[tuple[Square, Square], Verdict] = {
            (source, target): "dead" if fatal else "unknown"
            for source, target, fatal in self._queries.pushes(*position)
        }
        if len(astray := position.boxes - self._queries.goals) == 1:
            finish = (*astray, *(self._queries.goals - position.boxes))
            for push in self._verdicts:
                if push == finish:
                    self._verdicts[push] = "solvable"

    @property
    def pushes(self) -> tuple[Push, ...]:
        return tuple(
            Push(
                source=source,
                target=target,
                direction=DIRECTIONS[direction_of(source, target)],
                verdict=verdict,
            )
            for (source, target), verdict in self._verdicts.items()
        )

    @property
    def open(self) -> list[tuple[Square, Square]]:
        return [push for push, verdict in self._verdicts.items() if verdict == "unknown"]

    def condemn(self) -> None:
        """For a dead position."""
        self._verdicts = dict.fromkeys(self._verdicts, "dead")

    def detect(self, effort: int) -> None:
        """Put each open push to the detectors, with this much work for bounded searches."""
        pushes = self.open
        if not effort and len(pushes) * len(self._queries.floor) > _MOST_MATCHED:
            return
        for push in pushes:
            if not self._context.seconds_left:
                return
            if self._context.explainer.is_dead(self._position.after(*push), effort):
                self._verdicts[push] = "dead"

    def follow(self, solution: str) -> None:
        """The first push of a solution keeps the level solvable, and so does any that is undone."""
        player = self._position.player
        for move in solution:
            direction = "lurd".index(move.lower())
            player = step(player, direction)
            if move.isupper():
                self._verdicts[player, step(player, direction)] = "solvable"
                break
        board, macros = self._queries.board, Macros(self._queries.distances)
        home = set(map(board.number, self._queries.reach(*self._position)))
        for source, target in self.open:
            if not self._context.seconds_left:
                return
            boxes = map(board.number, self._position.after(source, target).boxes)
            start = board.number(source)
            if any(
                square == start and board.neighbour(square, side) in home
                for square, side, _ in macros.moves(boxes, start, board.number(target))
            ):
                self._verdicts[source, target] = "solvable"

    def search(self, seconds: float) -> None:
        """Solve what is open in rounds of growing length, so that one hard push starves none."""
        seconds = max(seconds, _FIRST_SECONDS)
        waiting = self.open
        while waiting and self._context.seconds_left:
            pushes, waiting = waiting, []
            for push in pushes:
                result = self._context.solve(self._position.after(*push), seconds)
                self._verdicts[push] = verdict_of(result)
                if result.status == "timeout":
                    waiting.append(push)
            seconds *= 4
