"""The tables that the game sets by itself: the ladder's, and each day's."""

from datetime import date
from hashlib import blake2b

import attrs

from escale_core.play import later


@attrs.frozen
class Step:
    """One table of the ladder. Records know it by its `key`. Its `name` is in English."""

    key: str
    name: str
    bots: tuple[str, ...]
    quick: bool = False


# From the easiest, as `benchmarks/fun.py` measures it. Two of Bulle make enough wrong moves
# for a beginner to call "Stop!", where one does not.
STEPS = (
    Step("beach", later("The beach"), ("easy", "easy"), quick=True),
    Step("pools", later("The rock pools"), ("medium",), quick=True),
    Step("jetty", later("The jetty"), ("easy", "medium"), quick=True),
    Step("market", later("The fish market"), ("hard",)),
    Step("wreck", later("The wreck"), ("expert",)),
    Step("cove", later("The cove"), ("trickster",)),
    Step("quay", later("The old quay"), ("easy", "medium", "hard")),
    Step("sea", later("The open sea"), ("hard", "expert")),
    Step("lighthouse", later("The lighthouse"), ("medium", "hard", "expert")),
)
# The tables that older records name by a number, with their bots.
_NUMBERED = (
    ("beach", "easy"), ("pools", "medium"), ("jetty", "easy medium"), ("market", "hard"),
    ("wreck", "expert"), ("quay", "easy medium hard"), ("sea", "hard expert"),
    ("lighthouse", "medium hard expert"),
)  # fmt: skip
# Every release must set the same game on a date, so these and `day_seed` never change.
_DAY_BOTS = (("easy", "medium"), ("medium", "hard"), ("easy", "hard"), ("easy", "medium", "hard"))


def steps_of(key: object, number: object, seats: tuple[str, ...]) -> tuple[int, int]:
    """A record's step, from 1, and the highest that its win counts for. Both may be 0.

    A game has no step once a seat is given to someone else. Whoever won a numbered table had won
    all those before it, wherever they stand now.
    """
    places = {step.key: place for place, step in enumerate(STEPS, 1)}
    if isinstance(key, str) and key in places:
        keys, bots = [key], STEPS[places[key] - 1].bots
    elif type(number) is int and 1 <= number <= len(_NUMBERED):
        keys, bots = [k for k, _ in _NUMBERED[:number]], tuple(_NUMBERED[number - 1][1].split())
    else:
        return 0, 0
    return (places[keys[-1]], max(places[k] for k in keys)) if seats == ("human", *bots) else (0, 0)


def today() -> str:
    """The date on this computer, as records hold it."""
    return date.today().isoformat()


def day_seed(day: str) -> int:
    """The seed of a date's dice."""
    return int.from_bytes(blake2b(day.encode(errors="replace"), digest_size=6).digest(), "big")


def day_bots(day: str) -> tuple[str, ...]:
    """A date's opponents."""
    return _DAY_BOTS[day_seed(day) % len(_DAY_BOTS)]
