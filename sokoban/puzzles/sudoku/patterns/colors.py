"""Simple and Multi Colors: chains of conjugate pairs, whose cells alternate true and false."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from sokoban.puzzles.common.masks import members
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Link, Mark, Step
from sokoban.puzzles.sudoku.options import SudokuContext
from sokoban.puzzles.sudoku.patterns.board import PEERS, conjugate_pairs, digit_in
from sokoban.puzzles.sudoku.patterns.templates import eliminable_places
from sokoban.puzzles.sudoku.patterns.words import cells_text, conclusion

_LETTERS = (("A", "B"), ("C", "D"))


class _ColorCluster(NamedTuple):
    """The cells of its two colours, and the cells that each colour sees."""

    colors: tuple[int, int]
    sees: tuple[int, int]


@lru_cache(maxsize=256)
def _clusters(places: int) -> tuple[_ColorCluster, ...]:
    partners: dict[int, list[int]] = {}
    for _, one, other in conjugate_pairs(places):
        partners.setdefault(one, []).append(other)
        partners.setdefault(other, []).append(one)
    clusters = []
    while partners:
        colors, sees = [0, 0], [0, 0]
        waiting = [(min(partners), 0)]
        for cell, color in waiting:
            if cell in partners:
                colors[color] |= 1 << cell
                sees[color] |= PEERS[cell]
                waiting += [(partner, 1 - color) for partner in partners.pop(cell)]
        clusters.append(_ColorCluster((colors[0], colors[1]), (sees[0], sees[1])))
    return tuple(clusters)


def simple_colors(position: Position, context: SudokuContext) -> Iterator[Step]:
    for digit in eliminable_places(position):
        places = position.places[digit]
        for cluster in _clusters(places):
            colors, sees = cluster
            for color, letter in enumerate("AB"):
                if clashing := colors[color] & sees[color]:
                    reason = f"Among {cells_text(clashing)}, cells of {letter} see each other."
                    yield _step("0501", digit, places, (cluster,), reason, colors[color])
            if victims := places & sees[0] & sees[1] & ~(colors[0] | colors[1]):
                reason = "That rules out the cells which see both colours."
                yield _step("0500", digit, places, (cluster,), reason, victims)


def multi_colors(position: Position, context: SudokuContext) -> Iterator[Step]:
    for digit in eliminable_places(position):
        places = position.places[digit]
        for one, other in permutations(_clusters(places), 2):
            for color, cells in enumerate(one.colors):
                if cells & other.sees[0] and cells & other.sees[1]:
                    reason = f"Colour {'AB'[color]} sees both C and D, one of which is {digit}."
                    yield _step("0503", digit, places, (one, other), reason, cells)
        for one, other in combinations(_clusters(places), 2):
            victims, clashes = 0, []
            for first, second in product((0, 1), repeat=2):
                between = places & one.sees[1 - first] & other.sees[1 - second]
                if between and one.colors[first] & other.sees[second]:
                    victims |= between
                    clashes.append(
                        f"Colour {'AB'[first]} sees {'CD'[second]}, so {'BA'[first]} or "
                        f"{'DC'[second]} is {digit}."
                    )
            if victims:
                reason = f"{' '.join(clashes)} That rules out the cells which see both."
                yield _step("0502", digit, places, (one, other), reason, victims)


_NAMES = {
    "0500": "Simple Colors Trap",
    "0501": "Simple Colors Wrap",
    "0502": "Multi Colors 1",
    "0503": "Multi Colors 2",
}


def _step(
    code: str,
    digit: int,
    places: int,
    clusters: tuple[_ColorCluster, ...],
    reason: str,
    victims: int,
) -> Step:
    colors = [cells for cluster in clusters for cells in cluster.colors]
    colored = sum(colors)
    choices = "; and either ".join(
        f"colour {first} ({cells_text(cluster.colors[0])}) or colour {second} "
        f"({cells_text(cluster.colors[1])}) is all {digit}s"
        for cluster, (first, second) in zip(clusters, _LETTERS, strict=False)
    )
    pairs = {(one, other) for _, one, other in conjugate_pairs(places) if colored >> one & 1}
    eliminations = digit_in(victims, digit)
    return Step(
        technique=_NAMES[code],
        text=f"Houses with just two places for {digit} link cells in alternate colours: either "
        f"{choices}. {reason} {conclusion(eliminations)}",
        eliminations=eliminations,
        code=code,
        digits=(digit,),
        cells=tuple(members(colored)),
        marks=tuple(Mark("group", digit_in(cells, digit), i) for i, cells in enumerate(colors)),
        links=tuple(Link(((one, digit),), ((other, digit),), True) for one, other in sorted(pairs)),
    )
