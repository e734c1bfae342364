"""Sokoban for Gymnasium. Importing this registers `Sokoban-v0`.

>>> import gymnasium
>>> env = gymnasium.make("sokoban.env:Sokoban-v0", levels="starter")
"""

from importlib.util import find_spec

if find_spec("gymnasium") is None:
    raise ModuleNotFoundError(
        "sokoban.env needs Gymnasium: install the 'env' extra, or pip install gymnasium",
        name="gymnasium",
    )

import gymnasium

from sokoban.env.single import SokobanEnv
from sokoban.env.vector import EPISODE_STEPS, SokobanVectorEnv
from sokoban.learning.options import DEAD, KNOWLEDGE, UNKNOWN

__all__ = ["DEAD", "KNOWLEDGE", "UNKNOWN", "SokobanEnv", "SokobanVectorEnv"]

gymnasium.register(
    "Sokoban-v0",
    entry_point="sokoban.env:SokobanEnv",
    vector_entry_point="sokoban.env:SokobanVectorEnv",
    max_episode_steps=EPISODE_STEPS,
)
