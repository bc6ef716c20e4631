"""The tables that the game sets by itself: the ladder's, and each day's."""

from datetime import date
from hashlib import blake2b

import attrs

from escale_core.play import later


@attrs.frozen
class Step:
    """One table of the ladder. Its `name` is in English."""

    name: str
    bots: tuple[str, ...]


# In the order of how often `medium` wins there. Records name a step by its number.
STEPS = (
    Step(later("The beach"), ("easy",)),
    Step(later("The rock pools"), ("medium",)),
    Step(later("The jetty"), ("easy", "medium")),
    Step(later("The fish market"), ("hard",)),
    Step(later("The wreck"), ("expert",)),
    Step(later("The old quay"), ("easy", "medium", "hard")),
    Step(later("The open sea"), ("hard", "expert")),
    Step(later("The lighthouse"), ("medium", "hard", "expert")),
)
# Every release must set the same game on a date, so these and `day_seed` never change.
_DAY_BOTS = (("easy", "medium"), ("medium", "hard"), ("easy", "hard"), ("easy", "medium", "hard"))


def today() -> str:
    """The date on this computer, as records hold it."""
    return date.today().isoformat()


def day_seed(day: str) -> int:
    """The seed of a date's dice."""
    return int.from_bytes(blake2b(day.encode(errors="replace"), digest_size=6).digest(), "big")


def day_bots(day: str) -> tuple[str, ...]:
    """A date's opponents."""
    return _DAY_BOTS[day_seed(day) % len(_DAY_BOTS)]
