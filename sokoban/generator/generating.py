"""`generate`: alters rooms bit by bit until one holds a level of the difficulty asked for."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sokoban.generator.climb import climb
from sokoban.generator.request import Difficulty, Request, make_request
from sokoban.model import Level, SavedGame, verify
from sokoban.runtime.randomness import check_seed, fresh_seed


class NotFound(ValueError):
    """The work ran out. The request may be impossible, or just unlucky."""


@dataclass(frozen=True, kw_only=True)
class Generated:
    level: Level
    score: int
    pushes: int
    changes: int | None
    exact: bool
    """Whether the pushes are the fewest. If not, the score is a lower bound."""

    @property
    def measure(self) -> str:
        if self.exact:
            return f"score {self.score} (fewest pushes {self.pushes}, box changes {self.changes})"
        return f"score at least {self.score}"


def generate(
    *,
    size: tuple[int, int] | None = None,
    boxes: int | None = None,
    difficulty: Difficulty = "medium",
    seed: int | None = None,
) -> Level:
    """Make a solvable level. It carries a solution, and its notes give its score.

    Args:
        size: Width and height, walls included, each from 6 to 30. None suits the difficulty.
        boxes: From 1 to 20. None suits the difficulty and the size.
        difficulty: "easy", "medium", "hard" or "expert".
        seed: The same arguments give the same level on any machine. None draws a seed,
            which the level's title gives.

    Raises:
        ValueError: An argument is out of range, or no such level was found.
    """
    request = make_request(size, boxes, difficulty)
    return generate_level(request, fresh_seed() if seed is None else seed).level


def generate_level(request: Request, seed: int) -> Generated:
    check_seed(seed)
    best = climb(request, seed)
    if best is None or not best.rows:
        least = request.scores[0]
        if best is not None and best.score >= least:
            advice = "every one left part of the board unused; try a smaller size or more boxes"
        else:
            advice = (
                f"it needs a score of {least} and the best was {best.score if best else 0};"
                " try a lower difficulty, another size or number of boxes, or another seed"
            )
        raise NotFound(f"found no {request} from seed {seed}: {advice}")
    level = Level(best.rows)
    played = verify(level, best.solution)
    if played.status != "solved":
        raise AssertionError(f"the generator made moves that the rules call {played.status}")
    made = Generated(
        level=level,
        score=best.score,
        pushes=played.pushes,
        changes=best.changes if best.exact else None,
        exact=best.exact,
    )
    level = replace(
        level,
        title=f"{request.difficulty.capitalize()} {seed}",
        notes=f"Difficulty: {request.difficulty}, {made.measure}",
        solutions=(SavedGame(played.solution, title="Solution"),),
    )
    return replace(made, level=level)
