"""`Sokoban-v0`, as `gymnasium.make` gives it."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from sokoban.env.episodes import Episodes, check_options
from sokoban.learning.level_set import Source
from sokoban.learning.options import check_choice
from sokoban.model import Level
from sokoban.state import State

if TYPE_CHECKING:
    from sokoban.env.window import Window

Observation = NDArray[numpy.uint8]


class SokobanEnv(gymnasium.Env[Observation, Any]):
    """One game. The limit on steps is Gymnasium's `TimeLimit`, which `make` wraps round it."""

    metadata = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 8}  # noqa: RUF012

    def __init__(
        self, levels: Source = "starter", *, render_mode: str | None = None, **options: Any
    ) -> None:
        check_choice("render_mode", render_mode, [None, *self.metadata["render_modes"]])
        self.render_mode = render_mode
        self._episodes = Episodes(1, levels, None, **options)
        self.observation_space = self._episodes.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._episodes.games.action_count)
        self._seeded_from: numpy.random.Generator | None = None
        self._window: Window | None = None

    @property
    def levels(self) -> list[Level]:
        return list(self._episodes.levels.levels)

    @property
    def state(self) -> State:
        """The position, for `solve`, `analyze` and searches of your own."""
        games = self._episodes.games
        boxes, [player] = (numpy.argwhere(plane).tolist() for plane in games.planes[0, 2:])
        return self._episodes.levels.levels[games.level[0]].state(boxes, player)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a random level, or the one at the position `options["level"]`, from 1."""
        position = check_options(options, "level").get("level")
        level = None if position is None else self._episodes.levels.index(position)
        super().reset(seed=seed)
        if self.np_random is not self._seeded_from:
            self._seeded_from = self.np_random
            self._episodes.seed(0, self.np_random)
        self._episodes.games.reset([0], level)
        self._episodes.update()
        return self._observe(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An illegal move costs a step and changes nothing. One outside the space is an error."""
        if self._seeded_from is None:
            raise ResetNeeded("call reset before step")
        games = self._episodes.games
        try:
            games.actions[0] = operator.index(action)
            games.step(False)
        except (TypeError, OverflowError, IndexError):
            raise ValueError(
                f"an action must be a whole number from 0 to {games.action_count - 1},"
                f" not {action!r}"
            ) from None
        self._episodes.update()
        return self._observe(), games.rewards.item(), games.terminated.item(), False, self._info()

    def action_masks(self) -> NDArray[numpy.bool_]:
        """True for each legal action, as sb3-contrib's `MaskablePPO` asks for it."""
        return self._episodes.games.legal_actions()[0]

    def render(self) -> Any:
        if self.render_mode is None:
            gymnasium.logger.warn("render needs a render_mode; give one to gymnasium.make")
            return None
        [picture] = self._episodes.render(self.render_mode)
        if self.render_mode != "human":
            return picture
        if self._window is None:
            from sokoban.env.window import Window

            self._window = Window(self.metadata["render_fps"])
        self._window.show(picture)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._episodes.observe()[0]

    def _info(self) -> dict[str, Any]:
        games = self._episodes.games
        info = {"level": games.level.item() + 1, "is_success": games.solved.item()}
        for name, array in self._episodes.info().items():
            info[name] = array.item() if array.ndim == 1 else array[0].copy()
        return info
