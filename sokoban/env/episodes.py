"""What the single and the vector environment share: options, spaces, observations and `info`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy
from gymnasium import spaces
from numpy.typing import NDArray

from sokoban.env.drawing import as_text, paint
from sokoban.learning.games import Games
from sokoban.learning.knowledge import Knowledge
from sokoban.learning.level_set import LevelSet, Source
from sokoban.learning.options import KNOWLEDGE, MAX_STATES, Rules, check_choice, check_count

# A rendered square has this many pixels, unless the picture would then pass the longest side.
_RENDER_TILE, _LONGEST_SIDE = 32, 1024


class Episodes:
    """`count` games at once. The keywords are those of `gymnasium.make`; see docs/learning.md."""

    def __init__(
        self,
        count: int,
        levels: Source,
        max_episode_steps: int | None,
        *,
        actions: str = "steps",
        observation: str = "planes",
        tile: int = 8,
        shape: tuple[int, int] | None = None,
        knowledge: str | Iterable[str] | None = None,
        max_states: int = MAX_STATES,
        end_on_deadlock: bool = False,
        step_reward: float = Rules.step_reward,
        box_reward: float = Rules.box_reward,
        solved_reward: float = Rules.solved_reward,
        deadlock_reward: float = Rules.deadlock_reward,
        **unknown: object,
    ) -> None:
        for name in unknown:
            known = ["levels", "max_episode_steps", "render_mode"]
            known += Episodes.__init__.__kwdefaults__ or ()
            raise TypeError(f"Sokoban-v0 has no keyword {name!r}; it takes {', '.join(known)}")
        rules = Rules(
            actions=actions,
            max_episode_steps=max_episode_steps,
            end_on_deadlock=end_on_deadlock,
            step_reward=step_reward,
            box_reward=box_reward,
            solved_reward=solved_reward,
            deadlock_reward=deadlock_reward,
        )
        check_choice("observation", observation, ("planes", "pixels"))
        self._tile = check_count("tile", tile, 1) if observation == "pixels" else 0
        self._wanted = [] if knowledge is None else _names(knowledge)
        if end_on_deadlock and "deadlocked" not in self._wanted:
            self._wanted.append("deadlocked")
        max_states = check_count("max_states", max_states, 0)
        self.levels = LevelSet(levels, shape)
        self.games = Games(self.levels, count, rules)
        self._knowledge = Knowledge(self.games, self._wanted, max_states) if self._wanted else None

    def observation_space(self) -> spaces.Space[Any]:
        height, width = self.levels.shape
        if self._tile:
            return spaces.Box(0, 255, (height * self._tile, width * self._tile, 3), numpy.uint8)
        return spaces.Box(0, 1, (4, height, width), numpy.uint8)

    def seed(self, game: int, generator: numpy.random.Generator) -> None:
        """Start the game's own sequence of levels."""
        self.games.streams[game] = generator.integers(2**64, dtype=numpy.uint64)

    def update(self) -> None:
        """Call it after the games have been stepped or reset."""
        if self._knowledge is not None:
            self._knowledge.update()

    def observe(self, games: Any = slice(None)) -> NDArray[numpy.uint8]:
        """A new array, of the games that this slice or list of indices picks."""
        planes = self.games.planes[games]
        return paint(planes, self._tile) if self._tile else planes.copy()

    def info(self) -> dict[str, Any]:
        """The optional keys of `info`. The next step overwrites these arrays."""
        info = {"action_mask": self.games.action_mask} if self.games.by_pushes else {}
        if self._knowledge is not None:
            for name in self._wanted:
                info[name] = self._knowledge.arrays[name]
        return info

    def render(self, mode: str) -> list[Any]:
        if mode == "ansi":
            shown = [self.levels.levels[index] for index in self.games.level]
            return list(map(as_text, shown, self.games.planes))
        tile = min(_RENDER_TILE, max(1, _LONGEST_SIDE // max(self.levels.shape)))
        return list(paint(self.games.planes, tile))


def check_options(options: Mapping[str, Any] | None, *known: str) -> Mapping[str, Any]:
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dict, such as {{'level': 3}}, not {options!r}")
    for name in options or {}:
        check_choice("an option of reset", name, known)
    return options or {}


def _names(knowledge: str | Iterable[str]) -> list[str]:
    single = isinstance(knowledge, str) or not isinstance(knowledge, Iterable)
    names: list[Any] = [knowledge] if single else list(knowledge)
    for name in names:
        check_choice("each name in knowledge", name, KNOWLEDGE)
    return list(dict.fromkeys(names))
