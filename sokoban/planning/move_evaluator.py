"""How a feature-space search scores moves, files positions in cells, and takes advice."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

import cython
from cython.cimports.sokoban.engine.types import Moves
from cython.cimports.sokoban.native.bits import Bits
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.planning.feature import Feature
from cython.cimports.sokoban.planning.move_evaluator import (
    MOST_HOLDS,
    SCORE_BITS,
    Advisor,
    Advisors,
)
from cython.cimports.sokoban.planning.novelty import Novelty

from sokoban.planning.advisor import Advice

Fields = Mapping[str, "Feature | None"]
"""The parts of a score in falling priority. One without a feature is always 0."""


class MoveEvaluator:
    """Packs features into one word for each move, and holds the `Advisor` records of a search."""

    def __init__(
        self,
        fields: Fields,
        tie_breaks: Fields,
        cells: Collection[str] = (),
        advisors: Sequence[Advice] = (),
        novelty: Novelty | None = None,
        progress: Collection[str] = (),
    ) -> None:
        """The `tie_breaks` follow the `fields`, and on a huge board go without if there is no room.

        The fields named in `cells` decide a position's cell. A move's weight comes from the
        advisors, or from its `novelty` among positions equal in `progress`, never from both.

        Raises:
            ValueError: The fields do not fit, or the parts do not go together.
        """
        if advisors and novelty is not None:
            raise ValueError("a search takes its weights from advisors or from novelty, not both")
        self._owned: list[Feature] = []
        masks = self._lay_out(fields, tie_breaks)
        board = self._owned[0].board
        self._arena = Arena(board.budget)
        self.cell_mask = sum([masks[name] for name in cells])
        self.novelty: Novelty = novelty
        self.progress = sum([masks[name] for name in progress])
        # A field can be empty, as hotspots are on a large board. Its advisor has nothing to say.
        self._appoint(
            [each for each in advisors if not each.improves or masks[each.improves]], masks
        )
        self._feature_count = len(self._owned)
        self._features = cython.cast(cython.pp_void, self._arena.words(len(self._owned)))
        for number, feature in enumerate(self._owned):
            for needed in feature.needs:
                if needed not in self._owned[:number]:
                    first, then = type(needed).__name__, type(feature).__name__
                    raise ValueError(f"{then} reads {first}, which must come before it")
            self._features[number] = cython.cast(cython.p_void, feature)

    def _lay_out(self, fields: Fields, tie_breaks: Fields) -> dict[str, int]:
        """Give each feature its unit, and return the bits of each of the `fields`."""
        masks: dict[str, int] = {}
        shift = int(SCORE_BITS)
        for name, feature in [*fields.items(), *tie_breaks.items()]:
            if feature is None:
                masks[name] = 0
                continue
            self._owned.append(feature)
            width = int(feature.ceiling).bit_length()
            if width > shift and name in fields:
                raise ValueError(f"the field {name!r} needs {width} bits, and {shift} are left")
            if width <= shift:
                shift -= width
                feature.unit = 2**shift
            if name in fields:
                masks[name] = (2**width - 1) * 2**shift
        return masks

    def _appoint(self, advisors: Sequence[Advice], masks: Mapping[str, int]) -> None:
        self.advisor_count = len(advisors)
        self.advisors = cython.cast(
            Advisors, self._arena.allocate(len(advisors) * cython.sizeof(Advisor))
        )
        for number, advice in enumerate(advisors):
            if len(advice.holds) > MOST_HOLDS:
                raise ValueError(
                    f"an advisor can hold {MOST_HOLDS} fields, not {len(advice.holds)}"
                )
            self.advisors[number].improves = masks[advice.improves] if advice.improves else 0
            for i, name in enumerate(advice.holds):
                self.advisors[number].holds[i] = masks[name]
            self.advisors[number].by_merit = advice.by_merit
            self.advisors[number].fallback = advice.fallback
            if advice.source is not None:
                self.advisors[number].advice = advice.source.advice = 1 << number
                self._owned.append(advice.source)

    def begin(self, position: Bits, reach: Bits, player: int) -> None:
        for i in range(self._feature_count):
            cython.cast(Feature, self._features[i]).begin(position, reach, player)

    def rate(self, moves: Moves, count: int) -> None:
        for i in range(self._feature_count):
            cython.cast(Feature, self._features[i]).rate(moves, count)
