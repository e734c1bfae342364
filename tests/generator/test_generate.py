"""Generated levels, judged by the rules and by brute force."""

from collections import deque

import pytest
from oracle import box_moves, fewest_pushes, neighbours, position, pushes_to_finish

import sokoban
from sokoban.generator.generating import generate_level
from sokoban.generator.request import DIFFICULTIES, make_request


def fewest_changes(level):
    """Among the solutions with the fewest pushes."""
    left = pushes_to_finish(level)
    start = position(level.floor, level.boxes, level.player)
    runs = {(start, None): 0}
    queue = deque(runs)
    while queue:
        here, last = queue.popleft()
        for source, target, stand in box_moves(level.floor, *here, backward=False):
            after = position(level.floor, here[0] - {source} | {target}, stand)
            if left.get(after) == left[here] - 1:
                if (after, target) not in runs:
                    queue.append((after, target))
                count = runs[here, last] + (source != last)
                runs[after, target] = min(count, runs.get((after, target), count))
    return min(count for (here, _), count in runs.items() if left[here] == 0) - 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("size", "boxes", "difficulty"), [((6, 9), 2, "easy"), (None, 3, "medium")]
)
def test_the_score_is_exact(size, boxes, difficulty, seed):
    request = make_request(size, boxes, difficulty)
    made = generate_level(request, seed)
    assert made.exact
    assert (made.pushes, made.changes) == (fewest_pushes(made.level), fewest_changes(made.level))
    assert made.score == made.pushes + 3 * made.changes
    assert made.score in request.scores


@pytest.mark.parametrize(
    ("size", "boxes"), [((6, 6), 2), ((12, 7), 1), ((7, 13), 4), ((20, 14), 10), ((30, 6), 3)]
)
def test_levels_are_solved_and_fill_their_size(size, boxes):
    level = sokoban.generate(size=size, boxes=boxes, difficulty="easy", seed=1)
    assert (level.width, level.height, len(level.boxes)) == (*size, boxes)
    assert sokoban.verify(level, level.solutions[0].moves).status == "solved"
    assert not level.starts_solved
    dead_ends = {at for at in level.floor if len(level.floor.intersection(neighbours(at))) == 1}
    assert dead_ends <= level.goals | {level.player}


def test_a_large_level_scores_no_more_than_its_solution():
    made = generate_level(make_request((16, 12), 8, "easy"), 0)
    assert (made.exact, made.changes) == (False, None)
    assert "at least" in made.level.notes
    assert made.score <= made.pushes + 3 * (len(made.level.boxes - made.level.goals) - 1)


def test_difficulty_orders_levels_of_one_size():
    requests = [make_request((9, 8), 3, difficulty) for difficulty in DIFFICULTIES[:3]]
    scores = [[generate_level(request, seed).score for seed in range(2)] for request in requests]
    assert max(scores[0]) < min(scores[1]) <= max(scores[1]) < min(scores[2])


def test_a_seed_always_gives_the_same_level():
    """Users keep seeds, so a change that fails this test breaks a promise."""
    assert "|".join(sokoban.generate(seed=7).rows) == (
        "  #####|###   #|#   #$##|# $$ .@#|##.#   #| #   ###| #.###| ###"
    )
    assert "|".join(sokoban.generate(size=(14, 9), boxes=8, difficulty="easy", seed=7).rows) == (
        "  #########| ##...    ##|##... #    ###|#..     $#$  #|#  #     $@$ #|"
        "#    $ #  #  #|# $  $# $#####|####     #|   #######"
    )


def test_a_drawn_seed_is_given_in_the_title():
    level = sokoban.generate(difficulty="easy")
    assert sokoban.generate(difficulty="easy", seed=int(level.title.split()[1])) == level


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": (5, 9)}, "from 6 to 30"),
        ({"size": (9, 31)}, "from 6 to 30"),
        ({"size": 9}, "a width and a height"),
        ({"boxes": 0}, "from 1 to 20"),
        ({"size": (6, 6), "boxes": 4}, "takes up to 3"),
        ({"difficulty": "brutal"}, "easy, medium, hard, expert"),
        ({"seed": -1}, "seed must be"),
        ({"seed": "1"}, "seed must be"),
    ],
)
def test_bad_requests_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        sokoban.generate(**arguments)
