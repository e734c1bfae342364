"""The counts that a paper prints, the node limit, and the same search in any memory."""

import pytest
from oracle import pushes_from_start

from sokoban import ALGORITHMS, DETECTORS, Level, load, solve, state_space

LEVEL = load("warehouse")[18]
# Nothing reaches the goal in the alcove, and without detectors only exhaustion shows it.
STUCK = Level.from_xsb("#######\n#.#####\n#@$ $ #\n#    .#\n#######")
SEARCHES = [
    *({"algorithm": name} for name in ALGORITHMS),
    {"optimal": "pushes"},
    {"algorithm": "astar", "bare": True},
    {"algorithm": "idastar", "bare": True},
]
searches = pytest.mark.parametrize("options", SEARCHES, ids=str)


def counts(result):
    return result.status, result.nodes, result.generated, result.duplicates, result.lower_bound


def test_an_exhaustive_search_counts_the_whole_graph():
    result = solve(STUCK, heuristic="zero", disable=DETECTORS)
    states, pushes = len(pushes_from_start(STUCK)), state_space(STUCK).graph.nnz
    assert (result.status, result.nodes, result.generated) == ("unsolvable", states, pushes)
    assert (result.duplicates, result.reexpansions) == (pushes - (states - 1), 0)


def test_idastar_counts_its_iterations_and_what_they_repeat():
    corridor = Level.from_xsb("########\n#@$   .#\n########")
    result = solve(corridor, heuristic="zero", algorithm="idastar")
    # The bounds 0 to 4 expand 1, 2, 3, 4 and 4 nodes. A bare search does not join the pushes.
    assert (result.iterations, result.nodes, result.reexpansions) == (5, 14, 10)
    assert solve(corridor, algorithm="astar", bare=True).nodes == 4
    assert solve(corridor, algorithm="astar").nodes == 1


@searches
def test_the_strategies_share_the_nodes_out(options):
    result = solve(LEVEL, **options)
    assert sum(result.nodes_by_strategy.values()) == result.nodes > 0
    assert result.strategy in {*result.nodes_by_strategy, "vicinity"}
    assert 0 < result.peak_memory < 100


def test_the_polish_is_counted_apart():
    polished, bare = solve(LEVEL, algorithm="target"), solve(LEVEL, algorithm="target", bare=True)
    assert counts(polished) == counts(bare)
    assert polished.polish_nodes > bare.polish_nodes == 0


@searches
def test_a_node_limit_is_exact_and_repeats(options):
    whole = solve(LEVEL, **options)
    assert counts(solve(LEVEL, node_limit=whole.nodes, **options)) == counts(whole)
    for limit in (1, 57, whole.nodes - 1):
        first, again = (solve(LEVEL, node_limit=limit, **options) for _ in range(2))
        assert (first.status, first.nodes, first.optimal) == ("node_limit", limit, None)
        assert counts(first) == counts(again)


def test_threads_share_a_node_limit():
    result = solve(LEVEL, node_limit=21, jobs=2)
    assert (result.status, result.nodes) == ("node_limit", 20)


@pytest.mark.parametrize("limit", [0, -1, 2.5, "9"])
def test_a_node_limit_is_a_whole_number_above_zero(limit):
    with pytest.raises(ValueError, match="node_limit must be"):
        solve(LEVEL, node_limit=limit)


@pytest.mark.parametrize("options", [{}, {"algorithm": "target"}, {"optimal": "pushes"}], ids=str)
def test_the_memory_limit_does_not_change_a_search_that_fits(options):
    results = [solve(LEVEL, memory_limit=limit, **options) for limit in (64, 256, None)]
    assert len({(counts(result), result._work, result.solution) for result in results}) == 1


def test_nor_on_xsokoban(shared_data):
    level = load(shared_data / "sokoban" / "large-test-suite" / "XSokoban_90.xsb")[13]
    assert len({counts(solve(level, memory_limit=limit)) for limit in (64, 256, None)}) == 1
