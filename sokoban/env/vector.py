"""`Sokoban-v0`, as `gymnasium.make_vec` gives it: one compiled loop over all the games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy
from gymnasium import logger, spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from sokoban.env.episodes import Episodes, check_options
from sokoban.learning.level_set import Source
from sokoban.learning.options import check_choice, check_count
from sokoban.model import Level

EPISODE_STEPS = 120
Array = NDArray[Any]


class SokobanVectorEnv(VectorEnv[Array, Any, Array]):
    """Behaves as a `SyncVectorEnv` of single environments does. Every array it returns is new."""

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 8,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        levels: Source = "starter",
        *,
        max_episode_steps: int | None = EPISODE_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = check_count("num_envs", num_envs, 1)
        check_choice("render_mode", render_mode, [None, *self.metadata["render_modes"]])
        self.render_mode = render_mode
        if not isinstance(autoreset_mode, AutoresetMode):
            check_choice("autoreset_mode", autoreset_mode, [mode.value for mode in AutoresetMode])
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        limit = None if max_episode_steps == -1 else max_episode_steps  # as `make` reads -1
        self._episodes = Episodes(self.num_envs, levels, limit, **options)
        self.single_observation_space = self._episodes.observation_space()
        self.single_action_space = spaces.Discrete(self._episodes.games.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._everyone = numpy.ones(self.num_envs, bool)
        self._started = False

    @property
    def levels(self) -> list[Level]:
        return list(self._episodes.levels.levels)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """Start every game, or those in `options["reset_mask"]`.

        Game i gets the seed `seed + i`, or `seed[i]`. `options["level"]` is a position from 1 for
        them all, or one for each.
        """
        given = check_options(options, "level", "reset_mask")
        mask = self._checked_mask(given.get("reset_mask"))
        positions = self._for_each("level", given.get("level"))
        levels = [None if at is None else self._episodes.levels.index(at) for at in positions]
        seeds = self._for_each("seed", seed)
        if seed is not None and numpy.ndim(seed) == 0:  # type: ignore[arg-type]
            first = check_count("seed", seed, 0)
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        seeds = [None if each is None else check_count("seed", each, 0) for each in seeds]
        for game in numpy.flatnonzero(mask).tolist():
            if seeds[game] is not None:
                self._episodes.seed(game, np_random(seeds[game])[0])
            elif not self._started:
                self._episodes.seed(game, self.np_random)
            self._episodes.games.reset([game], levels[game])
        self._episodes.update()
        self._started = True
        return self._episodes.observe(), self._info(mask)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """An action outside the space is an error, and then no game moves."""
        if not self._started:
            raise ResetNeeded("call reset before step")
        games, given = self._episodes.games, numpy.asarray(actions)
        if given.shape != games.actions.shape or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be {self.num_envs} whole numbers in one dimension,"
                f" not {given.dtype} of shape {given.shape}"
            )
        games.actions[:] = given
        try:
            games.step(self.autoreset_mode is AutoresetMode.NEXT_STEP)
        except IndexError as error:
            [game] = error.args
            raise ValueError(
                f"an action must be from 0 to {games.action_count - 1},"
                f" but that of environment {game} is {given[game]}"
            ) from None
        self._episodes.update()
        rewards = games.rewards.copy()
        terminated, truncated = games.terminated.copy(), games.truncated.copy()
        final = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            final = self._restart(terminated | truncated)
        info = self._info(self._everyone) | final
        return self._episodes.observe(), rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[numpy.bool_]:
        """A row for each game, true for its legal actions."""
        return self._episodes.games.legal_actions()

    def render(self) -> Any:
        if self.render_mode is None:
            logger.warn("render needs a render_mode; give one to gymnasium.make_vec")
            return None
        return tuple(self._episodes.render(self.render_mode))

    def _restart(self, ended: Array) -> dict[str, Any]:
        """Start these games again, and return the keys of `info` that say how they ended."""
        if not ended.any():
            return {}
        games = numpy.flatnonzero(ended).tolist()
        last = numpy.full(self.num_envs, None)
        for game, observation in zip(games, self._episodes.observe(games), strict=True):
            last[game] = observation
        final = {"final_obs": last, "final_info": self._info(ended)}
        self._episodes.games.reset(games)
        self._episodes.update()
        return final | {f"_{name}": ended.copy() for name in final}

    def _info(self, mask: Array) -> dict[str, Any]:
        """In Gymnasium's layout: `_key` says which games have `key`, and the others have zeros."""
        games = self._episodes.games
        arrays = {"level": games.level + 1, "is_success": games.solved, **self._episodes.info()}
        info = {}
        for name, array in arrays.items():
            info[name], info[f"_{name}"] = array.copy(), mask.copy()
            if mask is not self._everyone:
                info[name][~mask] = 0
        return info

    def _for_each(self, name: str, value: Any) -> list[Any]:
        values = [value] * self.num_envs if numpy.ndim(value) == 0 else list(value)
        if len(values) != self.num_envs:
            raise ValueError(f"{name} must be one number or {self.num_envs}, not {len(values)}")
        return values

    def _checked_mask(self, given: Any) -> Array:
        if given is None:
            return self._everyone
        mask = numpy.asarray(given)
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(
                f"reset_mask must be {self.num_envs} booleans in one dimension,"
                f" not {mask.dtype} of shape {mask.shape}"
            )
        if not self._started and not mask.all():
            raise ResetNeeded("the first reset must start every environment")
        return mask
