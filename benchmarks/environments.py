"""Steps a second of `Sokoban-v0`, beside gym-sokoban, Jumanji and EnvPool."""

from __future__ import annotations

import json
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from benchmarks.options import data_option
from benchmarks.process import pin
from benchmarks.suites import BOXOBAN
from sokoban import Level, load

_ID = "sokoban.env:Sokoban-v0"
_PYTHON = click.Path(exists=True, dir_okay=False, path_type=Path)
_OPTIONS: list[dict[str, Any]] = [
    {"observation": "pixels"},
    {"actions": "pushes"},
    {"knowledge": "deadlocked"},
    {"knowledge": "lower_bound"},
    {"knowledge": ("distance", "optimal_actions")},
]


@click.command()
@data_option("sokoban", BOXOBAN)
@click.option("--gym-sokoban", type=_PYTHON, metavar="PYTHON", help="A Python that has it.")
@click.option("--jumanji", type=_PYTHON, metavar="PYTHON", help="A Python that has it.")
@click.option("--envpool", type=_PYTHON, metavar="PYTHON", help="A Python that has it.")
@click.option("--cpu", type=int, multiple=True, help="Pin to this core. May be repeated.")
@click.option("--seconds", default=2.0, show_default=True, help="Time for each setting.")
@click.option("--levels", "count", type=click.IntRange(2), help="Take only the first ones.")
def environments(
    data: Path, cpu: tuple[int, ...], seconds: float, count: int | None, **pythons: Path | None
) -> None:
    """Race environments in random play on Boxoban levels. Needs Linux.

    Each peer runs in several settings, and its fastest counts. gym-sokoban also replays our games,
    and must give the same rewards.
    """
    pin(0, cpu)
    levels = load(data / BOXOBAN)[:count]
    peers = {name.replace("_", "-"): path for name, path in pythons.items() if path}
    click.echo(f"{'':20}{'Steps/s':>12}{'Steps/CPU s':>13}  Fastest setting")
    # On one core CPU time says the same as the clock, and other work disturbs it less.
    measure, rates = "cpu_rate" if len(cpu) == 1 else "rate", {}
    for name, python in {"sokoban": Path(sys.executable), **peers}.items():
        games = [_play_well(level) for level in levels] if name == "gym-sokoban" else []
        replays = [(level.rows, game[0]) for level, game in zip(levels, games, strict=False)]
        job = {"library": name, "boards": [level.rows for level in levels], "replays": replays}
        found = _run(python, job | {"seconds": seconds})
        best = max(found["runs"], key=lambda run: run[measure])
        rates[name] = best[measure]
        click.echo(
            f"{name + ' ' + found['version']:20}{best['rate']:>12,.0f}{best['cpu_rate']:>13,.0f}"
            f"  {best['setting']}"
        )
        if games:
            _compare([game[1] for game in games], found["replays"])
    if peers:
        fastest = max(peers, key=rates.__getitem__)
        click.echo(f"Ours is {rates['sokoban'] / rates[fastest]:.1f} times as fast as {fastest}.")
    for options in _OPTIONS:
        click.echo(f"{'':32}{_cpu_rate(levels, options, seconds):>13,.0f}  ours with {options}")


def _run(python: Path, job: dict[str, Any]) -> Any:
    script = Path(__file__).with_name("environment_runs.py")
    # Isolated, so that no module beside the script hides one of the library's.
    done = subprocess.run(
        [python, "-I", script], input=json.dumps(job), capture_output=True, text=True
    )
    if done.returncode:
        raise click.ClickException(f"{job['library']} failed:\n{done.stderr.strip()}")
    return json.loads(done.stdout.splitlines()[-1])


def _play_well(level: Level) -> tuple[list[int], list[tuple[float, bool]]]:
    """The actions, rewards and endings of a game with a few random steps among optimal ones."""
    import gymnasium

    env = gymnasium.make(_ID, levels=level, knowledge="optimal_actions")
    dice = random.Random(str(level))
    (_, info), ended = env.reset(), False
    actions, outcomes = [], []
    while not ended:
        optimal = info["optimal_actions"]
        well = optimal.any() and dice.random() < 0.9
        actions.append(int(optimal.argmax()) if well else dice.randrange(4))
        _, reward, terminated, truncated, info = env.step(actions[-1])
        ended = terminated or truncated
        outcomes.append((float(reward), ended))
    return actions, outcomes


def _compare(ours: list[list[tuple[float, bool]]], theirs: list[list[Any]]) -> None:
    for number, (our_game, their_game) in enumerate(zip(ours, theirs, strict=True), 1):
        if our_game != list(map(tuple, their_game)):
            raise click.ClickException(f"gym-sokoban's rewards or endings differ on level {number}")
    rewards = Counter(reward for game in ours for reward, _ in game)
    tally = ", ".join(f"{count:,} of {reward:g}" for reward, count in sorted(rewards.items()))
    click.echo(f"  The same rewards and endings in all {rewards.total():,} steps: {tally}")


def _cpu_rate(levels: list[Level], options: dict[str, Any], seconds: float) -> float:
    """With legal random actions, once the levels' tables have been built."""
    import gymnasium

    env: Any = gymnasium.make_vec(_ID, 1024, levels=levels, **options)
    env.reset(seed=0, options={"level": [1 + game % len(levels) for game in range(1024)]})
    spent, steps = 0.0, 0
    deadline = time.perf_counter() + seconds
    while steps < 240 or time.perf_counter() < deadline:
        legal = env.action_masks()
        actions = (legal * env.np_random.random(legal.shape, "float32")).argmax(1)
        started = time.process_time()
        env.step(actions)
        steps += 1
        spent += (time.process_time() - started) * (steps > 120)
    return 1024 * (steps - 120) / spent
