"""How a feature-space search scores moves, files positions in cells, and takes advice."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

import cython
from cython.cimports.sokoban.native.memory import Arena
from cython.cimports.sokoban.planning.feature import Feature
from cython.cimports.sokoban.planning.move_evaluator import SCORE_BITS, Advisor, Advisors
from cython.cimports.sokoban.planning.novelty import Novelty

from sokoban.planning.advisor import Advice


class MoveEvaluator:
    def __init__(
        self,
        fields: Mapping[str, Sequence[tuple[int, Feature]]],
        cells: Collection[str] = (),
        advisors: Sequence[Advice] = (),
        novel_within: Collection[str] = (),
    ) -> None:
        """`fields` make up the score in falling priority, each a weighted sum of features.

        The fields named in `cells` decide a position's cell. A move's weight comes from the
        advisors, or from its novelty among positions equal in `novel_within`, never from both.
        """
        masks = dict.fromkeys(fields, 0)
        chain = []
        shift = int(SCORE_BITS)
        for name, terms in fields.items():
            chain += [feature for _, feature in terms]
            width = sum([weight * feature.ceiling for weight, feature in terms]).bit_length()
            if width > shift:
                continue  # on a huge board, the last tie-breakers have no room
            shift -= width
            masks[name] = (2**width - 1) * 2**shift
            for weight, feature in terms:
                feature.unit = weight * 2**shift
        self.features = chain[0]
        self.cell_mask = sum([masks[name] for name in cells])
        self.novelty: Novelty = None
        if novel_within:
            mask = sum([masks[name] for name in novel_within])
            self.novelty = Novelty(self.features.board, mask)
        advisors = [advice for advice in advisors if masks.get(advice.improves or "", True)]
        self.advisor_count = len(advisors)
        self._arena = Arena(self.features.board.budget)
        self.advisors = cython.cast(
            Advisors, self._arena.octets(len(advisors) * cython.sizeof(Advisor))
        )
        for number, advice in enumerate(advisors):
            self.advisors[number].improves = masks[advice.improves] if advice.improves else 0
            for i, name in enumerate(advice.holds):
                self.advisors[number].holds[i] = masks[name]
            self.advisors[number].by_merit = advice.by_merit
            self.advisors[number].fallback = advice.fallback
            if advice.source is not None:
                self.advisors[number].advice = advice.source.advice = 1 << number
                chain.append(advice.source)
        for i in range(1, len(chain)):
            chain[i - 1].following = chain[i]
