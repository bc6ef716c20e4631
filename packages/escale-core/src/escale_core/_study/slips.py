"""Finds the slips of memory in a log."""

from collections.abc import Iterable, Iterator
from typing import Literal

import attrs

from escale_core._engine import events as ev
from escale_core._engine.state import begin, evolve

SlipKind = Literal["wrong_disc", "missed_challenge", "false_accusation"]


@attrs.frozen
class Slip:
    """A lapse of memory, or what looks like one: a record cannot tell it from a bluff.

    Attributes:
        kind: Moving another's disc, allowing such a move, or challenging a right one.
        seat: Who slipped.
        turn: In which turn, from 1.
        step: The number of events up to and including the slip.
    """

    kind: SlipKind
    seat: int
    turn: int
    step: int


def find_slips(events: Iterable[ev.Event]) -> Iterator[Slip]:
    """The slips in a checked log, in order."""
    start, *rest = events
    assert isinstance(start, ev.GameStarted)
    state, wrong = begin(start), False
    for event in rest:
        if type(event) is ev.DiscMoved and state.travel is None:
            wrong = state.track[event.origin] != event.seat
            if wrong:
                yield Slip("wrong_disc", event.seat, state.turn, state.step + 1)
        elif type(event) is ev.MoveAllowed and wrong:
            yield Slip("missed_challenge", event.seat, state.turn, state.step + 1)
        elif type(event) is ev.MoveChallenged and not wrong:
            yield Slip("false_accusation", event.seat, state.turn, state.step + 1)
        state = evolve(state, event)
