"""A move that is told is on the disk, and a game's dice are its owner's secret."""

import os
import stat

import pytest

import escale_core as core
from escale_core import Game, Recorder, Roll, Subscription, Table
from escale_core._records import places
from escale_core.rooms import FileStore, Room


@pytest.fixture
def flushed(monkeypatch):
    """The size of each file when it was last flushed, by inode, and the count of flushes."""
    sizes, real = {"count": 0}, os.fsync

    def fsync(descriptor):
        real(descriptor)
        found = os.fstat(descriptor)
        sizes[found.st_ino] = found.st_size
        sizes["count"] += 1

    monkeypatch.setattr(os, "fsync", fsync)
    return sizes


@pytest.fixture
def open_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def checker(path, flushed):
    """A subscriber that finds, for each event, whether the whole file has been flushed."""
    found = []

    def hear(event):
        found.append(flushed[path.stat().st_ino] == path.stat().st_size)

    return found, Subscription(hear, essential=True)


def test_a_table_with_a_person_tells_only_what_is_on_the_disk(tmp_path, flushed):
    table = Table.new(["easy", "human"], seed=1)
    with Recorder(table.game, tmp_path / "game.jsonl") as recorder:
        found, subscriber = checker(recorder.path, flushed)
        table.attach(recorder)
        table.attach(subscriber)
        table.play()
    assert found == [True] * table.game.step != [True] * 2


def test_a_room_tells_only_what_is_on_the_disk(tmp_path, flushed):
    with FileStore(tmp_path / "game.jsonl") as store:
        room = Room(Game.new(["Ada", "Bot"], seed=1), ["human", "easy"], store)
        found, subscriber = checker(store.path, flushed)
        room.attach(subscriber)
        room.act(0, Roll(), now=0)
    assert found == [True] * 3


@pytest.mark.posix(reason="Windows cannot flush a folder")
def test_a_new_records_name_is_on_the_disk_too(tmp_path, flushed):
    core.save(Game.new(["Ada", "Bot"]), tmp_path / "game.jsonl")
    assert tmp_path.stat().st_ino in flushed


def test_bots_alone_do_not_wait_for_the_disk_until_the_end(tmp_path, flushed):
    table = Table.new(["easy", "rear"], seed=1)
    with Recorder(table.game, tmp_path / "game.jsonl") as recorder:
        table.attach(recorder)
        before = flushed["count"]
        table.play()
        assert flushed["count"] == before
    assert flushed[recorder.path.stat().st_ino] == recorder.path.stat().st_size


def test_an_action_played_straight_on_a_tables_game_is_saved_at_once(tmp_path):
    table, heard = Table.new(["human", "easy"], seed=1), []
    with Recorder(table.game, tmp_path / "game.jsonl") as recorder:
        table.attach(recorder)
        table.attach(Subscription(heard.append))
        table.game.fork().act(0, Roll())
        assert core.load(recorder.path).step == 2
        table.game.act(0, Roll())
        assert core.load(recorder.path).events == table.game.events
        table.play()
        assert len(heard) == table.game.step == 3


def test_an_action_played_straight_on_a_rooms_game_is_saved_at_once():
    room = Room(Game.new(["Ada", "Bot"], seed=1), ["human", "easy"])
    room.game.act(0, Roll())
    assert tuple(room.store.read()) == room.game.events
    room.act(0, room.game.legal_actions(0)[0], now=0)
    assert tuple(room.store.read()) == room.game.events


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.posix(reason="Windows keeps each account's folders apart itself")
@pytest.mark.usefixtures("open_umask")
class TestOtherAccounts:
    def test_a_new_games_folder_and_its_records_are_the_owners_alone(self):
        with FileStore.start(Game.new(["Ada", "Bot"])) as store:
            store.note({"type": "joined"}, 0)
        assert mode(core.games_folder()) == 0o700
        assert [mode(path) for path in core.games_folder().iterdir()] == [0o600] * 2

    def test_the_usual_folder_is_closed_if_it_was_left_open(self, tmp_path, monkeypatch):
        monkeypatch.delenv("ESCALE_GAMES")
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
        places.usual_games_folder().mkdir(parents=True)
        Recorder(Game.new(["Ada", "Bot"])).close()
        assert mode(core.games_folder()) == 0o700

    def test_a_chosen_folder_keeps_its_mode_but_a_game_in_it_is_private(self):
        core.games_folder().mkdir()
        game, path = Game.new(["Ada", "Bot"]), core.games_folder() / "old.jsonl"
        path.write_text(core.dumps(game))
        Recorder(game, path, resume=True).close()
        assert (mode(core.games_folder()), mode(path)) == (0o755, 0o600)

    def test_a_copy_saved_elsewhere_is_an_ordinary_file(self, tmp_path):
        core.save(Game.new(["Ada", "Bot"]), tmp_path / "copy.jsonl")
        assert mode(tmp_path / "copy.jsonl") == 0o644
