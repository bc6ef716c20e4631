"""A move that was told is on the disk, and stays there."""

import contextlib
import os
import shutil
import stat
import sys
import threading
import time
from pathlib import Path

import pytest
from company import ROLL, Party, cause, eventually, serving

import escale_core as core
from escale_core.rooms import SqliteDatabase
from escale_web import create_app
from escale_web.server.databases import sqlite
from escale_web.server.databases.base import DAY

RELEASED = Path(__file__).with_name("released")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@contextlib.contextmanager
def held_commits(site, monkeypatch):
    """Commits wait while this lasts. Yields the size of each that begins."""
    writer, sizes, released = site.app.state.hall.database._writer, [], threading.Event()
    commit = writer._commit

    def slowly(writes):
        sizes.append(len(writes))
        released.wait()
        return commit(writes)

    monkeypatch.setattr(writer, "_commit", slowly)
    try:
        yield sizes
    finally:
        released.set()


def test_sqlite_waits_for_the_disk(tmp_path):
    with serving(tmp_path) as site:
        assert site.app.state.hall.database._db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_nobody_hears_of_a_move_before_its_commit_and_the_server_goes_on(tmp_path, monkeypatch):
    with serving(tmp_path) as site, Party(site) as party:
        with held_commits(site, monkeypatch) as commits:
            party[0].send("act", action=ROLL, at=2)
            eventually(lambda: commits)
            assert site.request("healthz")[0] == 200
            party[1].ask("ping")
            assert party[1].view["step"] == 2
        assert party[1].until("update")["view"]["step"] == 3


def test_tables_that_act_during_a_commit_share_the_next(tmp_path, monkeypatch):
    with serving(tmp_path) as site, contextlib.ExitStack() as stack:
        first, *others = (stack.enter_context(Party(site)) for _ in range(4))
        with held_commits(site, monkeypatch) as commits:
            first[0].send("act", action=ROLL, at=2)
            eventually(lambda: commits)
            for party in others:
                party[0].send("act", action=ROLL, at=2)
            eventually(lambda: len(site.app.state.hall.database._writer._waiting) == 3)
        for party in others:
            party[1].until("update")
    assert commits == [1, 3]


def replace(path):
    shutil.copy(RELEASED / "server-1.1.sqlite", path.with_name("other")).replace(path)


def overwrite(path):
    shutil.copyfile(RELEASED / "server-1.1.sqlite", path)


@posix_only
@pytest.mark.parametrize(
    ("spoil", "said"),
    [(Path.unlink, "deleted"), (replace, "replaced"), (overwrite, "overwritten")],
)
def test_no_move_is_confirmed_once_the_file_has_gone(tmp_path, caplog, spoil, said):
    with serving(tmp_path) as site, Party(site) as party:
        spoil(tmp_path / "db")
        assert party.act(0, ROLL) == "storage"
        assert party.catch_up()["step"] == 2
    assert f"has been {said}" in caplog.text


def test_a_second_server_is_refused_but_a_program_is_not(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        with pytest.raises(core.SaveError, match="another Escale server is using"):
            create_app(tmp_path / "db")
        with SqliteDatabase(tmp_path / "db") as database:
            assert len(database.store(party.code).read()) == 2
        assert party.act(0, ROLL) is None


@posix_only
def test_only_its_owner_can_read_the_database(tmp_path):
    before = os.umask(0)
    try:
        with serving(tmp_path) as site, Party(site):
            modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    finally:
        os.umask(before)
    assert {"db", "db-wal"} <= set(modes)
    assert set(modes.values()) == {0o600}


def tidy_at(site, monkeypatch, days):
    """Have the server delete what is old, by a clock that is this many days ahead."""
    monkeypatch.setattr(sqlite, "time", lambda: time.time() + days * DAY)
    database = site.app.state.hall.database
    with database._transaction():
        database._expire(30 * DAY, [])
    return [code for (code,) in database._db.execute("SELECT code FROM escale_tables")]


def test_a_clock_that_leaps_deletes_nothing_and_days_that_pass_do(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        party = Party(site)
        for days in (31, 400, 0):
            assert tidy_at(site, monkeypatch, days) == [party.code]
        kept = [bool(tidy_at(site, monkeypatch, day)) for day in range(1, 33)]
    assert kept[:27] == [True] * 27
    assert not kept[-1]


def test_a_table_in_use_is_kept_whatever_its_age(tmp_path):
    with serving(tmp_path) as site:
        used, unused = Party(site), Party(site)
        database = site.app.state.hall.database
        with database._transaction() as db:
            db.execute("UPDATE escale_tables SET used = 0")
            database._expire(30 * DAY, [used.code])
    with serving(tmp_path) as site:
        assert site.request(f"api/tables/{used.code}")[0] == 200
        assert cause(site.request(f"api/tables/{unused.code}")) == (404, "no_table")
