"""The finders of this package, by technique."""

from __future__ import annotations

from sokoban.puzzles.common.technique import Finder
from sokoban.puzzles.sudoku.chains import almost_locked, forcing, loops
from sokoban.puzzles.sudoku.chains.death_blossom import death_blossom
from sokoban.puzzles.sudoku.chains.kraken import kraken_fish
from sokoban.puzzles.sudoku.chains.remote_pairs import remote_pair

FINDERS: dict[str, Finder] = {
    "remote-pair": remote_pair,
    "x-chain": loops.x_chain,
    "xy-chain": loops.xy_chain,
    "nice-loop": loops.nice_loop,
    "grouped-nice-loop": loops.grouped_nice_loop,
    "als-xz": almost_locked.als_xz,
    "als-xy-wing": almost_locked.als_xy_wing,
    "als-chain": almost_locked.als_chain,
    "death-blossom": death_blossom,
    "kraken-fish": kraken_fish,
    "forcing-chain": forcing.forcing_chain,
    "forcing-net": forcing.forcing_net,
}
