"""The single and the vector environment, beside each other and beside the plain rules."""

import copy
import pickle
import random
import subprocess
import sys

import numpy
import pytest
from plain_game import marked, planes, position_of, successors
from random_levels import room

import sokoban
from sokoban import Level

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

ID = "sokoban.env:Sokoban-v0"
KNOWLEDGE = ("deadlocked", "lower_bound", "distance", "optimal_actions", "fatal_actions")
UP, RIGHT, DOWN, LEFT = range(4)
CORRIDOR = Level.from_xsb("#######\n#@$ . #\n#######")
# Floor outside the walls, a short row, and a box that is only decoration.
RAGGED = Level.from_xsb("  ####\n###  ###\n#@$ .#*#\n#  #####\n####")
LEVELS = [CORRIDOR, RAGGED, *map(room, range(6))]
each_action = pytest.mark.parametrize("actions", ["steps", "pushes"])


def mostly_legal(rng, legal):
    choices = sorted(marked(legal))
    return rng.choice(choices) if choices and rng.random() < 0.9 else rng.randrange(len(legal))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"observation": "pixels"},
        {"actions": "pushes", "knowledge": KNOWLEDGE, "end_on_deadlock": True},
    ],
)
def test_gymnasiums_checker_passes(options, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    check_env(gymnasium.make(ID, levels=LEVELS, **options).unwrapped)


@each_action
def test_random_play_follows_the_plain_rules(actions):
    env, rng = gymnasium.make(ID, levels=LEVELS, actions=actions), random.Random(0)
    shape, rewards, endings = env.observation_space.shape[1:], set(), set()
    for seed in range(60):
        seen, info = env.reset(seed=seed)
        level = LEVELS[info["level"] - 1]
        position = level.boxes, level.player
        for step in range(1, 121):
            legal, mask = successors(level, position, actions, shape), env.unwrapped.action_masks()
            assert marked(mask) == legal.keys() == marked(info.get("action_mask", mask))
            assert numpy.array_equal(seen, planes(level, position, shape))
            action = mostly_legal(rng, mask)
            before, position = position[0], legal.get(action, position)
            seen, reward, terminated, truncated, info = env.step(action)
            solved = position[0] == level.goals
            placed = len(position[0] & level.goals) - len(before & level.goals)
            assert reward == pytest.approx(-0.1 + placed + 10 * solved)
            assert (terminated, info["is_success"], truncated) == (solved, solved, step == 120)
            rewards.add(round(reward, 1))
            if terminated:
                break
        endings.add(terminated)
        state = env.unwrapped.state
        assert (state.level, state.boxes, state.player) == (level, *position)
    assert (rewards, endings) == ({-1.1, -0.1, 0.9, 10.9}, {False, True})


def assert_same(ours, theirs):
    """Gymnasium picks the width of a whole number in `info` by the platform."""
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        ours, theirs = list(ours.values()), [theirs[key] for key in ours]
    if isinstance(ours, list | tuple) or getattr(ours, "dtype", None) == "object":
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        assert numpy.array_equal(ours, theirs)
        assert numpy.asarray(ours).dtype.kind == numpy.asarray(theirs).dtype.kind


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"observation": "pixels", "tile": 5, "knowledge": "lower_bound"},
        {"knowledge": KNOWLEDGE, "max_states": 200},
        {"actions": "pushes", "knowledge": KNOWLEDGE, "end_on_deadlock": True},
    ],
)
def test_the_vector_environment_equals_a_loop_of_single_ones(mode, options):
    options = {"levels": LEVELS, "max_episode_steps": 9, "render_mode": "ansi", **options}
    ours = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **options)
    loop = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **options)
    assert type(ours).__name__ == "SokobanVectorEnv"
    assert ours.metadata["autoreset_mode"] == loop.metadata["autoreset_mode"]
    assert (ours.observation_space, ours.action_space) == (
        loop.observation_space,
        loop.action_space,
    )
    rng, solved = random.Random(1), 0
    for seed in (7, None, [5, None, 3, 2, 1]):
        assert_same(ours.reset(seed=seed), loop.reset(seed=seed))
        for _ in range(60):
            actions = numpy.array([mostly_legal(rng, row) for row in ours.action_masks()])
            step = ours.step(actions)
            assert_same(step, loop.step(actions))
            assert ours.render() == loop.render()
            solved += (step[1] > 5).sum()
            ended = step[2] | step[3]
            if mode == "Disabled" and ended.any():
                assert_same(*(env.reset(options={"reset_mask": ended}) for env in (ours, loop)))
    assert solved


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("observation", ["planes", "pixels"])
def test_arrays_belong_to_the_caller(mode, observation):
    options = {"levels": LEVELS, "actions": "pushes", "knowledge": KNOWLEDGE}
    options |= {"observation": observation, "max_episode_steps": 3}
    for env in (
        gymnasium.make(ID, **options),
        gymnasium.make_vec(ID, 4, autoreset_mode=mode, **options),
    ):
        kept, copies, rng = [env.reset(seed=0)], [], random.Random(0)
        for _ in range(12):
            copies.append(pickle.dumps(kept[-1]))
            masks = numpy.atleast_2d(env.unwrapped.action_masks())
            actions = [mostly_legal(rng, row) for row in masks]
            kept.append(env.step(actions if len(actions) > 1 else actions[0]))
        assert [pickle.dumps(each) for each in kept[:-1]] == copies


def test_writing_on_an_observation_leaves_the_game_alone():
    env = gymnasium.make_vec(ID, 2, levels=CORRIDOR)
    env.reset()[0][:] = 0
    assert position_of(env.step([RIGHT, LEFT])[0][0]) == ({(1, 3)}, (1, 2))


def test_seeds_repeat_and_levels_are_drawn_evenly():
    def drawn(seed):
        return gymnasium.make_vec(ID, 800, levels=LEVELS).reset(seed=seed)[1]["level"].tolist()

    assert drawn(1) == drawn(1) != drawn(1000)
    assert drawn(None) != drawn(None)
    assert all(60 < drawn(1).count(number) < 140 for number in range(1, 9))


def test_a_level_can_be_chosen():
    seen, info = gymnasium.make(ID, levels="starter").reset(options={"level": 3})
    level = sokoban.load("starter")[2]
    assert info == {"level": 3, "is_success": False}
    assert numpy.array_equal(seen[:, : level.height, : level.width], level.start)
    envs = gymnasium.make_vec(ID, 3, levels=LEVELS)
    assert envs.reset(options={"level": 2})[1]["level"].tolist() == [2, 2, 2]
    assert envs.reset(options={"level": numpy.arange(4, 7)})[1]["level"].tolist() == [4, 5, 6]


def test_sources_and_padding(tmp_path):
    (tmp_path / "mine.xsb").write_text(f"{CORRIDOR}\n\n{RAGGED}\n")
    for source in (tmp_path, str(tmp_path / "mine.xsb"), iter([CORRIDOR, RAGGED])):
        assert gymnasium.make(ID, levels=source).observation_space.shape == (4, 5, 8)
    state = CORRIDOR.start.after("R")
    mixed = gymnasium.make(ID, levels=[tmp_path, state, "starter"], knowledge=None).unwrapped
    assert mixed.levels[2:] == [state.to_level(), *sokoban.load("starter")]
    seen, _ = gymnasium.make(ID, levels=CORRIDOR, shape=(6, 9)).reset()
    assert numpy.array_equal(seen, planes(CORRIDOR, (CORRIDOR.boxes, CORRIDOR.player), (6, 9)))


def test_a_walled_off_box_and_goal_are_left_out():
    level = Level.from_xsb("########\n#@$.#$.#\n########")
    env = gymnasium.make(ID, levels=level, knowledge="distance")
    seen, info = env.reset()
    assert numpy.array_equal(seen, level.start)
    assert (info["distance"], *env.step(RIGHT)[1:3]) == (1, 10.9, True)


def test_rewards_can_be_set():
    env = gymnasium.make(ID, levels=CORRIDOR, step_reward=-1, box_reward=0.5, solved_reward=3)
    env.reset()
    assert [env.step(action)[1] for action in (UP, RIGHT, RIGHT)] == [-1, -1, 2.5]


def test_a_solved_game_stays_solved_and_earns_no_more():
    env = gymnasium.make(ID, levels=CORRIDOR)
    env.reset()
    steps = [env.step(RIGHT) for _ in range(3)]
    assert [step[1:3] for step in steps[1:]] == [(10.9, True), (0, True)]
    assert numpy.array_equal(steps[1][0], steps[2][0])


@each_action
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(actions, duplicate):
    options = {"actions": actions, "knowledge": KNOWLEDGE, "max_episode_steps": 6}
    env, rng = gymnasium.make_vec(ID, 3, levels=LEVELS, **options), random.Random(0)
    env.reset(seed=0)
    for _ in range(20):
        twin, chosen = duplicate(env), [mostly_legal(rng, row) for row in env.action_masks()]
        assert data_equivalence(env.step(chosen), twin.step(chosen), exact=True)


def test_every_kind_of_square_has_its_own_pixels():
    level = Level.from_xsb("########\n#+ *$ .#\n#   $  #\n########")
    for tile in (1, 2, 3, 8, 16):
        env = gymnasium.make(ID, levels=level, observation="pixels", tile=tile)
        seen = [env.reset()[0], env.step(RIGHT)[0]]
        assert seen[0].shape == (4 * tile, 8 * tile, 3)
        squares = [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 6), (1, 2)]
        cut = [seen[i][tile : 2 * tile, x * tile : (x + 1) * tile].tobytes() for i, x in squares]
        assert len(set(cut)) == 7


def test_render_modes(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    shown = {}
    for mode in ("ansi", "rgb_array", "human"):
        env = gymnasium.make(ID, levels=LEVELS[:2], render_mode=mode)
        env.reset(options={"level": 2})
        shown[mode] = env.render()
        if mode == "human":
            import pygame

            window = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
        env.close()
    assert shown["ansi"] == f"{RAGGED}\n"
    assert shown["rgb_array"].shape == (5 * 32, 8 * 32, 3)
    assert numpy.array_equal(window, shown["rgb_array"])


@pytest.mark.parametrize("action", [4, -1, 2**70, 1.0, "up", None, [1]])
def test_a_bad_action_is_an_error(action):
    env = gymnasium.make(ID, levels=CORRIDOR).unwrapped
    env.reset()
    with pytest.raises(ValueError, match="an action must be a whole number from 0 to 3, not"):
        env.step(action)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 4], "from 0 to 3, but that of environment 1 is 4"),
        (numpy.array([1, 2**64 - 1], numpy.uint64), "environment 1 is 18446744073709551615"),
        ([1, 1.5], "2 whole numbers in one dimension, not float64"),
        ([1], r"of shape \(1,\)"),
        (1, r"of shape \(\)"),
    ],
)
def test_after_a_bad_action_no_game_has_moved(actions, message):
    env = gymnasium.make_vec(ID, 2, levels=CORRIDOR)
    start, _ = env.reset()
    with pytest.raises(ValueError, match=message):
        env.step(actions)
    assert numpy.array_equal(env.step([LEFT, LEFT])[0], start)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"levels": "no-such-file.xsb"}, "no-such-file.xsb"),
        ({"levels": []}, "levels is empty"),
        ({"levels": [CORRIDOR, 7]}, "Levels and States, not 7"),
        ({"max_steps": 9}, "no keyword 'max_steps'; it takes levels, max_episode_steps, "),
        ({"end_on_deadlock": "no"}, "end_on_deadlock must be one of False, True"),
        ({"levels": LEVELS, "shape": (4, 9)}, "level 2 has 5 rows and 8 columns"),
        ({"shape": 10}, r"shape must be \(rows, columns\)"),
        ({"actions": "moves"}, "actions must be one of 'steps', 'pushes', not 'moves'"),
        ({"observation": "rgb"}, "observation must be one of"),
        ({"observation": "pixels", "tile": 0}, "tile must be a whole number from 1"),
        ({"knowledge": True}, "each name in knowledge must be one of 'deadlocked'"),
        ({"step_reward": float("nan")}, "step_reward must be a finite number"),
    ],
)
def test_a_bad_option_is_an_error(make, options, message):
    with pytest.raises((ValueError, TypeError, sokoban.SokobanError), match=message):
        make(ID, **options)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_bad_level_or_reset_is_an_error(make, tmp_path):
    (tmp_path / "bad.xsb").write_text(f"{CORRIDOR}\n\n#####\n#@$ #\n#####\n")
    with pytest.raises(sokoban.InvalidLevel, match=r"bad.xsb, line 5: there is 1 box but 0 goals"):
        make(ID, levels=tmp_path)
    env = make(ID, levels=LEVELS).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(env.action_space.sample())
    for options, message in [
        ({"level": 9}, "there is no level 9; the last is 8"),
        ({"level": 0}, "level must be a whole number from 1, not 0"),
        ({"levle": 1}, "an option of reset must be one of 'level'"),
    ]:
        with pytest.raises(ValueError, match=message):
            env.reset(options=options)
    with pytest.raises(TypeError, match="options must be a dict"):
        env.reset(options=3)


def test_planes_load_no_pygame_and_a_missing_extra_is_named():
    program = (
        f"import sys, gymnasium; gymnasium.make('{ID}').reset(); print('pygame' in sys.modules);"
        "sys.modules['gymnasium'] = None; del sys.modules['sokoban.env']; import sokoban.env"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stdout == "False\n"
    assert "install the 'env' extra" in ended.stderr
