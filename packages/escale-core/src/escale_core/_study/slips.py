"""Finds the slips of memory in a log."""

from collections.abc import Iterable, Iterator
from typing import Literal

import attrs

from escale_core._engine import events as ev
from escale_core._engine.state import begin

SlipKind = Literal["wrong_disc", "missed_challenge", "false_accusation"]


@attrs.frozen
class Slip:
    """A lapse of memory, or what looks like one.

    Attributes:
        kind: Moving another's disc, allowing such a move, or challenging a right one.
        seat: Who slipped.
        turn: In which turn, from 1.
        step: The number of events up to and including the slip.
        gain: In a review, the chance to win that it gave the seat, if it helped; else 0. A wrong
            disc that helped is a bluff, and a missed challenge that helped is a wise pass.
    """

    kind: SlipKind
    seat: int
    turn: int
    step: int
    gain: float = 0.0


def find_slips(events: Iterable[ev.Event]) -> Iterator[Slip]:
    """The slips in a checked log, in order."""
    start, *rest = events
    assert isinstance(start, ev.GameStarted)
    owners, turn, wrong = dict(begin(start).track), 0, False
    moved_to: int | None = None  # Where this turn's disc is. A later leg is no new choice.
    for step, event in enumerate(rest, 2):
        if type(event) is ev.TurnStarted:
            turn, moved_to = turn + 1, None
        elif type(event) is ev.DiscMoved:
            owner = owners[event.to] = owners.pop(event.origin)
            if moved_to is None and (wrong := owner != event.seat):
                yield Slip("wrong_disc", event.seat, turn, step)
            moved_to = event.to
        elif type(event) is ev.DiscEntered:
            owners[event.to], moved_to = event.seat, event.to
        elif type(event) is ev.DiscReturned and moved_to is not None:
            owners[event.to] = owners.pop(moved_to)
        elif type(event) is ev.MoveAllowed and wrong:
            yield Slip("missed_challenge", event.seat, turn, step)
        elif type(event) is ev.MoveChallenged and not wrong:
            yield Slip("false_accusation", event.seat, turn, step)
