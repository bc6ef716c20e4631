import pytest
from games import NAMES, allow, position, roll

from escale_core import (
    Allow,
    Board,
    Challenge,
    Enter,
    Game,
    IllegalActionError,
    Move,
    Peek,
    Phase,
    Roll,
    SetupError,
    SkipPeek,
)

RIVALS = {12: 1, 20: 2}


@pytest.mark.parametrize(
    ("players", "entries", "size"), [(2, (0, 12), 24), (3, (0, 8, 16), 24), (4, (0, 7, 14, 21), 28)]
)
def test_the_ring_has_an_entry_for_each_player(players, entries, size):
    game = Game.new(NAMES[:players])
    assert (game.board.entries, game.board.size) == (entries, size)
    assert game.view().reserve == (3,) * players


def test_any_seat_may_be_first_and_play_goes_clockwise():
    at = Game.new(NAMES[:3], first=2).position
    assert at.waiting_for == (2,)
    assert roll(at, 1).after(2, Enter()).waiting_for == (0,)


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (NAMES[:1], {}, "2 to 4 players"),
        ([*NAMES, "Eve"], {}, "2 to 4 players"),
        ("AB", {}, "list of names"),
        (NAMES, {"gap": 2}, "gap must be from 3 to 20"),
        (NAMES, {"gap": 21}, "gap must be from 3 to 20"),
        (NAMES, {"gap": 7.0}, "whole number"),
        (NAMES, {"discs": 0}, "discs must be from 1 to 5"),
        (NAMES, {"discs": True}, "whole number"),
        (NAMES, {"penalty": "fine"}, "lose_turn or skip_next"),
        (NAMES, {"gap": 3, "discs": 3}, "too small"),
        (NAMES[:2], {"gap": 3, "discs": 1}, "too small"),
        (NAMES, {"first": 4}, "first seat"),
        (NAMES, {"seed": "7"}, "seed"),
        (NAMES, {"meta": {"when": object()}}, "JSON"),
        (["", "B"], {}, "1 to 40"),
        (["x" * 41, "B"], {}, "1 to 40"),
        (["a\nb", "B"], {}, "U\\+000A"),
        (["a\u202eb", "B"], {}, "U\\+202E"),
        (["a\ud800", "B"], {}, "U\\+D800"),
    ],
)
def test_a_bad_set_up_is_refused(players, options, cause):
    with pytest.raises(SetupError, match=cause):
        Game.new(players, **options)


def test_the_smallest_ring_has_seven_spaces_to_spare():
    assert Board.new(NAMES[:3], gap=3, discs=1).size == 12
    assert Board.new(NAMES[:2], gap=4, discs=1).size == 10


def test_a_disc_in_reserve_must_be_entered():
    at = position({3: 0} | RIVALS, reserve=(1, 0, 0), die=2)
    assert at.legal_actions(0) == (Enter(),)
    with pytest.raises(IllegalActionError, match="Ada still has a disc in reserve and must enter"):
        at.after(0, Move(3))


def test_a_one_enters_on_the_first_empty_space():
    assert position({1: 1, 20: 2}, reserve=(1, 0, 0), die=1).after(0, Enter()).track[2] == 0


def test_occupied_spaces_are_jumped_and_not_counted():
    at = position({1: 1, 2: 2}, reserve=(1, 0, 0), die=3)
    assert at.view(0).route(Enter()) == (3, 4, 5)
    assert at.after(0, Enter()).track == {1: 1, 2: 2, 5: 0}


def test_an_entered_disc_has_no_window_and_is_face_down_after_the_turn():
    after = position(RIVALS, reserve=(1, 0, 0), die=2).after(0, Enter())
    assert (after.phase, after.mover, after.view(0).track[2]) == (Phase.ROLL, 1, None)


def test_any_disc_may_be_moved_and_there_is_no_passing():
    assert position({3: 0} | RIVALS, die=1).legal_actions(0) == (Move(3), Move(12), Move(20))


def test_a_disc_that_ends_on_an_entry_is_rolled_for_again():
    at = position({2: 0, 4: 1, 5: 2}, die=4).after(0, Move(2))
    assert (at.phase, at.mover, at.travel.space) == (Phase.ROLL, 0, 8)
    at = roll(at, 2)
    assert at.legal_actions(0) == (Move(8),)
    with pytest.raises(IllegalActionError, match="must go on with the disc"):
        at.after(0, Move(4))
    assert at.after(0, Move(8)).track[10] == 0


def test_a_six_gives_a_peek_that_only_the_mover_sees_until_they_act():
    at = position({3: 0} | RIVALS).after(0, Roll(), die=6)
    assert at.legal_actions(0) == (Peek(3), Peek(12), Peek(20), SkipPeek())
    at = at.after(0, Peek(12))
    assert [at.view(seat).track[12] for seat in (0, 1, 2, None)] == [1, None, None, None]
    assert at.view(2).peeked == 12
    assert at.after(0, Move(3)).view(0).track[12] is None


def test_with_no_face_down_disc_there_is_no_peek():
    assert Game.new(NAMES).position.after(0, Roll(), die=6).phase is Phase.MOVE


def test_a_six_on_a_later_leg_may_peek_at_the_travelling_disc():
    at = position({7: 1, 3: 0, 20: 2}, die=1).after(0, Move(7)).after(0, Roll(), die=6)
    assert Peek(8) in at.legal_actions(0)


def test_a_disc_entered_this_turn_is_face_up_and_cannot_be_peeked_at():
    at = position({1: 1, 2: 2}, reserve=(1, 0, 0), die=6).after(0, Enter())
    assert at.view(2).track[8] == 0
    with pytest.raises(IllegalActionError, match="face up"):
        at.after(0, Roll(), die=6).after(0, Peek(8))


@pytest.mark.parametrize(
    ("track", "die", "onward"), [({22: 0}, 5, 3), ({22: 0}, 2, 0), ({22: 0, 23: 0}, 1, 0)]
)
def test_home_needs_no_exact_count_and_may_be_declined(track, die, onward):
    at = position(track | RIVALS, die=die)
    assert at.after(0, Move(22, home=True)).travel.space == 0
    assert at.after(0, Move(22)).travel.space == onward


def test_home_is_not_on_offer_from_the_entry_itself():
    at = roll(position({22: 0} | RIVALS, die=2).after(0, Move(22)), 3)
    assert at.legal_actions(0) == (Move(0),)


def test_home_is_refused_short_of_the_movers_entry():
    with pytest.raises(IllegalActionError, match="does not reach Ada's entry"):
        position({6: 1, 3: 0, 20: 2}, die=4).after(0, Move(6, home=True))


def test_a_disc_carried_past_its_owners_entry_goes_round_again():
    assert allow(position({6: 1, 3: 0, 20: 2}, die=4).after(0, Move(6))).track[10] == 1


def test_opponents_answer_in_any_order_and_only_once():
    at = position({3: 0} | RIVALS, die=1).after(0, Move(3))
    assert at.waiting_for == (1, 2)
    at = at.after(2, Allow())
    assert (at.waiting_for, at.legal_actions(2)) == ((1,), ())
    with pytest.raises(IllegalActionError, match="Chloé has already allowed"):
        at.after(2, Challenge())


def test_a_right_challenge_sends_the_disc_back_to_where_it_began_the_turn():
    start = position({3: 0, 15: 1, 20: 2}, die=1)
    at = roll(start.after(0, Move(15)), 2).after(0, Move(16)).after(2, Challenge())
    assert (at.track, at.mover, at.skips) == (start.track, 1, ())
    assert at.view(1).track[15] is None


def test_a_false_accusation_lets_the_move_stand_and_gives_an_extra_turn():
    at = position({22: 0, 3: 0} | RIVALS, die=3).after(0, Move(22, True)).after(1, Challenge())
    assert (at.centre[0], at.mover, at.phase) == (2, 0, Phase.ROLL)


def test_skip_next_costs_the_next_turn_too():
    at = position({3: 0} | RIVALS, die=1, penalty="skip_next").after(0, Move(12))
    at = at.after(1, Challenge())
    assert at.skips == (0,)
    for seat, space in ((1, 12), (2, 20)):
        at = allow(roll(at, 1).after(seat, Move(space)))
    assert (at.mover, at.skips) == (1, ())


def test_a_disc_taken_home_counts_for_its_owner():
    at = allow(position({3: 0, 22: 1, 12: 1, 20: 2}, die=2).after(0, Move(22, True)))
    assert at.centre == (2, 2, 2)


def test_the_last_arrival_wins_at_once_even_on_a_rivals_move():
    at = allow(position({3: 0, 22: 1, 20: 2}, die=2).after(0, Move(22, True)))
    assert (at.winner, at.phase, at.waiting_for) == (1, Phase.OVER, ())
    with pytest.raises(IllegalActionError, match="Basile has won"):
        at.after(0, Roll(), die=1)
