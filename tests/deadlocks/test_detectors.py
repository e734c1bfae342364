"""Each detector, alone, catches its own kind of deadlock and counts it."""

import pytest
from engine_parts import numbered, pruner_of
from oracle import fewest_pushes, position, pushes_from_start

from sokoban import DETECTORS, Level

EXAMPLES = {
    "a box against a wall without goals": (
        "dead-squares",
        """
        ######
        # $  #
        #@ . #
        #    #
        ######
        """,
    ),
    "a box that the player cannot get behind": (
        "dead-squares",
        """
        ########
        #  ##  #
        #@. $  #
        #  ##  #
        ########
        """,
    ),
    "two boxes side by side on a wall": (
        "freeze",
        """
        #######
        # $$..#
        #@    #
        #######
        """,
    ),
    "two boxes that meet in a corridor": (
        "corridor",
        """
        ###########
        #  #####  #
        # .$   $@.#
        #  #####  #
        #         #
        ###########
        """,
    ),
    "a dead end": (
        "corridor",
        """
        ########
        #   ####
        # .@$  #
        #   ####
        ########
        """,
    ),
    "two boxes with one goal between them": (
        "matching",
        """
        ########
        # $ $ .#
        #@  .  #
        #      #
        ########
        """,
    ),
    "frozen boxes that wall off a goal": (
        "matching",
        """
        #########
        #   ##  #
        # $ ** .#
        #@  ##  #
        # ##### #
        #       #
        #########
        """,
    ),
    "a corral with no push": (
        "pi-corral",
        """
        ########
        #@  ####
        #.. $$ #
        #   ####
        ########
        """,
    ),
    "a sealed empty goal": (
        "corral",
        """
        #########
        #@  #####
        # $ **. #
        #   #####
        #########
        """,
    ),
    "a corral that only shrinks": (
        "corral",
        """
        ########
        #@ . . #
        #      #
        ##$$####
        #    ###
        ########
        """,
    ),
    "a closed diagonal": (
        "diagonal",
        """
        ########
        #@..  ##
        #.#$  ##
        #.$ $ ##
        #  $# ##
        #     ##
        ########
        """,
    ),
    "a room too small for its boxes": (
        "room",
        """
        #########
        #   #   #
        # $$ @..#
        #   #   #
        #########
        """,
    ),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_alone(name):
    detector, board = EXAMPLES[name]
    level = Level.from_xsb(board)
    assert fewest_pushes(level) is None

    pruner = pruner_of(level, only=[detector])
    start = numbered(pruner.board, level.boxes, level.player)
    assert pruner.is_dead(*start)
    [(counted, (calls, cuts))] = pruner.statistics.counts().items()
    assert counted == detector
    assert calls >= cuts == 1

    assert not pruner_of(level, only=[]).is_dead(*start)


def test_every_detector_has_an_example():
    # Patterns hold what the others have proved, and have their own tests.
    missing = set(DETECTORS) - {"patterns"} - {detector for detector, _ in EXAMPLES.values()}
    assert not missing, "add to EXAMPLES a lost level that the detector catches alone"


@pytest.mark.parametrize("detector", ["dead-squares", "freeze", "matching"])
def test_a_box_that_cannot_be_pulled(detector):
    level = Level.from_xsb("#######\n#@  $.#\n### ###\n#######")
    boxes, player = frozenset({(2, 3)}), (1, 1)
    assert position(level.floor, boxes, player) not in pushes_from_start(level)
    pruner = pruner_of(level, backward=True, only=[detector])
    assert pruner.is_dead(*numbered(pruner.board, boxes, player))
    assert pruner.statistics.counts()[detector][1] == 1
