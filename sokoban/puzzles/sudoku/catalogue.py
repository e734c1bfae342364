"""The sudoku techniques in their default order, with the levels and scores of HoDoKu 2.2."""

from __future__ import annotations

from collections.abc import Iterator

from sokoban.puzzles.common.technique import Technique

# A heading gives the category and the package that finds the steps. A line under it gives the
# id, level, score, default switch, library codes and name.
_TABLE = """
[Singles: basics]
full-house               Easy        4 on  0000            Full House
naked-single             Easy        4 on  0003            Naked Single
hidden-single            Easy       14 on  0002            Hidden Single
[Intersections: basics]
locked-pair              Medium     40 on  0110            Locked Pair
locked-triple            Medium     60 on  0111            Locked Triple
pointing                 Medium     50 on  0100            Locked Candidates Type 1 (Pointing)
claiming                 Medium     50 on  0101            Locked Candidates Type 2 (Claiming)
[Subsets: basics]
naked-pair               Medium     60 on  0200            Naked Pair
naked-triple             Medium     80 on  0201            Naked Triple
hidden-pair              Medium     70 on  0210            Hidden Pair
hidden-triple            Medium    100 on  0211            Hidden Triple
naked-quadruple          Hard      120 on  0202            Naked Quadruple
hidden-quadruple         Hard      150 on  0212            Hidden Quadruple
large-subset             Hard      200 on  -               Large Subset
[Basic Fish: patterns]
x-wing                   Hard      140 on  0300            X-Wing
swordfish                Hard      150 on  0301            Swordfish
jellyfish                Hard      160 on  0302            Jellyfish
squirmbag                Unfair    470 off 0303            Squirmbag
whale                    Unfair    470 off 0304            Whale
leviathan                Unfair    470 off 0305            Leviathan
[Chains and Loops: chains]
remote-pair              Hard      110 on  0703            Remote Pair
[Uniqueness: patterns]
bug-plus-1               Hard      100 on  0610            Bivalue Universal Grave + 1
[Single Digit Patterns: patterns]
skyscraper               Hard      130 on  0400            Skyscraper
2-string-kite            Hard      150 on  0401,0404       2-String Kite
turbot-fish              Hard      120 on  0403            Turbot Fish
empty-rectangle          Hard      120 on  0402,0405       Empty Rectangle
[Wings: patterns]
w-wing                   Hard      150 on  0803            W-Wing
xy-wing                  Hard      160 on  0800            XY-Wing
xyz-wing                 Hard      180 on  0801            XYZ-Wing
[Uniqueness: patterns]
uniqueness-test-1        Hard      100 on  0600            Uniqueness Test 1
uniqueness-test-2        Hard      100 on  0601            Uniqueness Test 2
uniqueness-test-3        Hard      100 on  0602            Uniqueness Test 3
uniqueness-test-4        Hard      100 on  0603            Uniqueness Test 4
uniqueness-test-5        Hard      100 on  0604            Uniqueness Test 5
uniqueness-test-6        Hard      100 on  0605            Uniqueness Test 6
hidden-rectangle         Hard      100 on  0606            Hidden Rectangle
avoidable-rectangle-1    Hard      100 on  0607            Avoidable Rectangle Type 1
avoidable-rectangle-2    Hard      100 on  0608            Avoidable Rectangle Type 2
[Finned/Sashimi Fish: patterns]
finned-x-wing            Hard      130 on  0310            Finned X-Wing
sashimi-x-wing           Hard      150 on  0320            Sashimi X-Wing
finned-swordfish         Unfair    200 on  0311            Finned Swordfish
sashimi-swordfish        Unfair    240 on  0321            Sashimi Swordfish
finned-jellyfish         Unfair    250 on  0312            Finned Jellyfish
sashimi-jellyfish        Unfair    260 on  0322            Sashimi Jellyfish
finned-squirmbag         Unfair    470 off 0313            Finned Squirmbag
sashimi-squirmbag        Unfair    470 off 0323            Sashimi Squirmbag
finned-whale             Unfair    470 off 0314            Finned Whale
sashimi-whale            Unfair    470 off 0324            Sashimi Whale
finned-leviathan         Unfair    470 off 0315            Finned Leviathan
sashimi-leviathan        Unfair    470 off 0325            Sashimi Leviathan
[Miscellaneous: patterns]
sue-de-coq               Unfair    250 on  1101            Sue de Coq
[Coloring: patterns]
simple-colors            Hard      150 on  0500,0501       Simple Colors
multi-colors             Hard      200 on  0502,0503       Multi Colors
[Chains and Loops: chains]
x-chain                  Unfair    260 on  0701            X-Chain
xy-chain                 Unfair    260 on  0702            XY-Chain
nice-loop                Unfair    280 on  0706,0707,0708  Nice Loop/AIC
grouped-nice-loop        Unfair    300 on  0709,0710,0711  Grouped Nice Loop/AIC
[Almost Locked Sets: chains]
als-xz                   Unfair    300 on  0901            Almost Locked Set XZ-Rule
als-xy-wing              Unfair    320 on  0902            Almost Locked Set XY-Wing
als-chain                Unfair    340 on  0903            Almost Locked Set Chain
death-blossom            Unfair    360 off 0904            Death Blossom
[Franken Fish: patterns]
franken-x-wing           Unfair    300 on  0330            Franken X-Wing
franken-swordfish        Unfair    350 on  0331            Franken Swordfish
franken-jellyfish        Unfair    370 off 0332            Franken Jellyfish
franken-squirmbag        Extreme   470 off 0333            Franken Squirmbag
franken-whale            Extreme   470 off 0334            Franken Whale
franken-leviathan        Extreme   470 off 0335            Franken Leviathan
[Finned Franken Fish: patterns]
finned-franken-x-wing    Unfair    390 on  0340            Finned Franken X-Wing
finned-franken-swordfish Unfair    410 on  0341            Finned Franken Swordfish
finned-franken-jellyfish Unfair    430 off 0342            Finned Franken Jellyfish
finned-franken-squirmbag Extreme   470 off 0343            Finned Franken Squirmbag
finned-franken-whale     Extreme   470 off 0344            Finned Franken Whale
finned-franken-leviathan Extreme   470 off 0345            Finned Franken Leviathan
[Mutant Fish: patterns]
mutant-x-wing            Extreme   450 off 0350            Mutant X-Wing
mutant-swordfish         Extreme   450 off 0351            Mutant Swordfish
mutant-jellyfish         Extreme   450 off 0352            Mutant Jellyfish
mutant-squirmbag         Extreme   470 off 0353            Mutant Squirmbag
mutant-whale             Extreme   470 off 0354            Mutant Whale
mutant-leviathan         Extreme   470 off 0355            Mutant Leviathan
[Finned Mutant Fish: patterns]
finned-mutant-x-wing     Extreme   470 off 0360            Finned Mutant X-Wing
finned-mutant-swordfish  Extreme   470 off 0361            Finned Mutant Swordfish
finned-mutant-jellyfish  Extreme   470 off 0362            Finned Mutant Jellyfish
finned-mutant-squirmbag  Extreme   470 off 0363            Finned Mutant Squirmbag
finned-mutant-whale      Extreme   470 off 0364            Finned Mutant Whale
finned-mutant-leviathan  Extreme   470 off 0365            Finned Mutant Leviathan
[Last Resort: chains]
kraken-fish              Extreme   500 off 0371,0372       Kraken Fish
forcing-chain            Extreme   500 on  1301,1302       Forcing Chain
forcing-net              Extreme   700 on  1303,1304       Forcing Net
[Last Resort: patterns]
template-set             Extreme 10000 off 1201            Template Set
template-delete          Extreme 10000 off 1202            Template Delete
[Last Resort: basics]
trial                    Extreme   800 on  -               Trial
brute-force              Extreme 10000 on  -               Brute Force
"""


def _read_table() -> Iterator[Technique]:
    category = family = ""
    for line in _TABLE.strip().splitlines():
        if line.startswith("["):
            category, family = line.strip("[]").split(": ")
            continue
        key, level, score, switch, codes, name = line.split(maxsplit=5)
        yield Technique(
            id=key,
            name=name,
            category=category,
            level=level,
            score=int(score),
            enabled=switch == "on",
            module=f"sokoban.puzzles.sudoku.{family}.finders",
            codes=() if codes == "-" else tuple(codes.split(",")),
            needs_unique=category == "Uniqueness",
            only_9x9=family != "basics",
        )


CATALOGUE = tuple(_read_table())
ALIASES = {
    **{f"Unique Rectangle Type {n}": f"uniqueness-test-{n}" for n in range(1, 7)},
    "Naked Quad": "naked-quadruple",
    "Hidden Quad": "hidden-quadruple",
    "Locked Candidates Type 1": "pointing",
    "Locked Candidates Type 2": "claiming",
    "Pointing Pair": "pointing",
    "Box/Line Reduction": "claiming",
    "BUG+1": "bug-plus-1",
    "Two-String Kite": "2-string-kite",
    "Y-Wing": "xy-wing",
    "Simple Coloring": "simple-colors",
    "Multi-Coloring": "multi-colors",
    "ALS XY-Chain": "als-chain",
}
