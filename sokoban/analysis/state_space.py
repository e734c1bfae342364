"""`state_space`: every state of a small level, with the exact pushes left in each."""

from __future__ import annotations

from array import array
from dataclasses import dataclass

import numpy
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from sokoban.errors import TooManyStates
from sokoban.model import Level
from sokoban.state import State

MOST_STATES = 1_000_000
"""They take about 200 bytes each, and a few seconds in all."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class StateSpace:
    """The outcome of `state_space`. A state's number is its place in `states`."""

    states: list[State]
    """In order of the pushes that it takes to get there, so the start is first."""
    distance: NDArray[numpy.int32]
    """The fewest pushes that solve each state, or -1 if it is dead."""
    graph: csr_matrix
    """Has a 1 in row i and column j if one push leads from state i to state j."""

    def __repr__(self) -> str:
        return f"<StateSpace: {len(self.states):,} states, {self.graph.nnz:,} pushes>"


def state_space(level: Level | State, *, max_states: int = MOST_STATES) -> StateSpace:
    """Find every state that pushes can reach, dead ones too, with no detector's help.

    Raises:
        TooManyStates: There are more than `max_states`.
    """
    states = [level if isinstance(level, State) else level.start]
    numbers = {states[0]: 0}
    children, starts = array("q"), array("q", [0])
    for state in states:
        for push in state.pushes():
            child = state.after(push)
            children.append(numbers.setdefault(child, len(states)))
            if len(numbers) > len(states):
                states.append(child)
        starts.append(len(children))
        if len(states) > max_states:
            raise TooManyStates(
                f"the level has more than {max_states:,} states; raise max_states to go on"
            )
    shape = len(states), len(states)
    graph = csr_matrix((numpy.ones(len(children), numpy.int32), children, starts), shape=shape)
    graph.sort_indices()
    distance = numpy.full(len(states), -1, numpy.int32)
    if solved := [number for number, state in enumerate(states) if state.solved]:
        pushes = dijkstra(graph.T, indices=solved, unweighted=True, min_only=True)
        distance[numpy.isfinite(pushes)] = pushes[numpy.isfinite(pushes)]
    return StateSpace(states=states, distance=distance, graph=graph)
