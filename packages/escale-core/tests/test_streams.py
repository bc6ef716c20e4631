"""What is refused in the events and views that come from outside."""

import pytest
from games import NAMES

from escale_core import (
    Dice,
    DiscPeeked,
    Enter,
    Game,
    IllegalEventError,
    Position,
    Roll,
    TurnStarted,
)


def entered():
    """A game of two, in which Ada has entered a disc on space 1."""
    game = Game.new(NAMES[:2], seed=Dice.HOST)
    game.act(0, Roll(), die=1)
    game.act(0, Enter())
    return game


def test_a_hidden_peek_cannot_stand_in_for_a_consequence():
    *before, due = entered().events
    assert due == TurnStarted(1)
    peek = DiscPeeked(0, 1, None)
    with pytest.raises(IllegalEventError, match="turn starts now"):
        Position.from_events([*before, peek])
    with pytest.raises(IllegalEventError, match="turn starts now"):
        Position.from_events(before).apply(peek)
