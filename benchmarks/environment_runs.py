"""Random play in one library's Sokoban environment, run by the Python that has that library.

It reads a job as JSON from standard input and prints its findings as JSON. It imports only NumPy
and that library, and gives the library our levels so that nothing is downloaded.
"""

from __future__ import annotations

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

import numpy

EPISODE = 120
_BATCHES = (64, 256, 1024, 4096)
Boards = list[list[str]]
Setting = tuple[str, int, Callable[[], object]]
"""Its description, a number of steps, and a function that plays that many."""


def _actions(count: int, dtype: str = "int32") -> Any:
    return numpy.random.default_rng(0).integers(4, size=(EPISODE, count)).astype(dtype)


def _play(step: Callable[[Any], object], actions: Any) -> None:
    for row in actions:
        step(row)


def _cores() -> int:
    return len(os.sched_getaffinity(0))


def _coded(boards: Boards, codes: dict[str, int], other: int = 0) -> Any:
    return numpy.array(
        [[[codes.get(symbol, other) for symbol in row] for row in rows] for rows in boards], "uint8"
    )


def _jumanji_grids(boards: Boards) -> Any:
    """What is fixed and what moves, on the last axis. EnvPool takes the same."""
    fixed = _coded(boards, {"#": 1, ".": 2, "*": 2, "+": 2})
    return numpy.stack([fixed, _coded(boards, {"@": 3, "+": 3, "$": 4, "*": 4})], -1)


def ours(boards: Boards) -> Iterator[Setting]:
    import gymnasium

    from sokoban import Level

    levels = [Level(tuple(rows)) for rows in boards]
    env = gymnasium.make_vec("sokoban.env:Sokoban-v0", 1024, levels=levels)
    env.reset(seed=0)
    yield "1,024 games", EPISODE * 1024, partial(_play, env.step, _actions(1024, "int64"))


def envpool(boards: Boards) -> Iterator[Setting]:
    import envpool
    from envpool.python.envpool import EnvPoolMixin

    with tempfile.TemporaryDirectory() as folder:
        # It looks for this file under `base_path`, and without it repeats one level.
        path = Path(folder, "jumanji/assets/boxoban/unfiltered-test.npy")
        path.parent.mkdir(parents=True)
        numpy.save(path, _jumanji_grids(boards))
        for count, threads, parts in product(_BATCHES, range(1, _cores() + 1), (1, 2)):
            options = {"num_envs": count, "batch_size": count // parts, "num_threads": threads}
            env = envpool.make_gymnasium("Sokoban-v0", base_path=folder, **options)
            env.async_reset()

            def step(actions: Any, env: Any = env) -> Any:
                # Its own `recv` spends most of the time on copies for `render`.
                seen, *_, info = EnvPoolMixin.recv(env)
                env.send(actions, info["env_id"])
                return seen["grid"]

            actions = _actions(count // parts)
            if len(numpy.unique(step(actions[0]), axis=0)) < 2:
                raise SystemExit("EnvPool repeats one level")
            described = f"{count:,} games, {count // parts:,} at a time, threads: {threads}"
            yield described, actions.size, partial(_play, step, actions)
            env.close()


def jumanji(boards: Boards) -> Iterator[Setting]:
    os.environ["XLA_FLAGS"] = f"--xla_force_host_platform_device_count={_cores()}"
    import jax
    from jumanji.environments.routing.sokoban import Sokoban
    from jumanji.environments.routing.sokoban.generator import DeepMindGenerator
    from jumanji.wrappers import AutoResetWrapper

    generator = object.__new__(DeepMindGenerator)  # its constructor would download levels
    grids = jax.numpy.asarray(_jumanji_grids(boards))
    generator._fixed_grids, generator._variable_grids = grids[..., 0], grids[..., 1]
    plain = Sokoban(generator=generator)

    def episodes(env: Any, keys: Any, actions: Any) -> Any:
        def step(last: Any, row: Any) -> Any:
            state, outcome = jax.vmap(env.step)(last[0], row)
            return (state, outcome), outcome.reward

        return jax.lax.scan(step, jax.vmap(env.reset)(keys), actions)

    def wait(compiled: Any, *arguments: Any) -> None:
        jax.block_until_ready(compiled(*arguments))

    # Under `vmap` an autoreset costs a reset in every step, so it is also run without one.
    resets = {"autoreset": AutoResetWrapper(plain), "reset only every 120 steps": plain}
    for count, (name, env) in product(_BATCHES, resets.items()):
        keys = jax.random.split(jax.random.PRNGKey(0), (_cores(), count))
        actions = jax.numpy.asarray([_actions(count)] * _cores())
        play = partial(wait, jax.pmap(partial(episodes, env)), keys, actions)
        yield f"{count:,} games a core, compiled scan, {name}", actions.size, play


def _gym_sokoban_game(rows: list[str]) -> Callable[[list[int]], list[tuple[float, bool]]]:
    """A function that plays our actions from the start, for the rewards and endings."""
    from gym_sokoban.envs import SokobanEnv

    [fixed] = _coded([rows], {"#": 0, ".": 2, "*": 2, "+": 2}, 1)
    [start] = _coded([rows], {"#": 0, ".": 2, "*": 3, "$": 4, "@": 5, "+": 5}, 1)
    env = SokobanEnv(fixed.shape, EPISODE, int((fixed == 2).sum()), reset=False)
    numbers = (1, 4, 2, 3)  # its pushes up, right, down and left, which also walk

    def play(actions: list[int]) -> list[tuple[float, bool]]:
        env.room_fixed, env.room_state = fixed, start.copy()
        env.player_position = numpy.argwhere(start == 5)[0]
        env.num_env_steps, env.boxes_on_target = 0, int((start == 3).sum())
        return [env.step(numbers[action], "tiny_rgb_array")[1:3] for action in actions]

    return play


def gym_sokoban(boards: Boards) -> Iterator[Setting]:
    play = partial(_gym_sokoban_game(boards[0]), _actions(1)[:, 0].tolist())
    yield "one game, a pixel a square", EPISODE, play


def _timed(setting: Setting, seconds: float) -> dict[str, Any]:
    described, steps, play = setting
    play()  # which compiles, and warms the caches
    start, cpu_start, done = time.perf_counter(), time.process_time(), 0
    while not done or time.perf_counter() - start < seconds:
        play()
        done += steps
    return {
        "setting": described,
        "rate": done / (time.perf_counter() - start),
        "cpu_rate": done / (time.process_time() - cpu_start),
    }


def main() -> None:
    job = json.load(sys.stdin)
    name, boards = job["library"], job["boards"]
    settings = {"sokoban": ours, "envpool": envpool, "jumanji": jumanji, "gym-sokoban": gym_sokoban}
    found = {
        "version": version(name),
        "runs": [_timed(setting, job["seconds"]) for setting in settings[name](boards)],
        "replays": [_gym_sokoban_game(rows)(actions) for rows, actions in job["replays"]],
    }
    print(json.dumps(found))


if __name__ == "__main__":
    main()
