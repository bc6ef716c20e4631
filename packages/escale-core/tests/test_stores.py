"""Every store passes the same checks, and each has faults of its own."""

import collections
import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest
from room_parts import run_bots

import escale_core as core
from escale_core.rooms import FileStore, MemoryStore, Room, SqliteDatabase, check_store

RELEASED = Path(__file__).parent / "released"


def new_game():
    return core.Game.new(["Ada", "Basile"], seed=1)


def in_memory(kind=MemoryStore):
    return collections.defaultdict(kind).__getitem__


def test_the_memory_store():
    check_store(in_memory())


def test_the_file_store(tmp_path):
    check_store(lambda name: FileStore(tmp_path / f"{name}.jsonl"))


def test_the_sqlite_store_with_a_connection_for_each_writer(tmp_path):
    with contextlib.ExitStack() as stack:
        check_store(lambda name: stack.enter_context(SqliteDatabase(tmp_path / "db")).store(name))


def test_removing_a_game_takes_its_journal_and_leaves_the_others(tmp_path):
    with SqliteDatabase(tmp_path / "db") as database:
        for name in ("old", "new"):
            Room(new_game(), ["human"] * 2, database.store(name)).note({"type": "hello"})
        database.remove("old")
        database.remove("never")
        assert database.names() == ["new"]
        assert database.store("old").read() == database.store("old").notes() == []
        assert Room.load(database.store("new")).journal == ({"type": "hello"},)
    with pytest.raises(core.SaveError, match="cannot write to the database"):
        database.remove("new")


class Careless(MemoryStore):
    def append(self, events, after):
        super().append(events, len(self.read()))


class Forgetful(MemoryStore):
    def notes(self, since=0):
        return []


@pytest.mark.parametrize(("kind", "promise"), [(Careless, "a gap"), (Forgetful, "its journal")])
def test_the_checks_name_a_broken_promise(kind, promise):
    with pytest.raises(AssertionError, match=promise):
        check_store(in_memory(kind))


def test_a_file_store_is_an_ordinary_record_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "games/a.jsonl"
    path.parent.mkdir()
    with FileStore.start(new_game(), path) as store:
        room = Room(new_game(), ["human", "easy"], store)
        room.stand_in(0, "hard")
    with FileStore(path) as store:
        room = Room.load(store, ["human", "easy"])
        run_bots(room)
    assert room.game.winner is not None
    assert core.load(path).events == room.game.events
    assert list(path.parent.iterdir()) == [path]


def test_a_journal_is_not_applied_to_another_game_of_the_same_name(tmp_path):
    path = tmp_path / "a.jsonl"
    with FileStore(path) as store:
        room = Room(new_game(), ["human", "human"], store)
        room.act(0, core.Roll(), now=0)
        room.stand_in(0, "hard")
    path.unlink()
    core.save(core.Game.new(["Zoé", "Yann"], first=1), path)
    with FileStore(path) as store:
        assert store.notes() == []


def test_a_deleted_record_is_written_again(tmp_path):
    with FileStore(tmp_path / "a.jsonl") as store:
        room = Room(new_game(), ["human", "human"], store)
        with contextlib.suppress(PermissionError):  # Windows does not let it be deleted.
            store.path.unlink()
        room.act(0, core.Roll(), now=0)
    assert core.load(store.path).events == room.game.events


def test_a_database_keeps_many_games_beside_your_own_tables(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as own:
        own.execute("CREATE TABLE events (mine TEXT)")
    names = ["a'; DROP TABLE escale_events; --", "b"]
    with SqliteDatabase(tmp_path / "db") as database:
        for name in reversed(names):
            Room(new_game(), ["easy", "hard"], database.store(name))
        assert database.names() == names
        assert Room.load(database.store("b")).seats == ("easy", "hard")


def test_a_database_that_cannot_be_used_gives_its_cause(tmp_path):
    (tmp_path / "text").write_text("not a database " * 20)
    for name, cause in [("text", "not a database"), ("no/folder", "unable to open")]:
        with pytest.raises(core.SaveError, match=cause):
            SqliteDatabase(tmp_path / name)
    SqliteDatabase(tmp_path / "db").close()
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as raw, raw:
        raw.execute("UPDATE escale_schema SET version = 99")
    with pytest.raises(core.SaveError, match="upgrade Escale"):
        SqliteDatabase(tmp_path / "db")


def test_a_busy_database_refuses_the_action_and_then_takes_it(tmp_path):
    with SqliteDatabase(tmp_path / "db", timeout=0) as database:
        room = Room(new_game(), ["human", "human"], database.store("a"))
        with contextlib.closing(sqlite3.connect(tmp_path / "db")) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(core.SaveError, match="locked"):
                room.act(0, core.Roll(), now=0)
        room.act(0, core.Roll(), now=0)
        assert len(room.store.read()) == 3


def test_a_released_database_opens_whole(tmp_path):
    with SqliteDatabase(shutil.copy(RELEASED / "rooms-1.sqlite", tmp_path)) as database:
        assert database.names() == ["finished", "unfinished"]
        finished, unfinished = (Room.load(database.store(name)) for name in database.names())
        assert finished.game.events == core.load(RELEASED / "1.0-finished.jsonl").events
        assert unfinished.game.events == core.load(RELEASED / "1.0-unfinished.jsonl").events
        assert unfinished.journal == ({"type": "stand_in", "seat": 0, "bot": "expert"},)
