"""The room: who is awaited, the challenge window, bots, and a store that fails."""

import pytest
from room_parts import ADA, BASILE, CHLOE, FlakyStore, moving, run_bots

import escale_core as core
from escale_core import Allow, Challenge, Move, Phase, Roll
from escale_core.rooms import MemoryStore, Room, Timing, question

PEOPLE = ["human"] * 3


def room_with_a_move(seats=PEOPLE, store=None, **timing):
    """Ada has just moved a disc from 1 to 4, at time 10."""
    room = Room(moving(3), seats, store, timing=Timing(**timing))
    room.act(ADA, Move(1), now=10)
    room.tick(10)
    return room


def room_between_legs(store=None):
    """Ada's disc has stopped on the entry at 8, and she must roll again."""
    room = Room(moving(5, origin=3), PEOPLE, store)
    room.act(ADA, Move(3), now=0)
    assert (room.game.phase, room.game.position.travel.space) == (Phase.ROLL, 8)
    return room


def challenges(room):
    return [event.seat for event in room.store.read() if isinstance(event, core.MoveChallenged)]


def test_bots_play_the_same_game_as_at_a_table():
    seats = ["easy", "hard", "medium"]
    table = core.Table.new(seats, seed=5)
    room = Room(table.game, seats)
    table.play()
    run_bots(room)
    assert room.game.events == table.game.events == tuple(room.store.read())
    assert room.wake_at is None


def test_a_question_says_where_each_disc_lands():
    view = moving(3).view(ADA)
    asked = question(view)
    assert [option.action for option in asked.options] == list(view.actions)
    assert [(option.space, option.route) for option in asked.discs[1]] == [(1, (2, 3, 4))]
    assert not asked.forced
    assert question(moving(3).view(BASILE)) is question(moving(3).view()) is None


def test_a_stop_between_legs_is_held_and_played_when_the_window_opens():
    room = room_between_legs()
    at = room.game.step
    room.act(ADA, Roll(), die=2, now=1)
    room.act(CHLOE, Challenge(), at=at, now=1)  # The roll does not make it stale.
    room.act(BASILE, Challenge(), now=2)
    assert (challenges(room), room.answered) == ([], (BASILE, CHLOE))
    room.act(ADA, Move(8), now=3)
    assert (challenges(room), room.answered) == ([CHLOE], ())


def test_a_held_stop_outlives_a_restart_but_not_its_turn():
    room = room_between_legs()
    room.act(BASILE, Challenge(), now=0)
    room = Room.load(room.store)
    room.act(ADA, Roll(), die=2, now=0)
    room.act(ADA, Move(8), now=0)
    assert (challenges(room), room.game.mover) == ([BASILE], ADA)
    room.act(ADA, Roll(), die=1, now=0)
    room.act(ADA, Move(room.game.legal_actions(ADA)[0].origin), now=0)
    room.tick(0)
    assert (challenges(room), room.game.phase) == ([BASILE], Phase.CHALLENGE)


def test_a_stop_counts_only_from_an_opponent_who_saw_this_disc_set_off():
    room = Room(moving(5, origin=3), PEOPLE)
    before = room.game.step
    with pytest.raises(core.IllegalActionError):
        room.act(BASILE, Challenge(), now=0)
    room.act(ADA, Move(3), now=0)
    with pytest.raises(core.StaleActionError):
        room.act(BASILE, Challenge(), at=before, now=0)
    with pytest.raises(core.IllegalActionError):
        room.act(ADA, Challenge(), now=0)
    assert room.answered == ()


def test_the_countdown_starts_when_the_move_has_been_shown():
    room = Room(moving(3), PEOPLE, timing=Timing(countdown=2))
    room.shown("phone", room.game.step)
    room.act(ADA, Move(1), now=10)
    room.tick(13)
    assert room.deadline is None
    room.shown("phone", room.game.step)
    room.tick(14)
    assert room.deadline == room.wake_at == 16
    room.tick(15.9)
    assert room.game.waiting_for == (BASILE, CHLOE)
    room.tick(16)
    assert (room.game.phase, room.game.mover, room.deadline) == (Phase.ROLL, BASILE, None)


def test_a_screen_that_never_reports_again_is_waited_for_only_so_long():
    room = Room(moving(3), PEOPLE, timing=Timing(countdown=2, patience=5))
    room.shown("asleep", room.game.step)
    room.act(ADA, Move(1), now=10)
    room.tick(10)
    assert (room.wake_at, room.deadline) == (15, None)
    room.tick(15)
    assert room.deadline == 17


def test_the_pace_leaves_time_for_a_move_to_be_seen():
    usual, slow = (room_with_a_move(pace=pace, countdown=2) for pace in (1, 2))
    assert usual.deadline is None
    assert 10 < usual.wake_at < slow.wake_at


def test_one_answer_does_not_restart_the_others_countdown():
    room = room_with_a_move(countdown=2, pace=0)
    room.act(BASILE, Allow(), now=11)
    room.tick(11)
    assert room.deadline == 12


def test_resume_starts_the_countdown_afresh():
    room = room_with_a_move(countdown=2)
    room.resume()
    assert room.wake_at <= 10
    room.tick(100)
    assert (room.game.waiting_for, room.deadline) == ((BASILE, CHLOE), 102)


def test_resume_waits_again_for_a_screen_that_is_behind():
    room = room_with_a_move(countdown=2, patience=5)
    room.shown("phone", 0)
    room.resume()
    room.tick(100)
    assert (room.wake_at, room.deadline) == (105, None)


def test_an_untimed_window_waits():
    room = room_with_a_move()
    room.tick(10**6)
    assert (room.game.waiting_for, room.wake_at) == ((BASILE, CHLOE), None)


def test_bots_answer_after_the_people():
    room = room_with_a_move(["human", "expert", "human"])
    assert room.tick(10) == []
    room.act(CHLOE, Allow(), now=11)
    assert [job.seat for job in room.tick(11)] == [BASILE]


@pytest.mark.parametrize(("timing", "closes"), [({"countdown": 4}, 14), ({}, 12)])
def test_at_the_movers_keyboard_the_others_keep_their_time(timing, closes):
    room = room_with_a_move(**timing)
    for seat in (BASILE, CHLOE):
        room.act(seat, Allow(), now=10, keyboard=room.people)
    room.tick(closes - 0.1)
    assert (room.game.waiting_for, room.wake_at) == ((BASILE, CHLOE), closes)
    room.tick(closes)
    assert room.game.mover == BASILE


def test_a_stop_still_counts_after_the_mover_has_tapped_allow():
    room = room_with_a_move()
    room.act(CHLOE, Allow(), now=10, keyboard=room.people)
    room.act(CHLOE, Challenge(), now=11, keyboard=room.people)
    assert challenges(room) == [CHLOE]


def test_a_bots_move_can_be_let_pass_at_once():
    room = room_with_a_move(countdown=4)
    room.stand_in(ADA, "easy")
    for seat in (BASILE, CHLOE):
        room.act(seat, Allow(), now=10, keyboard=room.people)
    assert room.game.mover == BASILE


def test_a_bot_takes_over_a_seat_and_gives_it_back():
    room = room_with_a_move(countdown=2)
    room.stand_in(BASILE, "expert")
    with pytest.raises(core.IllegalActionError, match="a bot is playing for Basile"):
        room.act(BASILE, Allow(), now=10)
    assert Room.load(room.store).seats == room.seats == ("human", "expert", "human")
    room.give_back(BASILE)
    room.tick(11)
    assert Room.load(room.store).people == room.people == (ADA, BASILE, CHLOE)
    assert room.deadline == 13
    assert room.store.read()[0].meta["seats"] == PEOPLE


def test_the_answer_of_a_bot_that_has_left_is_dropped():
    room = Room(core.Game.new(["Ada", "Basile"], seed=1), ["human", "human"])
    room.stand_in(ADA, "easy")
    [job] = room.tick(0)
    room.give_back(ADA)
    job.run()
    room.finish(job)
    assert (room.tick(1), room.game.step) == ([], 2)


def test_a_bot_that_is_thinking_is_not_asked_twice():
    room = Room(core.Game.new(["Ada", "Basile"], seed=1), ["easy", "human"])
    assert (len(room.tick(0)), room.tick(5), room.thinking) == (1, [], (ADA,))


class Broken(core.Bot):
    def choose(self, view):
        raise RuntimeError("no idea")


def test_a_failed_bot_is_named_and_can_be_replaced():
    room = Room(core.Game.new(["Ada", "Basile"], seed=1), [Broken, "easy"])
    run_bots(room)
    [failure] = room.failures
    assert (failure.seat, room.game.winner, room.wake_at) == (ADA, None, None)
    assert "no idea" in str(failure)
    room.stand_in(ADA, "medium")
    run_bots(room)
    assert (room.failures, room.game.phase) == ((), Phase.OVER)


def test_an_action_that_cannot_be_stored_is_refused_and_told_to_nobody():
    store, heard = FlakyStore(), []
    room = room_with_a_move(store=store)
    room.attach(core.Subscription(heard.append))
    before, store.failing = room.game.events, True
    with pytest.raises(core.SaveError):
        room.act(BASILE, Challenge(), now=10)
    assert (room.game.events, len(heard)) == (before, len(before))
    store.failing = False
    room.act(BASILE, Challenge(), now=10)
    assert len(heard) == room.game.step > len(before)


def test_a_countdown_that_cannot_be_stored_is_tried_again():
    store = FlakyStore()
    room = room_with_a_move(store=store, countdown=2)
    store.failing = True
    with pytest.raises(core.SaveError):
        room.tick(12)
    store.failing = False
    room.tick(room.wake_at)
    assert room.game.mover == BASILE


def test_two_rooms_on_one_store_agree_and_the_slower_stop_is_stale():
    here = room_with_a_move()
    there, at = Room.load(here.store), here.game.step
    there.act(CHLOE, Allow(), at=at, now=0)
    here.act(BASILE, Challenge(), at=at, now=10)
    with pytest.raises(core.StaleActionError):
        there.act(BASILE, Challenge(), at=at, now=0)
    assert here.game.events == there.game.events == tuple(here.store.read())
    assert challenges(here) == [BASILE]


def test_a_restarted_room_goes_on_as_it_would_have():
    seats = ["easy", "medium"]
    whole, parted = (Room(core.Game.new(["A", "B"], seed=3), seats) for _ in range(2))
    run_bots(whole)
    while parted.game.winner is None:
        run_bots(parted, jobs=25)
        parted = Room.load(parted.store)
    assert parted.game.events == whole.game.events


def test_a_store_is_refused_if_it_is_empty_or_holds_another_game_or_names_a_file():
    with pytest.raises(core.RecordError, match="no game"):
        Room.load(MemoryStore())
    with pytest.raises(core.SetupError, match="another game"):
        Room(core.Game.new(["Zoé", "Yann", "Xavier"]), PEOPLE, room_with_a_move().store)
    store = MemoryStore()
    store.append(core.Game.new(["A", "B"], meta={"seats": ["human", "x.py:Bot"]}).events, 0)
    with pytest.raises(core.SetupError, match="no person or installed bot for B"):
        Room.load(store)


@pytest.mark.parametrize("value", [-1, float("nan"), float("inf"), "2", True, None])
def test_a_countdown_must_be_a_number_of_seconds(value):
    with pytest.raises(core.SetupError, match="countdown"):
        Timing(countdown=value)


class Wins:
    def __init__(self):
        self.contexts = []

    @core.hookimpl
    def escale_subscribe(self, context):
        self.contexts.append(context)


def test_a_plugin_is_told_what_kind_of_game_it_follows():
    host = core.Host({"wins": (plugin := Wins())})
    table = core.Table.new(["human:Ada", "easy"], seed=1, host=host, record="a.jsonl")
    table.act(ADA, Roll())
    store = MemoryStore()
    store.name = "table 7"
    Room(table.game, ["hard", "easy"], store, host=host)
    host.replay(core.Log(table.game.events), record="b.jsonl")
    host.replay(core.Log(table.game.events_for(None)))
    assert plugin.contexts == [
        core.Context(True, 0, ("human", "easy"), "a.jsonl"),
        core.Context(True, 3, ("hard", "easy"), "table 7"),
        core.Context(False, 3, ("human", "easy"), "b.jsonl"),
        core.Context(False, 3, (None, None), None),
    ]


def test_a_store_is_refused_if_its_game_has_other_dice():
    store = Room(core.Game.new(["A", "B"], seed=1), ["human"] * 2).store
    with pytest.raises(core.SetupError, match="another game"):
        Room(core.Game.new(["A", "B"], seed=2), ["human"] * 2, store)


@pytest.mark.parametrize(
    ("cause", "mistake"),
    [
        ("needs a Store", lambda room: Room.load("games.db")),
        ("needs a Store", lambda room: Room(room.game, PEOPLE, "games.db")),
        ("must be a Game", lambda room: Room(PEOPLE, room.game)),
        ("must be a Timing", lambda room: Room(room.game, PEOPLE, timing=5)),
        ("in seconds", lambda room: room.tick(print)),
        ("in seconds", lambda room: room.act(BASILE, Allow(), now=float("nan"))),
        ("one job", lambda room: room.finish([])),
        ("own notes", lambda room: room.note({"type": "stand_in", "seat": 0, "bot": "hard"})),
        ("a dictionary", lambda room: room.note("hello")),
        ("needs a View", lambda room: question(room.game)),
        ("needs a Game", lambda room: core.analyse("game.jsonl")),
        ("needs a Game", lambda room: core.save("game.jsonl", room.game)),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(cause, mistake):
    with pytest.raises(core.SetupError, match=cause):
        mistake(room_with_a_move())
