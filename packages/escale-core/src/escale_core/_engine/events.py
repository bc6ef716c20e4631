"""What can happen in a game. One event is one line of a record."""

from collections.abc import Mapping
from typing import Annotated, Any

import attrs

from escale_core._engine.board import Rules
from escale_core._engine.meta import freeze
from escale_core._engine.ranges import PLAYERS, Name, Pips, Seat, Space


def _tuple(items: Any) -> Any:
    return tuple(items) if isinstance(items, list) else items


@attrs.frozen
class Disc:
    """A disc whose colour can be seen."""

    space: Space
    owner: Seat


@attrs.frozen
class StartPosition:
    """Where the discs lie as a game from `Game.from_position` begins. The rest are in reserve.

    Attributes:
        track: The discs on the track.
        centre: Discs that have arrived, by seat.
        skips: The seats that will miss their next turn.
    """

    track: tuple[Disc, ...] = attrs.field(converter=_tuple)
    centre: tuple[int, ...] = attrs.field(converter=_tuple)
    skips: tuple[Seat, ...] = attrs.field(default=(), converter=_tuple)


@attrs.frozen
class GameStarted:
    """The first event. `meta` is the host's notes: no seat is shown it, and `==` ignores it.

    Only a game that begins from a position has `position`. Every seat is shown it.
    """

    players: Annotated[tuple[Name, ...], PLAYERS] = attrs.field(converter=_tuple)
    rules: Rules
    first: Seat
    meta: Mapping[str, Any] | None = attrs.field(default=None, converter=freeze, eq=False)
    position: StartPosition | None = None


@attrs.frozen
class TurnStarted:
    """A turn begins. Extra turns have one too."""

    seat: Seat


@attrs.frozen
class DieRolled:
    """The mover rolled for a leg."""

    seat: Seat
    value: Pips


@attrs.frozen
class DiscPeeked:
    """The mover looked under a disc. Only their own stream has its `owner`."""

    seat: Seat
    space: Space
    owner: Seat | None


@attrs.frozen
class PeekSkipped:
    """The mover rolled a six and chose not to look."""

    seat: Seat


@attrs.frozen
class DiscEntered:
    """A disc came out of the mover's reserve, face up."""

    seat: Seat
    to: Space


@attrs.frozen
class DiscMoved:
    """One leg of a move. With `home`, `to` is the mover's entry."""

    seat: Seat
    origin: Space
    to: Space
    home: bool


@attrs.frozen
class MoveAllowed:
    """An opponent let the move pass."""

    seat: Seat


@attrs.frozen
class MoveChallenged:
    """An opponent called "Stop!", and all saw that the disc is `owner`'s."""

    seat: Seat
    owner: Seat


@attrs.frozen
class DiscReturned:
    """After a right challenge, the disc went back to where it began the turn."""

    to: Space


@attrs.frozen
class DiscArrived:
    """A disc taken home was turned over in the centre, and counts for its owner."""

    owner: Seat


@attrs.frozen
class TurnSkipped:
    """A player who was caught missed a turn, under `skip_next`."""

    seat: Seat


@attrs.frozen
class GameWon:
    """The last event."""

    seat: Seat


Event = (
    GameStarted
    | TurnStarted
    | DieRolled
    | DiscPeeked
    | PeekSkipped
    | DiscEntered
    | DiscMoved
    | MoveAllowed
    | MoveChallenged
    | DiscReturned
    | DiscArrived
    | TurnSkipped
    | GameWon
)
"""Any event."""

# These names are part of the record format, so they stay the same if a class is renamed.
EVENT_NAMES: Mapping[type[Event], str] = {
    GameStarted: "game_started",
    TurnStarted: "turn_started",
    DieRolled: "die_rolled",
    DiscPeeked: "disc_peeked",
    PeekSkipped: "peek_skipped",
    DiscEntered: "disc_entered",
    DiscMoved: "disc_moved",
    MoveAllowed: "move_allowed",
    MoveChallenged: "move_challenged",
    DiscReturned: "disc_returned",
    DiscArrived: "disc_arrived",
    TurnSkipped: "turn_skipped",
    GameWon: "game_won",
}


def redact(event: Event, seat: int | None) -> Event:
    """The event as `seat` may see it; `None` is a spectator."""
    if type(event) is DiscPeeked and event.seat != seat:
        return DiscPeeked(event.seat, event.space, None)
    if type(event) is GameStarted:
        return GameStarted(event.players, event.rules, event.first, position=event.position)
    return event
