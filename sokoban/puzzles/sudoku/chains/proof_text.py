"""Turns the numbers of a search into sentences, marks and links."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.position import Position
from sokoban.puzzles.common.step import Candidate, Link, Mark, Step
from sokoban.puzzles.sudoku.chains.link_graph import LinkGraph

Inference = tuple[int, list[int], int]
"""A literal, the literals that it follows from, and the reason if it makes a node true."""


def digits_in(candidates: Iterable[Candidate]) -> tuple[int, ...]:
    return tuple(sorted({digit for _, digit in candidates}))


class ProofText:
    """Words the proof of one step, and collects the marks and links that draw it."""

    def __init__(self, position: Position, graph: LinkGraph) -> None:
        self.grid = position.grid
        self.graph = graph
        self.links: dict[Link, None] = {}
        self.marks: dict[Mark, None] = {}
        self.sets: list[int] = []

    def node(self, number: int) -> tuple[Candidate, ...]:
        return self.candidates(self.graph.inside(number))

    def candidates(self, numbers: Iterable[int]) -> tuple[Candidate, ...]:
        return tuple(self.graph.candidate(number) for number in numbers)

    def claim(self, literal: int) -> str:
        """As a clause: "r1c1 is not 3", or "r1c1 or r1c2 is 3"."""
        node = self.node(literal >> 1)
        names = [self.grid.cell_name(cell) for cell, _ in node]
        digit = node[0][1]
        if literal & 1:
            return f"{listed(names, 'or')} is {digit}"
        return f"{listed(names)} {'are' if len(names) > 1 else 'is'} not {digit}"

    def place_of(self, unit: int) -> tuple[str, int]:
        """A unit's cell and 0, or its house and digit."""
        if unit < self.graph.cells:
            return self.grid.cell_name(unit), 0
        house, digit = divmod(unit - self.graph.cells, self.graph.side)
        return self.grid.houses[house].name, digit + 1

    def mark_set(self, number: int) -> str:
        """Mark an almost locked set, and name its cells."""
        _, cells, parts = self.graph.almost_locked(number)
        if number not in self.sets:
            inside = sorted(place for node in parts.values() for place in self.node(node))
            self.marks[Mark("group", tuple(inside), len(self.sets))] = None
            self.sets.append(number)
        return self.grid.cell_names(cells)

    def mark(self, literal: int, parents: Iterable[int] = ()) -> None:
        """Mark a literal as on or off, with a link from each of its parents."""
        node = self.node(literal >> 1)
        self.marks[Mark("on" if literal & 1 else "off", node)] = None
        for parent in parents:
            self.links[Link(self.node(parent >> 1), node, bool(literal & 1))] = None

    def follow(self, premise: int, inferences: Iterable[Inference]) -> str:
        """Whole sentences: "If ..., then ..., so ...", and a new one for each branch."""
        self.mark(premise)
        text = f"If {self.claim(premise)}"
        last = premise
        for literal, parents, reason in inferences:
            self.mark(literal, parents)
            if last in parents:
                text += ", then " if last == premise else ", so "
            else:
                text += f". Since {listed(self.claim(parent) for parent in parents)}, "
            text += self.claim(literal)
            if literal & 1:
                text += f" ({self._why(reason, literal, parents[0])})"
            last = literal
        return text + "."

    def chain(self, nodes: Sequence[int], reasons: Sequence[int]) -> str:
        """The sentences of an alternating chain. A reason of -1 is a weak link."""
        last = premise = 2 * nodes[0] + (reasons[0] < 0)
        inferences = []
        for node, reason in zip(nodes[1:], reasons, strict=False):
            inferences.append((2 * node + (reason >= 0), [last], reason))
            last = inferences[-1][0]
        return self.follow(premise, inferences)

    def step(self, **fields: Any) -> Step:
        cells = {cell: None for mark in self.marks for cell, _ in mark.candidates}
        return Step(cells=tuple(cells), marks=tuple(self.marks), links=tuple(self.links), **fields)

    def _why(self, reason: int, literal: int, parent: int) -> str:
        if reason >= self.graph.units:
            number = reason - self.graph.units
            parts = self.graph.almost_locked(number)[2]
            why = f"{self.mark_set(number)} hold all but one of {listed(parts)}"
            for node in {literal >> 1, parent >> 1}.difference(parts.values()):
                cell = self.grid.cell_name(self.node(node)[0][0])
                why += f", and see {cell} with all its other candidates"
            return why
        name, digit = self.place_of(reason)
        return f"no other place in {name}" if digit else "its last candidate"


def branch_by_branch(inferences: Iterable[Inference], goals: Iterable[int]) -> list[Inference]:
    """Reorder a proof so that each branch comes to its end before the next begins."""
    remaining = {inference[0]: inference for inference in inferences}
    ordered: list[Inference] = []

    def visit(literal: int) -> None:
        if inference := remaining.pop(literal, None):
            for parent in inference[1]:
                visit(parent)
            ordered.append(inference)

    for goal in goals:
        visit(goal)
    return ordered
