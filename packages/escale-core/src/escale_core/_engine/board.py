"""The table: who plays, under which options, on what ring."""

import re
from collections.abc import Container, Iterable
from typing import Annotated, Literal, get_args

import attrs

from escale_core._engine.ranges import DISCS, GAPS, NAME_LENGTH, PLAYERS, Name, Range, whole
from escale_core._errors import SetupError, phrase, quote

Penalty = Literal["lose_turn", "skip_next"]

_A_SEAT = phrase("a seat")
_USUAL_GAP = {2: 11, 3: 7, 4: 6}
# More empty spaces than the die has pips, so that no leg can go a whole lap.
_SPARE_SPACES = 7
NOT_IN_A_NAME = r"\u0000-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069"
_FORBIDDEN = re.compile(rf"[{NOT_IN_A_NAME}\ud800-\udfff]")


def _gap(value: int) -> int:
    return whole(value, "gap", GAPS)


def _discs(value: int) -> int:
    return whole(value, "discs", DISCS)


def _names(players: Iterable[str]) -> tuple[str, ...]:
    if isinstance(players, str | bytes) or not isinstance(players, Iterable):
        raise SetupError(
            phrase("the players must be a list of names, not {value}", value=quote(players))
        )
    names = tuple(players)
    if len(names) not in PLAYERS:
        raise SetupError(phrase("Escale is for 2 to 4 players, not {count}", count=len(names)))
    for name in names:
        if not isinstance(name, str):
            raise SetupError(phrase("a name must be text, not {value}", value=quote(name)))
        if len(name) not in NAME_LENGTH:
            raise SetupError(
                phrase(
                    "a name must have 1 to 40 characters: {value} has {count}",
                    value=quote(name),
                    count=len(name),
                )
            )
        if found := _FORBIDDEN.search(name):
            raise SetupError(
                phrase(
                    "the name {value} holds U+{point}: control characters, lone surrogates "
                    "and direction overrides are not allowed",
                    value=quote(name),
                    point=f"{ord(found[0]):04X}",
                )
            )
    return names


@attrs.frozen
class Rules:
    """The table options.

    Attributes:
        gap: Black spaces between two entries, 3 to 20.
        discs: Discs for each player, 1 to 5.
        penalty: A player caught moving another's disc loses that turn (`"lose_turn"`),
            or the next one too (`"skip_next"`).
    """

    gap: Annotated[int, GAPS] = attrs.field(converter=_gap)
    discs: Annotated[int, DISCS] = attrs.field(converter=_discs)
    penalty: Penalty

    def __attrs_post_init__(self) -> None:
        if self.penalty not in get_args(Penalty):
            raise SetupError(
                phrase(
                    "penalty must be lose_turn or skip_next, not {value}", value=quote(self.penalty)
                )
            )


@attrs.frozen
class Board:
    """What stays the same through a game.

    Attributes:
        players: The names, by seat.
        rules: The table options.
        size: Spaces on the ring, entries included.
        entries: Each seat's entry.
    """

    players: Annotated[tuple[Name, ...], PLAYERS] = attrs.field(converter=_names)
    rules: Rules
    size: int = attrs.field(init=False, eq=False, repr=False)
    entries: tuple[int, ...] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.rules, Rules):
            raise SetupError(
                phrase("the rules must be a Rules, not {value}", value=quote(self.rules))
            )
        count, gap = len(self.players), self.rules.gap
        size, discs = count * (gap + 1), count * self.rules.discs
        if count * gap <= discs or size < discs + _SPARE_SPACES:
            raise SetupError(
                phrase(
                    "a ring of {size} spaces ({black} of them black) is too small for {discs} "
                    "discs: widen the gap or play with fewer discs",
                    size=size,
                    black=count * gap,
                    discs=discs,
                )
            )
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "entries", tuple(range(0, size, gap + 1)))

    @classmethod
    def new(
        cls,
        players: Iterable[str],
        *,
        gap: int | None = None,
        discs: int = 3,
        penalty: Penalty = "lose_turn",
    ) -> "Board":
        """A board with the usual options for that many players, unless told otherwise."""
        names = _names(players)
        return cls(names, Rules(_USUAL_GAP[len(names)] if gap is None else gap, discs, penalty))

    @property
    def seats(self) -> range:
        """The seat numbers, in order of play."""
        return range(len(self.players))

    def route(self, occupied: Container[int], origin: int, pips: int) -> tuple[int, ...]:
        """The empty spaces that a disc counts from `origin`. It lands on the last."""
        counted = []
        space, size = origin, self.size
        while pips > 0:
            space = (space + 1) % size
            if space not in occupied:
                counted.append(space)
                pips -= 1
        return tuple(counted)

    def progress(self, seat: int, space: int) -> int:
        """How far `space` lies past the seat's entry. Home is at `size`."""
        return (space - self.entries[seat]) % self.size


def check_seat(board: Board, seat: object, what: str = _A_SEAT) -> int:
    """The seat as a plain `int`, if the board has it."""
    if type(seat) is int and 0 <= seat < len(board.players):
        return seat
    return whole(seat, what, Range(0, len(board.players) - 1))
