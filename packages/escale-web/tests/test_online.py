"""What goes wrong online: people who sleep, leave or lag, and the time that the server keeps."""

import contextlib
import sqlite3
import time

from company import (
    ALLOW,
    CHALLENGE,
    ROLL,
    Party,
    closing_code,
    eventually,
    in_window,
    serving,
    types,
)

from escale_core.rooms import SqliteDatabase


def online(table):
    return [seat["online"] for seat in table["seats"]]


def status(party, seat=0):
    """What a screen that connects now is told of the countdown."""
    return party.visit(party.tokens[seat]).until("update")["status"]


def test_a_phone_that_slept_keeps_its_seat_and_gets_what_it_missed_once(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        before = party[1].events
        party.go(1)
        party[0].until("table", lambda table: online(table) == [True, False])
        assert party.act(0, ROLL) is None
        basile = party.come(1, since=len(before))
        party[0].until("table", lambda table: online(table) == [True, True])
        party.play(lambda view: view["turn"] == 3)
        assert basile.table["yours"] == [1]
        assert types(before + basile.events) == types(party[0].events)


def test_a_second_tab_shares_the_seat_and_closing_one_leaves_it_online(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        tab = party.visit(party.tokens[0])
        assert party.act(0, ROLL) is None
        assert tab.ask("act", action=ROLL, at=2) == "stale"
        assert tab.events == party[0].events
        party[0].socket.close()
        eventually(lambda: site.app.state.hall.connections == 2)
        assert online(party.look()) == [True, True]
        tab.socket.close()
        party[1].until("table", lambda table: online(table) == [False, True])


def test_a_new_link_gets_in_though_the_old_ones_look_alive(tmp_path):
    with serving(tmp_path, sockets_per_token=1) as site, Party(site) as party:
        old = party[0]
        party.come(0)
        assert closing_code(old) == 4001
        party.catch_up()
        assert party.act(0, ROLL) is None
        assert online(party.look()) == [True, True]


def test_the_owner_runs_a_recap_for_everyone(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        assert party[0].ask("recap") == "not_owner"
        assert party.visit(party.owner).ask("recap") is None
        assert party[1].until("table", lambda table: table["recaps"] == 1)["paused"]


def test_the_heartbeat_carries_the_step(tmp_path):
    with serving(tmp_path, heartbeat_seconds=0.02) as site, Party(site) as party:
        assert party[1].until("heartbeat")["step"] == 2
        party.act(0, ROLL)
        party[1].until("update")
        assert party[1].until("heartbeat")["step"] == 3


def test_an_action_is_stored_before_it_is_acknowledged(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        assert party.act(0, ROLL) is None
        assert party[0].view["step"] == 3  # Its update came first.
        with SqliteDatabase(tmp_path / "db") as database:
            assert len(database.store(party.code).read()) == 3


def test_the_server_ends_the_countdown(tmp_path):
    with serving(tmp_path) as site, Party(site, countdown=0.05) as party:
        party.play(lambda view: view["turn"] >= 3 and view["phase"] == "roll")
        mover = party[party[0].view["mover"]]
        while not in_window(mover.view):
            action = next(action for action in mover.view["actions"] if not action.get("home"))
            mover.send("act", action=action, at=mover.view["step"])
            update = mover.until("update")
        assert 0 <= update["status"]["seconds_left"] <= 0.05
        assert types(mover.until("update")["events"])[0] == "move_allowed"


def test_a_countdown_of_0_never_ends(tmp_path):
    with serving(tmp_path) as site, Party(site) as party:
        view = party.play(in_window)
        assert status(party)["seconds_left"] is None
        assert party.catch_up() == view


def test_a_pause_stops_the_countdown_and_outlives_a_restart(tmp_path):
    with serving(tmp_path) as site, Party(site, countdown=600) as party:
        (seat,) = party.play(in_window)["waiting_for"]
        assert party.visit(None).ask("pause") == "not_seated"
        assert party[0].ask("pause") is None
        assert party[1].until("status")["status"]["seconds_left"] is None
    with serving(tmp_path) as party.site, party:
        assert party[1].table["paused"]
        assert party.act(seat, ALLOW) == "paused"
        party[1].send("resume")
        assert party[0].until("status")["status"]["seconds_left"] > 550
        assert party.act(seat, ALLOW) is None


def test_a_countdown_starts_afresh_after_a_pause(tmp_path):
    with serving(tmp_path) as site, Party(site, countdown=600) as party:
        party.play(in_window)
        room = site.app.state.hall.tables[party.code].sitting.room
        before = room.deadline
        party[0].ask("pause")
        time.sleep(0.05)
        party[0].ask("resume")
        assert room.deadline > before


def test_of_two_shouts_at_once_one_counts(tmp_path):
    with serving(tmp_path) as site, Party(site, 3) as party:
        view = party.play(in_window)
        for seat in view["waiting_for"]:
            party[seat].send("act", action=CHALLENGE, at=view["step"])
        for seat in view["waiting_for"]:
            party[seat].until("update")
        party.catch_up()
        assert types(party[0].events).count("move_challenged") == 1


def test_an_allow_does_not_make_anothers_shout_stale(tmp_path):
    with serving(tmp_path) as site, Party(site, 3) as party:
        view = party.play(in_window)
        quick, slow = view["waiting_for"]
        assert party.act(quick, ALLOW) is None
        assert party[slow].ask("act", action=CHALLENGE, at=view["step"]) is None


def test_the_countdown_waits_for_a_slow_screen_but_not_for_a_spectators(tmp_path):
    with serving(tmp_path) as site, Party(site, countdown=600, pace=10) as party:
        party.visit(None, shown=0)
        for seat in (0, 1):
            party[seat].ask("shown", step=0)
        step = party.play(in_window)["step"]
        party[0].ask("shown", step=step)
        room = site.app.state.hall.tables[party.code].sitting.room
        assert room.deadline is None
        party[1].send("shown", step=step)
        assert party[1].until("status")["status"]["seconds_left"] > 550


def test_a_bot_stands_in_for_someone_who_left_and_gives_the_seat_back(tmp_path):
    with serving(tmp_path) as site, Party(site, discs=3, gap=11) as party:
        assert party[0].ask("stand_in", seat=1) == "still_here"
        party.go(1)
        assert party.visit(None).ask("stand_in", seat=1) == "not_seated"
        assert party[0].ask("stand_in", seat=1, bot="hard") is None
        party.play(lambda view: view["turn"] == 3)
    with serving(tmp_path) as party.site, party.site.guest(party.code, party.tokens[0]) as ada:
        assert ada.table["seats"][1]["stand_in"] == "hard"
        with party:
            assert party[0].table["seats"][1]["stand_in"] is None
            party.play(lambda view: view["mover"] == 1)
            assert party.act(1, ROLL) is None


def test_someone_who_never_moves_can_be_replaced_until_they_take_the_seat_back(tmp_path):
    limits = {"idle_seconds": 0.1, "heartbeat_seconds": 0.03}
    with serving(tmp_path, **limits) as site, Party(site) as party:
        eventually(lambda: party.catch_up() and party[1].table["seats"][0]["idle"])
        assert party[0].ask("stand_in", seat=1) == "still_here"  # Nobody is waiting for Basile.
        assert party[1].ask("stand_in", seat=0) is None
        party[1].until("update", lambda update: update["view"]["mover"] == 1)
        assert party[0].ask("take_back") is None
        assert party[0].table["seats"][0]["stand_in"] is None


def test_the_first_player_takes_over_while_the_owner_is_away(tmp_path):
    with serving(tmp_path, owner_seconds=0.1, heartbeat_seconds=0.03) as site:
        party = Party(site)
        with site.guest(party.code, party.owner) as owner, party:
            assert not party[0].table["owner"]
            owner.socket.close()
            party[0].until("table", lambda table: table["owner"])
            assert party[1].ask("recap") == "not_owner"
            party.go(0)
            assert party[1].ask("recap") is None
            party.visit(party.owner)
            assert party[1].ask("recap") == "not_owner"


def test_with_everyone_gone_the_game_waits(tmp_path):
    with serving(tmp_path) as site:
        party = Party(site, 1, ["easy"], first=1)
        with site.guest(party.code, None) as spectator:
            time.sleep(0.1)
            spectator.ask("ping")
            assert spectator.view["step"] == 2
            with party:
                party.play(lambda view: view["mover"] == 0)


def test_with_everyone_gone_the_countdown_stops(tmp_path):
    with serving(tmp_path) as site, Party(site, countdown=600) as party:
        party.play(in_window)
        spectator = party.visit(None)
        assert spectator.until("update")["status"]["seconds_left"] > 0
        party.go(0)
        party.go(1)
        assert spectator.until("status")["status"]["seconds_left"] is None


def test_a_rematch_brings_everyone_to_one_new_table(tmp_path):
    with serving(tmp_path) as site, Party(site, 2, ["easy"]) as party:
        assert party[0].ask("rematch") == "not_over"
        party.finish()
        assert party.visit(None).ask("rematch") == "not_seated"
        names = party[0].events[0]["players"]
        for seat in (0, 1):
            party[seat].send("rematch")
        party.catch_up()
        party.catch_up()
        assert party[0].table["next"] == party[1].table["next"] != party.code
        with contextlib.closing(sqlite3.connect(tmp_path / "db")) as database:
            assert database.execute("SELECT count(*) FROM escale_tables").fetchone() == (2,)
        party.code = party[0].table["next"]
        party.gather()
        assert (party[1].events[0]["players"], party[1].view["mover"]) == (names, 1)
        assert party.act(1, ROLL) is None
        assert party.visit(party.owner).table["owner"]
