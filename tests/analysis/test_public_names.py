"""What the results hold can be named without knowing the package's layout."""

from dataclasses import is_dataclass
from typing import get_args, get_type_hints

import numpy
import pytest
from numpy.typing import NDArray

import sokoban
from sokoban.state import StateFactory

TYPE_CHECKING_ONLY = {"numpy": numpy, "NDArray": NDArray, "StateFactory": StateFactory}


def dataclasses_in(hint):
    if is_dataclass(hint):
        yield hint
    for part in get_args(hint):
        yield from dataclasses_in(part)


@pytest.mark.parametrize("name", sokoban.__all__)
def test_the_types_inside_public_results_are_public(name):
    if is_dataclass(public := getattr(sokoban, name)):
        for hint in get_type_hints(public, localns=TYPE_CHECKING_ONLY).values():
            for inner in dataclasses_in(hint):
                assert inner.__name__ in sokoban.__all__
                assert getattr(sokoban, inner.__name__) is inner
