"""The settings that environments and labels share. This loads no numerical library."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

ACTIONS = ("steps", "pushes")
KNOWLEDGE = ("deadlocked", "lower_bound", "distance", "optimal_actions", "fatal_actions")
DEAD = -1
"""The distance of a position that is proved dead."""
UNKNOWN = -2
"""The distance of a position that is too far from the goal to have been measured."""
MAX_STATES = 5_000_000
"""Enough for four boxes in 10 by 10 squares. More covers larger levels, at 2 bytes a state."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What an action is, what it earns and when an episode ends."""

    actions: str = "steps"
    max_episode_steps: int | None = None
    end_on_deadlock: bool = False
    step_reward: float = -0.1
    box_reward: float = 1.0
    solved_reward: float = 10.0
    deadlock_reward: float = 0.0

    def __post_init__(self) -> None:
        check_choice("actions", self.actions, ACTIONS)
        check_choice("end_on_deadlock", self.end_on_deadlock, (False, True))
        if self.max_episode_steps is not None:
            check_count("max_episode_steps", self.max_episode_steps, 1)
        for name in ("step_reward", "box_reward", "solved_reward", "deadlock_reward"):
            reward = getattr(self, name)
            if not isinstance(reward, Real) or not math.isfinite(reward):
                raise ValueError(f"{name} must be a finite number, not {reward!r}")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in tuple(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_count(name: str, value: Any, least: int) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{name} must be a whole number from {least}, not {value!r}")
    return int(value)
