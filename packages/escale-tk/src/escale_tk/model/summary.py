"""What the lists and the statistics need to know of one game."""

from typing import Any

import attrs

import escale_core as core

# The keys that the desktop game adds to a record's `meta`.
PEOPLE = "people"  # By seat: a remembered player's id, or "" for a guest or a bot.
LADDER = "ladder"  # The step, from 1.
DAY = "day"  # The date of a day's game, as in 2026-12-25.
PRACTICE = "practice"  # Why it counts in no statistics: "try_again", "seen" or "copy".


@attrs.frozen
class Summary:
    """One game. Each tuple is by seat.

    Attributes:
        played: When it was last played, in seconds since 1970.
        seats: `"human"`, a bot's name, or `""` if the record does not say.
        people: The players' ids, or `None` if the record has only their names.
        begun: Whether a person has rolled the die.
        home: The discs that have reached the centre, out of `discs`.
        moves: The moves of a face-down disc. These are counted only in a finished game.
        own_moves: Those in which the disc was the mover's own.
        ladder: The ladder's step, or 0.
        day: The date, for a day's game.
    """

    played: float
    players: tuple[str, ...]
    seats: tuple[str, ...]
    people: tuple[str, ...] | None
    winner: int | None
    begun: bool
    turn: int
    discs: int
    home: tuple[int, ...]
    moves: tuple[int, ...]
    own_moves: tuple[int, ...]
    ladder: int
    day: str
    practice: bool

    def memory(self, seat: int) -> float | None:
        """The share of a player's moves that were of their own discs, if they made any."""
        return self.own_moves[seat] / self.moves[seat] if self.moves[seat] else None


def summarise(game: core.Game | core.Log, played: float) -> Summary:
    """Sum up a game. A note of the wrong shape is passed over."""
    meta, count, events = game.meta, len(game.board.players), game.events
    seats = _words(meta.get("seats"), count) or ("",) * count
    moves, own_moves = [0] * count, [0] * count
    if game.winner is not None:
        position = core.Position.from_events(events[:1])
        for event in events[1:]:
            if isinstance(event, core.DiscMoved) and position.travel is None:
                moves[event.seat] += 1
                own_moves[event.seat] += position.track[event.origin] == event.seat
            position = position.apply(event)
    ladder, day = meta.get(LADDER), meta.get(DAY)
    return Summary(
        played=played,
        players=game.board.players,
        seats=seats,
        people=_words(meta.get(PEOPLE), count),
        winner=game.winner,
        begun=any(isinstance(e, core.DieRolled) and seats[e.seat] == "human" for e in events),
        turn=game.turn,
        discs=game.board.rules.discs,
        home=tuple(game.position.centre),
        moves=tuple(moves),
        own_moves=tuple(own_moves),
        ladder=ladder if type(ladder) is int else 0,
        day=day if isinstance(day, str) else "",
        practice=bool(meta.get(PRACTICE)),
    )


def _words(value: Any, count: int) -> tuple[str, ...] | None:
    fits = isinstance(value, list | tuple) and len(value) == count
    return tuple(value) if fits and all(isinstance(word, str) for word in value) else None
