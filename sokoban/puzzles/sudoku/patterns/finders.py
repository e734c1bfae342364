"""The finder of each pattern technique, by its id."""

from __future__ import annotations

from sokoban.puzzles.common.technique import Finder
from sokoban.puzzles.sudoku.patterns import colors, single_digit, templates, uniqueness, wings
from sokoban.puzzles.sudoku.patterns.fish import FISH_TECHNIQUES
from sokoban.puzzles.sudoku.patterns.sue_de_coq import sue_de_coq

FINDERS: dict[str, Finder] = {
    **{technique.name.lower().replace(" ", "-"): technique for technique in FISH_TECHNIQUES},
    "skyscraper": single_digit.skyscraper,
    "2-string-kite": single_digit.two_string_kite,
    "turbot-fish": single_digit.turbot_fish,
    "empty-rectangle": single_digit.empty_rectangle,
    "w-wing": wings.w_wing,
    "xy-wing": wings.xy_wing,
    "xyz-wing": wings.xyz_wing,
    "bug-plus-1": uniqueness.bug_plus_1,
    "uniqueness-test-1": uniqueness.type_1,
    "uniqueness-test-2": uniqueness.type_2,
    "uniqueness-test-3": uniqueness.type_3,
    "uniqueness-test-4": uniqueness.type_4,
    "uniqueness-test-5": uniqueness.type_5,
    "uniqueness-test-6": uniqueness.type_6,
    "hidden-rectangle": uniqueness.hidden_rectangle,
    "avoidable-rectangle-1": uniqueness.avoidable_1,
    "avoidable-rectangle-2": uniqueness.avoidable_2,
    "sue-de-coq": sue_de_coq,
    "simple-colors": colors.simple_colors,
    "multi-colors": colors.multi_colors,
    "template-set": templates.template_set,
    "template-delete": templates.template_delete,
}
