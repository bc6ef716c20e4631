"""What the lists and the statistics need to know of one game."""

import re
from typing import Any

import attrs

import escale_core as core
from escale_core._study.bluffs import LEAST, gain_of_move
from escale_core.display._story import noted_time
from escale_core.play.solo.challenges import steps_of

# The keys that playing here adds to a record's `meta`.
PEOPLE = "people"  # By seat: a remembered player's id, or "" for a guest or a bot.
RUNG = "ladder_table"  # The key of a table of the ladder.
LADDER = "ladder"  # In older records, its number in the order of that time, from 1.
DAY = "day"  # The date of a day's game, as in 2026-12-25.
PRACTICE = "practice"  # Why it counts in no statistics: "try_again", "seen", "copy" or "again".


@attrs.frozen
class Summary:
    """One game. Each tuple is by seat.

    Attributes:
        record: The name of its record, or `""`.
        started: When it began, in seconds since 1970.
        timed: Whether the record itself says when.
        seats: `"human"`, a bot's name, or `""` if the record does not say.
        people: The players' ids, or `None` if the record has only their names.
        own_win: Whether the winner won it by their own play, and not by a stand-in's.
        begun: Whether a person has rolled the die.
        home: The discs that have reached the centre, out of `discs`.
        moves: The moves of a face-down disc, less a stand-in's and a person's bluffs. Counted
            only in a finished game.
        own_moves: Those in which the disc was the mover's own.
        ladder: The ladder's step, or 0.
        opens: The highest step that a win counts for.
        head_start: The discs that were home at the start.
        day: The date, for a day's game.
    """

    record: str
    started: float
    timed: bool
    players: tuple[str, ...]
    seats: tuple[str, ...]
    people: tuple[str, ...] | None
    winner: int | None
    own_win: bool
    begun: bool
    turn: int
    discs: int
    home: tuple[int, ...]
    moves: tuple[int, ...]
    own_moves: tuple[int, ...]
    ladder: int
    opens: int
    head_start: tuple[int, ...]
    day: str
    practice: bool

    def won_by(self, seat: int) -> bool:
        """Whether this seat's player is credited with the win."""
        return self.winner == seat and self.own_win

    def memory(self, seat: int) -> float | None:
        """The share of a player's moves that were of their own discs, if they made any."""
        return self.own_moves[seat] / self.moves[seat] if self.moves[seat] else None


def summarise(game: core.Game | core.Log, saved: float, record: str = "") -> Summary:
    """Sum up a game that was last `saved` then. A note of the wrong shape is passed over."""
    outcome = core.outcome(game)
    meta, count, events = game.meta, len(game.board.players), game.events
    seats = _words(meta.get("seats"), count) or ("",) * count
    moves, own_moves = [0] * count, [0] * count
    start = position = core.Position.from_events(events[:1])
    if game.winner is not None:
        for place, event in enumerate(events[1:], 1):
            sets_off = position.travel is None
            if isinstance(event, core.DiscMoved) and sets_off and outcome.is_own(event.seat, place):
                is_own = position.track[event.origin] == event.seat
                person = seats[event.seat] == "human"
                if is_own or not (person and gain_of_move(position, events) >= LEAST):
                    moves[event.seat] += 1
                    own_moves[event.seat] += is_own
            position = position.apply(event)
    (ladder, opens), day = steps_of(meta.get(RUNG), meta.get(LADDER), seats), meta.get(DAY)
    return Summary(
        record=record,
        started=start_time(meta.get("started"), record, saved),
        timed=_seconds(meta.get("started")) is not None,
        players=game.board.players,
        seats=seats,
        people=_words(meta.get(PEOPLE), count),
        winner=outcome.winner,
        own_win=outcome.own_win,
        begun=any(isinstance(e, core.DieRolled) and seats[e.seat] == "human" for e in events),
        turn=game.turn,
        discs=game.board.rules.discs,
        home=tuple(game.position.centre),
        moves=tuple(moves),
        own_moves=tuple(own_moves),
        ladder=ladder,
        opens=opens,
        head_start=start.centre,
        day=day if isinstance(day, str) else "",
        practice=bool(meta.get(PRACTICE)),
    )


def start_time(noted: object, record: str, saved: float) -> float:
    """When a game began: as its record notes, else as its name says, else when it was saved."""
    named = re.search(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)", record)
    return _seconds(noted) or _seconds(named and named.expand(r"\1T\2:\3:\4")) or saved


def _seconds(time: object) -> float | None:
    return None if (moment := noted_time(time)) is None else moment.timestamp()


def _words(value: Any, count: int) -> tuple[str, ...] | None:
    fits = isinstance(value, list | tuple) and len(value) == count
    return tuple(value) if fits and all(isinstance(word, str) for word in value) else None
