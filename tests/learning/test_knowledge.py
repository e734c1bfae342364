"""The knowledge in `info`, against brute force."""

import math
import random
import weakref

import pytest
from plain_game import distances, marked, optimal_actions, position_of, successors
from random_levels import draw, rectangle, room, solved_room

from sokoban import Level
from sokoban.learning import level_facts
from sokoban.learning.level_set import LevelSet
from sokoban.learning.options import DEAD, KNOWLEDGE, UNKNOWN

gymnasium = pytest.importorskip("gymnasium")

ID = "sokoban.env:Sokoban-v0"
# The last ones have more than one word of squares, and one of them is transposed by the engine.
LEVELS = [
    *map(room, range(20)),
    solved_room(1),
    Level.from_xsb("  ####\n###  ###\n#@$ .#*#\n#  #####\n####"),
    draw(rectangle(4, 20), {(2, 5)}, {(4, 18)}, (1, 1)),
    draw(rectangle(20, 4), {(5, 2)}, {(18, 4)}, (1, 1)),
]
each_action = pytest.mark.parametrize("actions", ["steps", "pushes"])


def played(actions, **options):
    """Each level, position and `info` of some games that are mostly played well."""
    env = gymnasium.make(ID, levels=LEVELS, actions=actions, max_episode_steps=40, **options)
    shape, rng = env.observation_space.shape[1:], random.Random(0)
    for number, level in 3 * list(enumerate(LEVELS, 1)):
        (seen, info), ended = env.reset(options={"level": number}), [False]
        while True:
            position = position_of(seen)
            after = successors(level, position, actions, shape)
            best = optimal_actions(level, position, actions, shape)
            yield level, position, info, after, best
            if any(ended) or not after:
                break
            action = rng.choice(sorted(best if best and rng.random() < 0.8 else after))
            seen, _, *ended, info = env.step(action)


@each_action
def test_on_small_levels_it_is_exact(actions):
    kinds = set()
    for level, position, info, after, best in played(actions, knowledge=KNOWLEDGE):
        left = distances(level, actions)
        assert (info["distance"], info["deadlocked"]) == (left[position], left[position] == DEAD)
        assert info["lower_bound"] == level.state(*position).lower_bound()
        assert info["lower_bound"] <= left[position] or info["deadlocked"]
        assert marked(info["optimal_actions"]) == best
        fatal = {action for action in after if left[after[action]] == DEAD and left[position] > 0}
        assert marked(info["fatal_actions"]) == fatal
        kinds |= {min(info["distance"], 1), "fatal" * bool(fatal), "ties" * (len(best) > 1)}
    assert kinds == {DEAD, 0, 1, "fatal", "ties", ""}


@each_action
@pytest.mark.parametrize("max_states", [0, 300])
def test_beyond_the_table_nothing_false_is_said(actions, max_states):
    kinds = set()
    options = {"knowledge": KNOWLEDGE, "max_states": max_states}
    for level, position, info, after, best in played(actions, **options):
        left = distances(level, actions)
        assert info["distance"] in (left[position], UNKNOWN)
        assert info["deadlocked"] == (info["distance"] == DEAD)
        assert info["deadlocked"] or level.state(*position).deadlock() is None
        assert marked(info["optimal_actions"]) == (set() if info["distance"] == UNKNOWN else best)
        assert all(left[after[action]] == DEAD for action in marked(info["fatal_actions"]))
        kinds.add(min(info["distance"], 1))
    assert kinds == {UNKNOWN, DEAD, 0, min(max_states, 1)}


@pytest.mark.parametrize("name", KNOWLEDGE)
def test_only_what_is_asked_for_is_given(name):
    for level, position, info, _, best in played("steps", knowledge=name):
        assert info.keys() == {"level", "is_success", name}
        assert not info.get("deadlocked") or distances(level, "steps")[position] == DEAD
        assert "optimal_actions" not in info or marked(info[name]) == best


def test_what_is_off_builds_nothing(monkeypatch):
    monkeypatch.setattr("sokoban.env.episodes.Knowledge", None)
    assert all(len(info) == 2 for _, _, info, _, _ in played("steps"))


def test_levels_that_left_the_cache_are_measured_again(monkeypatch):
    monkeypatch.setattr(level_facts, "_CACHE_BYTES", 0)
    for level, position, info, _, _ in played("pushes", knowledge="distance"):
        assert info["distance"] == distances(level, "pushes")[position]


def test_games_on_one_level_share_its_table_however_small_the_cache(monkeypatch):
    monkeypatch.setattr(level_facts, "_CACHE_BYTES", 0)
    cache = level_facts.FactsCache(LevelSet(LEVELS), False, 1000)
    in_use = cache.get(0)
    forgotten = weakref.ref(cache.get(1))
    assert cache.get(0) is in_use
    assert forgotten() is None


def test_a_proved_deadlock_can_end_the_episode():
    level = Level.from_xsb("######\n#.@$ #\n#    #\n#    #\n######")
    env = gymnasium.make(ID, levels=level, end_on_deadlock=True, deadlock_reward=-5)
    assert env.reset()[1]["deadlocked"] is False
    info = {"level": 1, "is_success": False, "deadlocked": True}
    assert env.step(1)[1:] == (-5.1, True, False, info)
    assert env.step(2)[1:] == (0, True, False, info)
    assert env.reset()[1]["deadlocked"] is False

    env = gymnasium.make(ID, levels=level, knowledge=["deadlocked", "lower_bound"])
    env.reset()
    assert env.step(1)[1:] == (-0.1, False, False, info | {"lower_bound": math.inf})


def test_a_level_that_starts_dead_ends_at_its_first_step():
    level = Level.from_xsb("#####\n#$@.#\n#####")
    env = gymnasium.make_vec(ID, 1, levels=level, end_on_deadlock=True)
    assert env.reset()[1]["deadlocked"].all()
    assert [env.step([1])[2].item() for _ in range(4)] == [True, False, True, False]
