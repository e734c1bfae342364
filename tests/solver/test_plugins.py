"""A user's heuristic and detectors: what they see, what they may prove, and how they fail."""

import math

import numpy
import pytest
from oracle import fewest_moves, fewest_pushes
from random_levels import room

from sokoban import ALGORITHMS, HEURISTICS, InvalidPlugin, Level, State, load, solve, state_space

LEVEL = load("starter")[13]
STUCK = Level.from_xsb("#######\n#@$ $ #\n#   ..#\n#######")
exhaustive = pytest.mark.parametrize("algorithm", ["astar", "idastar"])


def declared(function, **attributes):
    def plugin(state):
        return function(state)

    vars(plugin).update(attributes)
    return plugin


def exact_distances(level):
    space = state_space(level)
    return {s: d if d >= 0 else math.inf for s, d in zip(space.states, space.distance, strict=True)}


@exhaustive
@pytest.mark.parametrize("name", HEURISTICS)
def test_each_built_in_heuristic_finds_the_optimum(name, algorithm):
    for level in map(room, range(120)):
        if algorithm == "astar" or fewest_pushes(level) is not None:
            result = solve(level, heuristic=name, algorithm=algorithm)
            assert result.pushes == fewest_pushes(level), level
            assert result.optimal == "pushes" or result.status == "unsolvable", level


def test_stronger_heuristics_expand_fewer_nodes():
    names = ["zero", "manhattan", "nearest-goal", "matching", "pattern-database"]
    levels = load("warehouse")[:12]
    nodes = [sum(solve(level, heuristic=name).nodes for level in levels) for name in names]
    assert nodes == sorted(set(nodes), reverse=True)


@exhaustive
def test_an_admissible_heuristic_proves_even_if_it_is_inconsistent(algorithm):
    for level in filter(fewest_pushes, map(room, range(120))):
        left = exact_distances(level)
        erratic = declared(
            lambda s, left=left: left[s] * (hash(s) % 2 or left[s] > 99), admissible=True
        )
        result = solve(level, heuristic=erratic, algorithm=algorithm)
        assert (result.optimal, result.pushes) == ("pushes", fewest_pushes(level)), level
        by_moves = solve(level, heuristic=erratic, optimal="moves")
        assert (by_moves.optimal, by_moves.moves) == ("moves", fewest_moves(level)), level


def test_astar_counts_the_states_that_it_reopens():
    erratic = declared(lambda state: state.lower_bound() if hash(state) % 2 else 0, admissible=True)
    levels = load("warehouse")[:8]
    assert sum(solve(level, heuristic=erratic).reexpansions for level in levels) > 0
    assert sum(solve(level, heuristic="matching").reexpansions for level in levels) == 0


def test_a_perfect_heuristic_expands_only_the_solution():
    result = solve(LEVEL, heuristic=exact_distances(LEVEL).get)
    assert result.nodes == result.pushes == fewest_pushes(LEVEL)


def test_the_same_function_in_python_makes_the_same_search():
    ours = solve(LEVEL, algorithm="astar", bare=True)
    theirs = solve(LEVEL, heuristic=declared(State.lower_bound, admissible=True))
    assert (theirs.nodes, theirs.generated, theirs.pushes) == (
        ours.nodes,
        ours.generated,
        ours.pushes,
    )


@pytest.mark.parametrize(
    "options",
    [
        {"heuristic": lambda state: 50 * state.lower_bound()},
        {"heuristic": lambda state: 50 * state.lower_bound(), "algorithm": "idastar"},
        {"heuristic": "matching", "detectors": [lambda state: False]},
        {"detectors": [lambda state: False], "optimal": "pushes"},
        {"detectors": [lambda state: False], "optimal": "moves"},
    ],
)
def test_an_undeclared_plugin_proves_nothing(options):
    bounds = []
    result = solve(LEVEL, progress=lambda progress: bounds.append(progress.lower_bound), **options)
    assert (result.status, result.optimal) == ("solved", None)
    assert {result.lower_bound, *bounds} - {None, 0} == {LEVEL.start.lower_bound()}
    assert "not declared" in result.note
    assert solve(STUCK, **options).status == "inconclusive"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_detector_is_used_by_every_algorithm_and_proves_only_if_sound(algorithm):
    assert solve(LEVEL, algorithm=algorithm, detectors=[lambda s: True]).status == "inconclusive"
    liar = declared(lambda state: True, sound=True, name="liar")
    result = solve(LEVEL, algorithm=algorithm, detectors=[liar])
    assert (result.status, result.detectors["liar"].cuts) == ("unsolvable", 1)


def test_a_perfect_detector_saves_nodes_and_keeps_the_optimum():
    left = exact_distances(LEVEL)
    oracle = declared(lambda state: numpy.isinf(left[state]), sound=True)
    options = {"heuristic": "zero", "disable": ["freeze", "matching", "dead-squares"]}
    result = solve(LEVEL, detectors=[oracle], **options)
    assert (result.optimal, result.pushes) == ("pushes", fewest_pushes(LEVEL))
    assert result.nodes < solve(LEVEL, **options).nodes


@pytest.mark.parametrize(
    "options", [{}, {"jobs": 2}, {"algorithm": "target"}, {"optimal": "pushes"}]
)
def test_plugins_see_only_whole_forward_states_of_the_level(options):
    # It has two parts, a box frozen on its goal, and one outside the walls.
    level = Level.from_xsb(
        "#################\n#*     @      #*#\n# $ . ### . $ ###\n# $ . # # . $ #\n"
        "#     ###     #\n###############"
    )
    seen = []
    start = level.start.after("lllld")
    solve(start, detectors=[seen.append], **options)
    solve(start, heuristic=lambda state: seen.append(state) or 0)
    assert len(seen) > 20
    assert all(state.level is level for state in seen)
    assert set(seen) <= set(state_space(start).states)


def test_detectors_are_counted_under_names_of_their_own():
    class Freeze:
        name = "freeze"

        def __call__(self, state):
            return state.deadlock()

    result = solve(LEVEL, detectors=[lambda s: None, lambda s: None, Freeze, Freeze()])
    assert list(result.detectors)[-4:] == ["<lambda>", "<lambda>-2", "freeze-2", "freeze-3"]


@pytest.mark.parametrize("kind", ["heuristic", "detectors"])
@pytest.mark.parametrize("error", [KeyError("mine"), MemoryError(), StopIteration(), SystemExit(4)])
def test_a_plugins_exception_reaches_the_caller(kind, error):
    def broken(state):
        raise error

    with pytest.raises(type(error)) as raised:
        solve(LEVEL, **{kind: broken})
    assert raised.value is error


@pytest.mark.parametrize("value", [None, "3", -1, math.nan, True, [1], 1j, -math.inf])
def test_a_heuristic_that_returns_nonsense_is_named(value):
    with pytest.raises(InvalidPlugin, match=r"the heuristic 'mine' returned .* a number from 0"):
        solve(LEVEL, heuristic=declared(lambda state: value, name="mine"))


@pytest.mark.parametrize("value", [2.5, 10**400, numpy.float32(1), numpy.int8(3)], ids=type)
def test_any_kind_of_number_is_an_estimate(value):
    assert solve(LEVEL, heuristic=lambda state: value).status == "solved"


@pytest.mark.parametrize("value", [1, "yes", [], 0.5])
def test_a_detector_that_returns_nonsense_is_named(value):
    with pytest.raises(InvalidPlugin, match=r"the detector 'mine' returned .* True for a dead"):
        solve(LEVEL, detectors=[declared(lambda state: value, name="mine")])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"heuristic": 3}, "must be a function of a State"),
        ({"detectors": ["freeze"]}, "must be a function of a State"),
        ({"heuristic": "best"}, "unknown heuristic 'best'; choose from zero"),
        ({"heuristic": "zero", "algorithm": "fess"}, "fess uses no heuristic"),
        ({"heuristic": declared(len, admissible="no")}, "admissible must be True or False"),
        ({"detectors": [declared(bool, name="\x1b[2J")]}, "name must be one line of text"),
        ({"heuristic": declared(lambda s: 1, admissible=True)}, "0 for a solved state"),
    ],
)
def test_a_plugin_that_cannot_work_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        solve(LEVEL, **options)
