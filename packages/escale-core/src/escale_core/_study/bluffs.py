"""Tells a slip that did harm from a wrong disc that helped its mover, or a wise pass."""

from collections.abc import Iterator, Sequence

import attrs

from escale_core._engine import events as ev
from escale_core._engine.position import Position
from escale_core._study.slips import Slip, find_slips
from escale_core.bots._outlook import Outlook

LEAST = 0.00051  # A smaller change in a chance would be shown as 0 points.
_USUAL = Outlook()


def judged_slips(events: Sequence[ev.Event], outlook: Outlook = _USUAL) -> Iterator[Slip]:
    """The slips in a checked log, each with its `gain`."""
    position = Position.from_events(events[:1])
    for slip in find_slips(events):
        for event in events[position.step : slip.step - 1]:
            position = position.apply(event)
        gain = 0.0
        if slip.kind == "wrong_disc":
            gain = gain_of_move(position, events, outlook)
        elif slip.kind == "missed_challenge":
            gain = outlook.allowed(position)[slip.seat] - outlook.challenged(position)[slip.seat]
        yield attrs.evolve(slip, gain=gain) if gain >= LEAST else slip


def gain_of_move(
    position: Position, events: Sequence[ev.Event], outlook: Outlook = _USUAL
) -> float:
    """What the log's next move gave its mover, beside the best honest one.

    The dice of later legs do not count, and a catch undoes it.
    """
    mover, gain, unseen = position.mover, 0.0, attrs.evolve(outlook, catch=0.0)
    for event in events[position.step :]:
        if isinstance(event, ev.MoveChallenged):
            return 0.0
        if isinstance(event, ev.TurnStarted | ev.TurnSkipped | ev.GameWon | ev.DiscArrived):
            return gain
        after = position.apply(event)
        if isinstance(event, ev.DiscMoved):
            gain += unseen.chances(after)[mover] - unseen.chances(position)[mover]
        position = after
    return gain
