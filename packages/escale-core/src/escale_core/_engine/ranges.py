"""The game's whole numbers and their ranges, shared by the checks and the JSON Schema."""

import operator
from typing import Annotated, Any

import attrs

from escale_core._errors import EscaleError, SetupError, phrase, quote


@attrs.frozen
class Range:
    """The least and greatest value of a number, or length of a name or list."""

    low: int
    high: int

    def __contains__(self, value: int) -> bool:
        return self.low <= value <= self.high


PLAYERS = Range(2, 4)
GAPS = Range(3, 20)
DISCS = Range(1, 5)
PIPS = Range(1, 6)
NAME_LENGTH = Range(1, 40)

Seat = Annotated[int, Range(0, PLAYERS.high - 1)]
Space = Annotated[int, Range(0, PLAYERS.high * (GAPS.high + 1) - 1)]
Pips = Annotated[int, PIPS]
Name = Annotated[str, NAME_LENGTH]


def whole(
    value: Any, what: str, within: Range | None = None, error: type[EscaleError] = SetupError
) -> int:
    """A plain `int` from any integer, such as NumPy's, but never from a bool or a float."""
    if type(value) is int and (within is None or within.low <= value <= within.high):
        return value
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None:
        raise error(
            phrase("{what} must be a whole number, not {value}", what=what, value=quote(value))
        )
    if within is not None and number not in within:
        raise error(
            phrase(
                "{what} must be from {low} to {high}, not {value}",
                what=what,
                low=within.low,
                high=within.high,
                value=quote(number),
            )
        )
    return number
