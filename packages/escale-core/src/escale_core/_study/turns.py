"""Sums up each turn in which a disc moved."""

import attrs

from escale_core._engine import events as ev
from escale_core._engine.position import Position
from escale_core._study.outcome import Outcome
from escale_core._study.review import PlayedBy, Review


def played_by(found: Outcome, seat: int, place: int) -> PlayedBy:
    """Who made the seat's action at `game.events[place]`."""
    if found.is_own(seat, place):
        return "player"
    return "stand_in" if place in found.by_stand_in[seat] else "clock"


def note_turn(turns: list[Review.Turn], before: Position, event: ev.Event, found: Outcome) -> None:
    """Add a turn for a disc's first leg, or bring the last one up to date."""
    if isinstance(event, ev.MoveChallenged):
        turns[-1] = attrs.evolve(turns[-1], challenger=event.seat)
    if not isinstance(event, ev.DiscEntered | ev.DiscMoved):
        return
    assert before.die is not None
    origin, home = (event.origin, event.home) if isinstance(event, ev.DiscMoved) else (None, False)
    if before.travel is not None:
        rolls = *turns[-1].rolls, before.die
        turns[-1] = attrs.evolve(turns[-1], rolls=rolls, to=event.to, home=home)
        return
    seat, by = event.seat, played_by(found, event.seat, before.step)
    owner = seat if origin is None else before.track[origin]
    turns.append(Review.Turn(before.turn, seat, by, (before.die,), origin, event.to, home, owner))
