"""Every proved fact of a level report, against all the solutions of small levels."""

import re
from collections import Counter
from functools import cache

import oracle
import pytest
from random_levels import room

from sokoban import Level, analyze
from sokoban.analysis.context import Context
from sokoban.analysis.game import PlayedLevel
from sokoban.analysis.survey import survey
from sokoban.model.replay import positions_after_pushes


@cache
def live_pushes(level):
    """For each position on some solution, its pushes that are on one too."""
    live, graph = oracle.pushes_to_finish(level), {}
    for parent in oracle.pushes_from_start(level).keys() & live.keys():
        graph[parent] = [
            (source, target, child)
            for source, target, stand in oracle.box_moves(level.floor, *parent, False)
            if (child := oracle.position(level.floor, parent[0] - {source} | {target}, stand))
            in live
        ]
    return graph


def endings(level, state, update):
    """What `update(state, source, target)`, applied at each push, can be when a solution ends."""
    queue = [(oracle.start(level), state)]
    seen = set(queue)
    for position, state in queue:
        for source, target, child in live_pushes(level)[position]:
            if (after := (child, update(state, source, target))) not in seen:
                seen.add(after)
                queue.append(after)
    return {state for (boxes, _), state in seen if boxes == level.goals}


def paths(level, box, note):
    """Where one box can end, with what `note(noted, source, target)` kept of its pushes."""

    def update(state, source, target):
        return (target, note(state[1], source, target)) if state[0] == source else state

    return endings(level, (box, None), update)


def holds(level, fact):
    first, *rest = fact.squares
    if fact.kind == "entrance":
        pushes = [push for pushes in live_pushes(level).values() for push in pushes]
        return {source for source, target, _ in pushes if target == first} == set(rest)
    if fact.kind == "order":
        return all(
            endings(level, None, lambda was, _, to, pair=(first, later): to if to in pair else was)
            == {later}
            for later in rest
        )
    if fact.kind == "last":
        return endings(level, None, lambda _, source, target: target) <= set(fact.squares)
    if fact.kind == "only-goal":
        return paths(level, fact.boxes[0], lambda *_: None) == {(first, None)}
    if fact.kind == "door":
        least = re.match(r"At least (\d+)", fact.text)
        count = int(least[1]) if least else len(fact.boxes)
        arrivals = endings(level, 0, lambda made, _, to: min(made + (to == first), count))
        return arrivals == {count} and all(
            crossed
            for box in fact.boxes
            for _, crossed in paths(level, box, lambda was, source, _: was or source == first)
        )

    def passage(mouth, source, target):
        if mouth == "passed" or (source in fact.squares) == (target in fact.squares):
            return mouth
        if target in fact.squares:
            return source
        return None if mouth in (None, target) else "passed"

    assert fact.kind == "corridor"
    return all(noted != "passed" for box in level.boxes for _, noted in paths(level, box, passage))


def test_every_solution_respects_what_is_proved():
    kinds = Counter()
    for level in map(room, range(120)):
        if oracle.fewest_pushes(level) is None:
            continue
        report = analyze(level, time_limit=None).report
        assert report.complete
        for fact in report.proved:
            assert holds(level, fact), (str(level), fact)
            kinds[fact.kind] += 1
        used = {box for boxes, _ in live_pushes(level) for box in boxes}
        assert used.isdisjoint(report.unused_floor)
    assert set(kinds) == {"corridor", "entrance", "only-goal", "order", "last", "door"}


def test_there_is_no_report_once_the_time_is_up():
    analysis = analyze(room(1), time_limit=1e-300)
    assert (analysis.report, analysis.limit_reached) == (None, True)


def test_a_survey_that_is_cut_short_claims_no_more_than_a_whole_one(monkeypatch):
    level = Level.from_xsb("######\n#    ####\n# $ $ ..#\n# @  ####\n######")
    context, start = Context(level, None, None), PlayedLevel(level, "").position
    whole = survey(context, start)
    for polls in range(100):
        clock = iter([1.0] * polls)
        monkeypatch.setattr(Context, "seconds_left", property(lambda _, c=clock: next(c, 0.0)))
        report = survey(context, start)
        assert report.proved == whole.proved[: len(report.proved)]
        assert report.unused_floor in ((), whole.unused_floor)
        if report.complete:
            break
    assert polls > 5
    assert report == whole


@pytest.mark.parametrize("seed", [1, 2, 4, 7, 8, 13, 14, 19])
def test_suggestions_describe_the_solution(seed):
    level = room(seed)
    analysis = analyze(level, time_limit=None)
    played = [boxes for _, boxes in positions_after_pushes(level, analysis.solution)]
    assert set(analysis.report.unmoved_boxes) == level.boxes.intersection(*played)
    assert set(analysis.report.parking) <= frozenset().union(*played)
    for fact in analysis.report.suggested:
        assert {fact.squares[-1]} == played[-1] - played[-2]


def test_a_goal_lane_is_filled_from_its_far_end():
    level = Level.from_xsb("######\n#    ####\n# $ $ ..#\n# @  ####\n######")
    report = analyze(level).report
    assert [fact.text for fact in report.proved] == [
        "The goal G3 can be entered only from the left.",
        "The goal H3 can be entered only from the left.",
        "The goal H3 has to get its final box before G3.",
        "The last push fills G3.",
        "The boxes on C3 and E3 have to cross the door F3.",
    ]
    assert [len(squares) for squares in report.rooms] == [12]
    assert analyze(level, "luR").report is None
    assert analyze(level, quick=True).report is None


def test_boxes_cross_a_door_when_their_side_has_too_few_goals():
    level = Level.from_xsb(
        "###########\n#     #   #\n# $$.   . #\n#  @  #   #\n#     #####\n#######"
    )
    doors = [fact.text for fact in analyze(level).report.proved if fact.kind == "door"]
    assert doors == ["At least 1 box has to cross the door G3."]
