"""Seeded draws, by the SplitMix64 generator.

Each seat has its own, so that one player's extra roll does not change the others' luck.
"""

from hashlib import blake2b

import numpy as np

from escale_core._engine.dice import choose_seed
from escale_core._engine.ranges import whole
from escale_core.fast._kernel.compiling import inlined
from escale_core.fast._kernel.state import MOST_SEATS, Record

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def key_for(seed: int | None) -> np.uint64:
    """64 bits made from a seed of any size, or from a fresh one."""
    number = choose_seed(None) if seed is None else whole(seed, "the seed")
    return np.uint64(int.from_bytes(blake2b(f"{number:x}".encode(), digest_size=8).digest()))


@inlined
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def give_dice(game: Record, key: np.uint64, number: int) -> None:
    """Seed the game's generators. Each `number` gives other dice."""
    for seat in range(MOST_SEATS):
        game.draws[seat] = _scramble(key + np.uint64(number * MOST_SEATS + seat) * _STRIDE)


@inlined
def draw(game: Record, count: int) -> int:
    """A number from 0 to `count - 1`, drawn by the seat that is to act."""
    game.draws[game.seat] += _STRIDE
    fraction = _scramble(game.draws[game.seat]) >> np.uint64(32)
    return int(np.int64(fraction) * count >> 32)


@inlined
def roll_die(game: Record) -> int:
    """The mover's next roll."""
    return 1 + draw(game, 6)
