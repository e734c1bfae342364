"""Parts between which no box can pass are solved one at a time."""

from sokoban import Level, verify
from sokoban.engine.walking import Walker
from sokoban.native.memory import Budget
from sokoban.solver.job import Finished, Job
from sokoban.solver.layout import playable
from sokoban.solver.parts import independent_parts
from sokoban.solver.portfolio import portfolio
from sokoban.solver.scheduler import take_turns
from sokoban.solver.workspace import Workspace

TWO_ROOMS = """
###############
#      @      #
# $ . ### . $ #
# $ . # # . $ #
#     ###     #
###############
"""
# The room's box ends in its doorway, pushed there from inside.
SHUT_IN = """
########
###    #
###    #
### $  #
#@ .   #
# ######
#$#
#.#
###
"""
BOTH_SHUT_IN = """
###############
#    #####    #
#    #####    #
#  $ ## ## $  #
#   .  #  .   #
###### @ ######
     #####
"""


def workspace(level):
    return Workspace(Job(playable(level), Budget(1 << 28)))


def solve_by_parts(level):
    space = workspace(level)
    alone = [each for each in portfolio(space, "auto", 0) if each.name == "parts"]
    try:
        for _ in take_turns(space, alone):
            pass
    except Finished as finished:
        return Walker(space.board).lurd(finished.pushes)
    return None


def test_each_room_is_a_part():
    level = Level.from_xsb(TWO_ROOMS)
    assert len(independent_parts(workspace(level))) == 2
    assert verify(level, solve_by_parts(level)).status == "solved"


def test_one_part_is_left_to_the_other_strategies():
    assert solve_by_parts(Level.from_xsb("######\n#@$ .#\n######")) is None


def test_a_part_that_cannot_be_solved_alone_proves_nothing():
    # Each goal is in its room's doorway, and is filled from inside.
    level = Level.from_xsb(BOTH_SHUT_IN)
    assert len(independent_parts(workspace(level))) == 2
    assert solve_by_parts(level) is None


def test_a_part_that_shuts_the_player_in_comes_last():
    level = Level.from_xsb(SHUT_IN)
    assert len(independent_parts(workspace(level))) == 2
    assert verify(level, solve_by_parts(level)).status == "solved"
