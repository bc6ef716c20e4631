"""Where rolls come from."""

import enum
import secrets
from hashlib import blake2b

from escale_core._engine.ranges import whole


class Dice(enum.Enum):
    """What may be given in place of a seed."""

    FRESH = "fresh"
    """A new seed, drawn by the system."""
    HOST = "host"
    """No seed: the host supplies each roll, as `game.act(seat, Roll(), die=4)`."""


# Seeds of this size pass whole through JavaScript's numbers.
SEED_BITS = 53


def choose_seed(seed: int | Dice | None) -> int | None:
    """The seed to roll with, or `None` if the host rolls."""
    if seed is Dice.HOST:
        return None
    if seed is None or seed is Dice.FRESH:
        return secrets.randbits(SEED_BITS)
    return whole(seed, "the seed")


def roll(seed: int, rolls_before: int) -> int:
    """A roll. Saved games go on by this formula, so it must never change."""
    digest = blake2b(b"%d:%d" % (seed, rolls_before), digest_size=8).digest()
    return int.from_bytes(digest, "big") % 6 + 1
