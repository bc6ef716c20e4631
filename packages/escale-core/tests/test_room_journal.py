"""What a room keeps besides the events: its timing, and who played for whom."""

import math

import pytest
from room_parts import ADA, BASILE, CHLOE, FlakyStore, moving, run_bots

import escale_core as core
from escale_core import Game, Move, Roll
from escale_core.rooms import FileStore, LocalConnection, MemoryStore, Room, Timing

PEOPLE = ["human"] * 3
SLOW = Timing(countdown=7, pace=2, patience=math.inf, shared_wait=0)


def new_game():
    return Game.new(["Ada", "Bot"], seed=1, discs=1)


def test_an_empty_store_that_has_a_length_is_used():
    class Sized(MemoryStore):
        def __len__(self):
            return len(self.read())

    room = Room(new_game(), ["human", "easy"], store := Sized())
    assert room.store is store
    assert len(store) == room.game.step


def test_a_loaded_room_has_the_timing_that_it_last_had(tmp_path):
    with FileStore(tmp_path / "game.jsonl") as store:
        assert Room(new_game(), ["human", "easy"], store, timing=SLOW).journal == ()
    with FileStore(tmp_path / "game.jsonl") as store:
        room = Room.load(store)
        assert room.timing == SLOW
        room.timing = Timing(countdown=3)
        assert Room.load(store).timing == Timing(countdown=3)
        assert Room.load(store, timing=Timing()).timing == Timing()
        assert Room.load(store).timing == Timing()


def test_a_timing_is_stored_only_when_it_is_set_and_has_changed():
    room = Room(new_game(), ["human", "easy"], timing=SLOW)
    room.timing = SLOW
    Room.load(room.store, timing=SLOW)
    LocalConnection(lambda: room).poll()
    room.retime(Timing(pace=1))
    assert room.timing == Timing(pace=1)
    assert len(room.store.notes()) == 1
    assert Room.load(room.store).timing == SLOW


def test_a_timing_that_cannot_be_stored_is_not_used():
    room = Room(new_game(), ["human", "easy"], store := FlakyStore())
    store.failing = True
    with pytest.raises(core.SaveError):
        room.timing = SLOW
    assert room.timing == Timing()


def test_the_record_says_from_which_step_to_which_each_stand_in_played():
    room = Room(new_game(), ["human", "human"])
    assert "stand_ins" not in room.record().meta
    room.act(0, Roll(), now=0)
    first = room.game.step
    room.stand_in(0, "hard")  # It is replaced before it plays.
    room.stand_in(0, "easy")
    run_bots(room)
    second = room.game.step
    span = {"seat": 0, "bot": "easy", "from": first, "to": None}
    assert room.record().meta["stand_ins"] == [span]
    room.give_back(0)
    room.stand_in(1, "rear")
    assert Room.load(room.store).record().meta["stand_ins"] == [
        span | {"to": second},
        {"seat": 1, "bot": "rear", "from": second, "to": None},
    ]


def test_the_clock_is_noted_only_for_someone_who_is_not_there():
    room = Room(moving(3), PEOPLE, timing=Timing(countdown=2))
    room.away = {CHLOE}
    room.act(ADA, Move(1), now=10)
    room.tick(10)
    room.tick(12)
    assert core.MoveAllowed(BASILE) in room.game.events
    step = room.game.events.index(core.MoveAllowed(CHLOE))
    span = {"seat": CHLOE, "bot": None, "from": step, "to": step + 1}
    assert room.record().meta["stand_ins"] == [span]


def test_a_record_that_a_stand_in_won_says_so_even_if_it_is_never_closed(tmp_path):
    path = tmp_path / "game.jsonl"
    with FileStore(path) as store:
        room = Room(new_game(), ["human", "random"], store)
        room.stand_in(0, "expert")
        run_bots(room)
        killed = core.load(path)
    assert killed.meta["stand_ins"] == [{"seat": 0, "bot": "expert", "from": 2, "to": None}]
    assert (core.outcome(killed).winner, core.outcome(killed).own_win) == (0, False)
    closed, record = core.load(path), room.record()
    assert (closed.events, closed.meta) == (record.events, record.meta)
    assert [file.name for file in tmp_path.iterdir()] == ["game.jsonl"]


def test_a_closed_record_that_goes_on_without_its_journal_has_its_person_back(tmp_path):
    with FileStore(tmp_path / "game.jsonl") as store:
        room = Room(new_game(), ["human", "human"], store)
        room.stand_in(0, "easy")
        run_bots(room)
    span = {"seat": 0, "bot": "easy", "from": 2, "to": None}
    copy = core.load(tmp_path / "game.jsonl")
    assert copy.meta["stand_ins"] == [span]
    assert Room(copy, ["human", "human"]).record().meta["stand_ins"] == [span | {"to": copy.step}]
    with FileStore(tmp_path / "game.jsonl") as store:
        assert Room.load(store).record().meta["stand_ins"] == [span]


def test_a_stand_in_noted_with_no_step_counts_from_the_start():
    store = Room(new_game(), ["human", "human"]).store
    store.note({"type": "stand_in", "seat": 1, "bot": "easy"}, 0)
    span = {"seat": 1, "bot": "easy", "from": 0, "to": None}
    assert Room.load(store).record().meta["stand_ins"] == [span]
