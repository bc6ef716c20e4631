"""The server's own troubles: restarts, memory, a failing database, and bots that fail or hang."""

import asyncio
import contextlib
import gc
import sqlite3
import threading
import time
import weakref

import pytest
from company import (
    ALLOW,
    CHALLENGE,
    ROLL,
    Party,
    between_legs,
    cause,
    closing_code,
    eventually,
    in_window,
    serving,
    types,
    wander,
)

import escale_core as core
from escale_core.play.session import herald
from escale_web.server import thinkers
from escale_web.server.live_table import LiveTable

FORGETFUL = {"heartbeat_seconds": 0.02, "memory_seconds": 0.05}


@pytest.fixture(autouse=True)
def little_patience_with_a_lock(monkeypatch):
    monkeypatch.setattr("escale_web.server.databases.sqlite._BUSY_SECONDS", 0.05)


@contextlib.contextmanager
def locked(folder):
    with contextlib.closing(sqlite3.connect(folder / "db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def host_with(**bots):
    class Plugin:
        @core.hookimpl
        def escale_bots(self):
            return bots

    return core.Host({"test": Plugin()})


def test_a_half_answered_window_is_there_after_a_restart(tmp_path):
    with serving(tmp_path) as site, Party(site, 3, countdown=600) as party:
        first, second = party.play(in_window)["waiting_for"]
        assert party.act(first, ALLOW) is None
        events = party[first].events
    with serving(tmp_path) as party.site, party:
        assert (party[first].events, party[first].view["waiting_for"]) == (events, [second])
        assert party.visit(None).until("update")["status"]["seconds_left"] > 550
        assert party.act(second, CHALLENGE) is None


def test_a_held_stop_is_there_after_a_restart_and_the_mover_is_not_told(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        view = party.play(between_legs)
        mover, other = view["mover"], 1 - view["mover"]
        assert party.act(other, CHALLENGE) is None
        party.look()
        party[mover].send("ping")
        assert party[mover].receive()["type"] == "heartbeat"
    with serving(tmp_path) as party.site, party:
        for seat, answered in [(other, [other]), (mover, [])]:
            assert party.visit(party.tokens[seat]).until("update")["status"]["answered"] == answered
        party.play(lambda now: now["turn"] > view["turn"])
        assert "move_challenged" in types(party[0].events[view["step"] :])


def test_an_idle_table_leaves_memory_whole_and_comes_back(tmp_path):
    with serving(tmp_path, **FORGETFUL) as site:
        tables = site.app.state.hall.tables
        with Party(site, countdown=600) as party:
            view = party.play(in_window)
            live = weakref.ref(tables[party.code])
        eventually(lambda: not tables)
        eventually(lambda: gc.collect() >= 0 and live() is None)  # No timer or task holds it.
        with party:
            assert party[0].view == view


def test_a_table_stays_in_memory_for_a_socket_that_has_yet_to_say_hello(tmp_path):
    with serving(tmp_path, **FORGETFUL) as site:
        party = Party(site)
        with site.socket(party.code) as slow:
            time.sleep(0.3)
            assert slow.ask("hello", token=party.tokens[1]) is None
            with party:
                party.act(0, ROLL)
            slow.ask("ping")
            assert slow.view["step"] == 3


def test_a_table_that_nobody_opens_is_deleted_and_one_in_use_is_not(tmp_path):
    with serving(tmp_path) as site:
        old = Party(site)
    limits = {"keep_days": 0.2 / 86_400, "heartbeat_seconds": 0.02}
    with serving(tmp_path, **limits) as site, Party(site) as party:
        with contextlib.closing(sqlite3.connect(tmp_path / "db")) as database:
            query = "SELECT game FROM escale_events UNION SELECT game FROM escale_journal"
            eventually(lambda: (old.code,) not in database.execute(query).fetchall())
            time.sleep(0.5)
            assert database.execute(query).fetchall() == [(party.code,)]
        assert cause(site.request(f"api/tables/{old.code}")) == (404, "no_table")


def test_a_fault_stops_neither_the_heartbeat_nor_the_deleting(tmp_path, monkeypatch, caplog):
    tries, beat = [], LiveTable.beat

    def fail(*_):
        tries.append(1)
        raise ZeroDivisionError

    with serving(tmp_path, heartbeat_seconds=0.02, keep_days=1e-7) as site, Party(site) as party:
        monkeypatch.setattr(site.app.state.hall.database, "expire", fail)
        eventually(lambda: len(tries) > 1)
        monkeypatch.setattr(LiveTable, "beat", lambda live: [][0])
        eventually(lambda: "IndexError" in caplog.text)
        party.catch_up()
        monkeypatch.setattr(LiveTable, "beat", beat)
        party[0].until("heartbeat")


def test_a_page_that_cannot_be_served_does_not_stop_the_table(tmp_path, monkeypatch):
    monkeypatch.setattr(
        herald, "page_update", lambda game, *_: '{"type":"x"}' if game.step == 2 else [][0]
    )
    with serving(tmp_path) as site:
        party = Party(site)
        with site.guest(party.code, None, page=True) as page, party:
            assert party.act(0, ROLL) is None
            assert party[1].until("update")["view"]["step"] == 3
            assert closing_code(page) == 1011


def test_a_locked_database_refuses_with_a_cause_and_then_play_goes_on(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        lobby, _ = site.table("human", "human")
        party[1].ask("stand_in", seat=1)
        with locked(tmp_path):
            assert party.act(0, ROLL) == party[0].ask("pause") == "storage"
            answer = site.request(f"api/tables/{lobby}/join", {"name": "Ada"})
            assert cause(answer) == (503, "storage")
            assert str(tmp_path.name) not in answer[1]["message"]
            assert cause(site.request("api/tables", {"seats": ["human"] * 2})) == (503, "storage")
            assert party.come(1).table["seats"][1]["stand_in"] == "easy"  # Basile can watch.
        assert party.catch_up()["step"] == 2
        assert party.act(0, ROLL) is None
        assert site.request(f"api/tables/{lobby}/join", {"name": "Ada"})[1]["seat"] == 0


def test_a_full_database_refuses_and_loses_nothing(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        connection = site.app.state.hall.database._db
        connection.execute("PRAGMA max_page_count = 1")  # It cannot grow.
        refusal = None
        while refusal is None:
            seat = party.catch_up()["waiting_for"][0]
            refusal = party.act(seat, wander(party[seat].view))
        assert refusal == "storage"
        connection.execute("PRAGMA max_page_count = 100000")
        assert party.act(seat, wander(party[seat].view)) is None
        events = party[seat].events
    with serving(tmp_path) as party.site, party:
        assert party[seat].events == events


def test_a_bots_move_waits_for_the_database_and_the_log_says_so_once(tmp_path, caplog):
    with serving(tmp_path, heartbeat_seconds=0.05) as site:
        party = Party(site, 1, ["easy"], first=1)
        with locked(tmp_path):
            ada = party.come(0)
            ada.until("table", lambda table: table["stalled"])
            for _ in range(3):
                assert ada.until("heartbeat")["step"] == 2
        ada.until("update", lambda update: update["view"]["mover"] == 0)
        assert not ada.table["stalled"]
        party.close()
    assert caplog.text.count("locked") <= 2  # The upkeep may have met the lock too.


def test_a_bot_that_fails_is_replaced(tmp_path, caplog):
    class Broken(core.Bot):
        def choose(self, view):
            raise SystemExit("no idea")

    with serving(tmp_path, host_with(broken=Broken)) as site, Party(site, 1, ["broken"]) as party:
        party.play(lambda view: party[0].table["seats"][1]["stand_in"])
        party.finish()
    assert "no idea" in caplog.text


def test_a_bot_that_hangs_stalls_no_other_table(tmp_path):
    asked, released = threading.Semaphore(0), threading.Event()

    class Stuck(core.Bot):
        def choose(self, view):
            asked.release()
            released.wait()
            return view.actions[0]

    with serving(tmp_path, host_with(stuck=Stuck)) as site, contextlib.ExitStack() as stack:
        stack.callback(released.set)
        site.table("stuck", "stuck")
        assert asked.acquire(timeout=30)
        stack.enter_context(Party(site, 1, ["easy"])).finish()
        bots = Party(site, 0, ["easy", "easy"])
        eventually(lambda: bots.look()["over"])


@pytest.mark.parametrize(("for_people", "at_once"), [(False, 1), (True, 5)])
def test_tables_of_bots_take_turns_and_peoples_bots_do_not(monkeypatch, for_people, at_once):
    monkeypatch.setattr(thinkers, "_TURN_SECONDS", 600)
    started, released = [], threading.Event()

    class Job:
        def run(self):
            started.append(self)
            released.wait()

    async def crowd():
        pool = thinkers.Thinkers(600)
        jobs = asyncio.gather(*(pool.run(Job(), for_people=for_people) for _ in range(5)))
        while len(started) < at_once:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)
        count = len(started)
        released.set()
        await jobs
        return count

    assert (asyncio.run(crowd()), len(started)) == (at_once, 5)
