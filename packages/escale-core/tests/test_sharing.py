"""The engine's short cuts for speed do not show."""

import attrs
import pytest

import escale_core as core
from escale_core._engine.sharing import shared


def test_a_state_made_by_an_action_cannot_be_changed():
    game = core.Game.new(["Ada", "Basile"], seed=1)
    game.act(0, core.Roll())
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        game.position._state.mover = 1


def test_a_shared_event_keeps_the_types_that_it_was_asked_for():
    rolled = shared(core.DieRolled)
    assert rolled(True, 3).seat is True
    assert type(rolled(1, 3).seat) is int
    assert rolled(1, 3) is rolled(1, 3)
