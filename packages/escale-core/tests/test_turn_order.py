"""Who is awaited, and which answers still count."""

import pytest
from games import NAMES

from escale_core import (
    Allow,
    Challenge,
    Dice,
    Enter,
    Game,
    Phase,
    Roll,
    StaleActionError,
    Table,
)


def first_move(first):
    """A game of four, in which the first move of a face-down disc awaits its answers."""
    game = Game.new(NAMES, seed=Dice.HOST, first=first, discs=1)
    for _ in NAMES:
        game.act(game.mover, Roll(), die=1)
        game.act(game.mover, Enter())
    game.act(first, Roll(), die=1)
    game.act(first, game.legal_actions(first)[-1])
    assert game.phase is Phase.CHALLENGE
    return game


@pytest.mark.parametrize(
    ("mover", "opponents"), [(0, (1, 2, 3)), (1, (2, 3, 0)), (2, (3, 0, 1)), (3, (0, 1, 2))]
)
def test_opponents_are_awaited_clockwise_from_the_mover(mover, opponents):
    game = first_move(mover)
    assert game.waiting_for == game.view(mover).waiting_for == opponents
    game.act(opponents[1], Allow())
    assert game.waiting_for == (opponents[0], opponents[2])


def test_a_table_refuses_an_action_that_was_chosen_in_an_earlier_turn():
    table = Table.new(["human", "human"], seed=Dice.HOST)
    shown = table.game.step
    for seat in (0, 1):
        table.act(seat, Roll(), die=1, at=table.game.step)
        table.act(seat, Enter())
    before = table.game.events
    with pytest.raises(StaleActionError):
        table.act(0, Roll(), die=1, at=shown)
    assert table.game.events == before


def test_one_opponents_allow_does_not_void_anothers_challenge_at_a_table():
    table = Table(first_move(2), ["human"] * 4)
    shown = table.game.step
    table.act(3, Allow(), at=shown)
    with pytest.raises(StaleActionError):
        table.act(3, Allow(), at=shown)
    assert table.act(1, Challenge(), at=shown)[0].seat == 1
