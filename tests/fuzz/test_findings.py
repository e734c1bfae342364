"""Inputs that once broke a parser, and the fuzzer's seeds. Neither needs atheris."""

import pytest
from fuzz.seeds import seeds
from fuzz.targets import TARGETS

SEEDS = seeds()
FINDINGS = {
    # These two took minutes, in a pattern that could match a run in many ways.
    "a line of commas": ("levels", b"," * 100 + b"!x\n"),
    "a long gap after a number": ("sudoku", b"1" + b" " * 200_000 + b"!x"),
    "a byte-order mark at the end": ("tectonic", b"ab\xff\xfe"),
    "a grid after [GivenMarks]": ("sudoku", b"13 13 24 24\n" * 4 + b"\n1...\n" + b"....\n" * 3),
}


@pytest.mark.parametrize(("target", "data"), FINDINGS.values(), ids=FINDINGS)
def test_a_finding_gives_a_result_or_a_clear_error(tmp_path, target, data):
    TARGETS[target](data, tmp_path)


@pytest.mark.parametrize("target", TARGETS)
def test_the_seeds_pass(tmp_path_factory, target):
    for data in SEEDS[target]:
        TARGETS[target](data, tmp_path_factory.mktemp(target))
