"""What games, positions and views tell, and the numbers that they accept."""

import pytest
from games import NAMES, THREE, played, position, wander

from escale_core import (
    Board,
    Dice,
    Enter,
    Game,
    IllegalActionError,
    Move,
    Peek,
    Phase,
    Position,
    Roll,
    SetupError,
    StaleActionError,
    Travel,
    load,
)


def test_progress_is_counted_from_each_seats_own_entry():
    board = Board.new(NAMES[:3])
    assert [board.progress(seat, 10) for seat in board.seats] == [10, 2, 18]


def test_a_view_of_a_won_game_names_the_winner():
    game = played("rear", "rear", gap=4, discs=1)
    assert game.view().winner == game.view(0).winner == game.winner is not None


def test_a_position_from_a_view_gives_every_view_that_the_game_does():
    game, seen = Game.new(NAMES[:3], seed=3, penalty="skip_next"), set()
    for seed in range(150):
        true = wander(game, 1, seed).position
        built = Position.from_view(true.view(), true.track)
        view = true.view(true.mover)
        assert built.view(true.mover) == view
        assert (view.turn, view.step, view.skips) == (game.turn, len(game.events), true.skips)
        seen |= {name for name in ("peeked", "skips", "travel") if getattr(view, name)}
    assert seen == {"peeked", "skips", "travel"}


def test_positions_that_differ_only_in_colours_hash_apart():
    one, other = position({3: 0, 5: 1, 9: 2}), position({3: 1, 5: 0, 9: 2})
    assert hash(one) == hash(position({9: 2, 5: 1, 3: 0}))
    assert hash(one) != hash(other)


def test_a_roll_has_six_outcomes_and_a_move_has_one():
    rolled = position({3: 0, 5: 1, 9: 2}).outcomes(0, Roll())
    assert [each.die for each in rolled] == [1, 2, 3, 4, 5, 6]
    assert rolled[0].outcomes(0, Move(3)) == (rolled[0].after(0, Move(3)),)


def test_a_disc_that_enters_onto_an_entry_travels_on_face_up():
    at = position({1: 1, 2: 1, 3: 2}, reserve=(1, 0, 0), die=5).after(0, Enter())
    assert (at.phase, at.travel) == (Phase.ROLL, Travel(None, 8, False))


@pytest.mark.parametrize("seat", [False, 0.0, "0", None])
def test_only_a_whole_number_names_the_seat_that_acts(seat):
    game = Game.new(NAMES[:2], seed=Dice.HOST)
    for act in (game.act, game.position.after):
        with pytest.raises(IllegalActionError, match="a seat must be a whole number"):
            act(seat, Roll(), die=1)


@pytest.mark.parametrize("action", [Move, Peek])
def test_only_a_whole_number_names_a_space(action):
    with pytest.raises(IllegalActionError, match="a space must be a whole number"):
        action(3.0)


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_off_the_table_has_no_view_and_no_stream(seat):
    game = Game.new(NAMES[:2])
    for look in (game.view, game.events_for):
        with pytest.raises(SetupError, match=f"from 0 to 1, not {seat}"):
            look(seat)


def test_since_runs_from_the_start_of_the_log_to_its_end():
    game = Game.new(NAMES[:2])
    assert [len(game.events_for(0, since)) for since in (0, 1, 2)] == [2, 1, 0]
    for since in (-1, 3):
        with pytest.raises(SetupError, match="since must be from 0 to 2"):
            game.events_for(0, since)


def test_at_must_be_a_step_that_the_game_has_reached():
    game = Game.new(NAMES[:2])
    for at in (-1, 0, 3):
        with pytest.raises(StaleActionError):
            game.act(0, Roll(), at=at)
    with pytest.raises(IllegalActionError, match="at must be a whole number"):
        game.act(0, Roll(), at="2")


def test_a_fork_takes_the_given_dice_and_otherwise_keeps_its_own():
    game = load(THREE, seed=5)
    assert [game.fork(seed).seed for seed in (None, 0, 9, Dice.HOST)] == [5, 0, 9, None]
    assert game.fork(meta={"club": "Brest"}).seed == 5
    assert Game.from_events(game.events, seed=9).seed == 9


def test_a_die_given_with_a_move_is_refused():
    with pytest.raises(IllegalActionError, match="only a roll takes a die"):
        position({3: 0, 5: 1, 9: 2}, die=1).after(0, Move(3), die=4)


def test_any_kind_of_integer_names_a_seat_and_the_event_holds_a_plain_one():
    class Zero:
        def __index__(self):
            return 0

    (rolled,) = Game.new(NAMES[:2], seed=1).act(Zero(), Roll())
    assert (type(rolled.seat), rolled.seat) == (int, 0)


@pytest.mark.parametrize("meta", [{"odds": float("nan")}, {"odds": float("inf")}, ["odds"]])
def test_notes_that_a_record_could_not_hold_are_refused_at_the_start(meta):
    with pytest.raises(SetupError, match="meta must"):
        Game.new(NAMES[:2], meta=meta)
