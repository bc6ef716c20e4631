"""The server is killed again and again. `nox -s slow` raises the number."""

import contextlib
import itertools
import os
import random
import threading

import pytest
from cluster import running_cluster
from parties import NAMES, Party, window_is_open
from servers import in_process
from websockets.exceptions import ConnectionClosed

KILLS = int(os.environ.get("ESCALE_TEST_KILLS", 3))
MOMENTS = random.Random(1)
POSTGRES = [pytest.mark.needs("psycopg"), pytest.mark.posix("starts PostgreSQL")]


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=POSTGRES)])
def database(request, tmp_path, program):
    if request.param == "sqlite":
        yield tmp_path / "tables.sqlite"
    else:
        with running_cluster(program) as cluster:
            yield cluster.url()


def kill_in_full_flow(party, process):
    killer = threading.Timer(MOMENTS.uniform(0, 0.05), process.kill)
    killer.start()
    with contextlib.suppress(ConnectionClosed):
        party.play()
    killer.join()
    return lambda: None


def kill_in_a_half_answered_window(party, process):
    if not party.play(until=window_is_open):
        return None
    first, second = party.view["waiting_for"]
    assert party.act(first, {"type": "allow"}) is None
    process.kill()

    def check():
        assert (party.view["phase"], party.view["waiting_for"]) == ("challenge", [second])

    return check


def kill_with_a_shout_held(party, process):
    def on_its_way(view):
        moved = view["travel"] and view["travel"]["start"] is not None
        return moved and view["phase"] != "challenge"

    if not party.play(until=on_its_way):
        return None
    shouter = (party.view["mover"] + 1) % 3
    assert party.act(shouter, {"type": "challenge"}) is None
    process.kill()

    def check():
        step = party.view["step"]
        party.play(until=lambda view: not on_its_way(view))
        while not (
            shouts := [e for e in party.guests[0].events[step:] if "challenged" in e["type"]]
        ):
            party.guests[0].receive()
        assert shouts[0]["seat"] == shouter
        party.catch_up()

    return check


def test_all_that_was_acknowledged_is_there_after_a_kill(database):
    ways = [kill_in_full_flow, kill_in_a_half_answered_window, kill_with_a_shout_held]
    party, check, kills, games = None, None, 0, itertools.count()
    while True:
        with in_process(database, "--unlimited") as site:
            if party is not None:
                had = [guest.events for guest in party.guests]
                with party.at(site):
                    for seat, guest in enumerate(party.guests):
                        assert guest.events[: len(had[seat])] == had[seat]
                        assert guest.table["yours"] == [seat]
                        assert [seat["name"] for seat in guest.table["seats"]] == NAMES
                    check()
                    won = party.view["winner"] is not None
            if kills == KILLS:
                return
            check = None
            while check is None:  # A game may end before the moment comes.
                party = Party(site, next(games)) if party is None or won else party
                with party.at(site):
                    check, won = ways[kills % len(ways)](party, site.process), True
            kills += 1
