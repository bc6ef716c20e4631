"""Bots in other languages: the `exec:` seat."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from programs import HANGS_WITH_A_CHILD, all_ended, is_running, soon, started, write_program

import escale_core as core
from escale_core import Host, Table, tournament
from escale_core.rooms import AsyncRoom, LocalConnection, MemoryStore, Room


def heard(folder):
    return [json.loads(line) for line in (folder / "my bot.py.heard").read_text().splitlines()]


def test_a_program_is_sent_its_own_stream_and_its_choices_and_then_ends(tmp_path):
    table = Table.new(["rear", write_program(tmp_path), "hard"], seed=3, host=Host(paths=True))
    table.play()
    game, (start, *messages) = table.game, heard(tmp_path)
    assert game.board.players == ("Rear", "My bot", "Hard")
    assert (start["type"], start["seat"], start["seed"] != game.seed) == ("start", 1, True)
    events = [message["event"] for message in messages if message["type"] == "event"]
    assert events == list(map(core.to_json, game.events_for(1)))
    views = [message["view"] for message in messages if message["type"] == "choose"]
    assert views
    for view in views:
        then = core.Game.from_events(game.events[: view["step"]])
        assert view == core.to_json(then.view(1))
        assert then.act(1, then.legal_actions(1)[-1])[0] == game.events[view["step"]]
    assert all_ended(tmp_path)


def test_one_program_plays_many_games_each_with_a_seed_of_its_own(tmp_path):
    standings = tournament([write_program(tmp_path), "rear"], 4, seed=1, host=Host(paths=True))
    starts = [message for message in heard(tmp_path) if message["type"] == "start"]
    assert [start["seat"] for start in starts] == [0, 1, 0, 1]
    assert len({start["seed"] for start in starts}) == 4
    assert (standings.forfeits, len(started(tmp_path))) == ((), 1)
    assert all_ended(tmp_path)


@pytest.mark.parametrize("on_win", ["sys.exit()", "print('good game', flush=True)"])
def test_what_a_program_does_after_one_game_does_not_lose_it_the_next(tmp_path, on_win):
    seat = write_program(tmp_path)
    expected = tournament([seat, "rear"], 3, seed=1, host=Host(paths=True))
    assert (
        tournament(
            [write_program(tmp_path, on_win=on_win), "rear"], 3, seed=1, host=Host(paths=True)
        )
        == expected
    )


@pytest.mark.parametrize(
    ("on_choose", "cause"),
    [
        ("sys.exit(4)", "its program ended with status 4"),
        ("print('hmm', flush=True)", "answered 'hmm': that is not JSON"),
        ("print('[' * 9999, flush=True)", "that is not JSON"),
        ("os.write(1, bytes([255, 10]))", "that is not JSON"),
        ("print('{}', flush=True)", 'this action has no "type"'),
        ("""print('{"type": "roll"}', flush=True)""", "not one of view.actions"),
        ("while True: print('x' * 999, end='')", "that is not JSON"),
        ("while True: print('bla')", "'bla'"),
        (HANGS_WITH_A_CHILD, "gave no answer in 0.2 s"),
    ],
    ids=lambda text: text[:20],
)
def test_a_program_that_dies_babbles_or_is_silent_forfeits_and_is_not_left_running(
    tmp_path, monkeypatch, on_choose, cause
):
    monkeypatch.setenv("ESCALE_PROGRAM_SECONDS", "0.2" if "no answer" in cause else "60")
    standings = tournament([write_program(tmp_path, on_choose), "rear"], 1, host=Host(paths=True))
    assert [score.wins for score in standings.scores] == [0, 1]
    assert cause in standings.forfeits[0].cause
    assert all_ended(tmp_path)


def test_the_move_time_is_a_programs_limit_too(tmp_path):
    seat = write_program(tmp_path, HANGS_WITH_A_CHILD)
    (forfeit,) = tournament([seat, "rear"], 1, move_time=0.3, host=Host(paths=True)).forfeits
    assert (forfeit.kind, "no answer in 0.3 s" in forfeit.cause) == ("time", True)
    assert all_ended(tmp_path)


@pytest.mark.parametrize(
    "play",
    [
        "Table.new(seats, host=Host(paths=True)).play()",
        "tournament(seats, 1, jobs=1, host=Host(paths=True))",
    ],
)
def test_no_program_outlives_a_host_that_is_killed(tmp_path, monkeypatch, play):
    monkeypatch.setenv("ESCALE_PROGRAM_SECONDS", "999")
    seats = [write_program(tmp_path, HANGS_WITH_A_CHILD), "rear"]
    code = f"from escale_core import *; seats = {seats!r}; {play}"
    with subprocess.Popen([sys.executable, "-c", code]) as host:
        try:
            assert soon(lambda: len(started(tmp_path)) == 2)
        finally:
            host.kill()
    assert all_ended(tmp_path)


def room_with(seat):
    """A room where the bot must choose, and then a person."""
    game = core.Game.from_position(core.Position.from_text("3,5,7/-"), seed=1)
    return Room(game, [seat, "human"], MemoryStore(), host=Host(paths=True))


def test_closing_a_connection_stops_its_programs(tmp_path):
    room = room_with(write_program(tmp_path))
    connection = LocalConnection(lambda: room)
    while room.game.waiting_for != (1,):
        connection.poll(1)
        connection.shown()
    assert is_running(*started(tmp_path))
    connection.close()
    assert all_ended(tmp_path)


def test_closing_an_async_room_stops_a_program_that_is_thinking(tmp_path, monkeypatch):
    monkeypatch.setenv("ESCALE_PROGRAM_SECONDS", "999")
    room = room_with(write_program(tmp_path, HANGS_WITH_A_CHILD))

    async def run():
        with AsyncRoom(room):
            while len(started(tmp_path)) < 2:
                await asyncio.sleep(0.02)

    asyncio.run(run())
    assert all_ended(tmp_path)
    assert room.failures == ()


def test_no_shell_reads_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seat = write_program(tmp_path, "sys.exit(len(sys.argv))") + " ; 'a b' > out #"
    with pytest.raises(core.BotError, match="status 6"):
        Table.new([seat, "rear"], host=Host(paths=True)).play()
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("seat", "cause"),
    [
        ("exec:", "needs a command"),
        ("exec:node 'bot.js", "quotes closed"),
        ("exec:no-such-program bot.js", "there is no program called 'no-such-program'"),
        ("exec:bot.txt", "cannot be run by that name"),
        ("bot.txt", "give its command"),
        ("exec:a\0b", "there is no program"),
    ],
)
def test_a_command_that_cannot_run_is_refused_before_any_game(tmp_path, monkeypatch, seat, cause):
    monkeypatch.chdir(tmp_path)
    Path("bot.txt").touch()
    with pytest.raises(core.SetupError, match=cause):
        tournament([seat, "rear"], 1, jobs=1, host=Host(paths=True))


def test_a_host_without_paths_runs_no_program_and_nor_does_a_record(tmp_path):
    seat, host = write_program(tmp_path), Host(paths=False)
    for attempt in (
        lambda: Table.new([seat, "rear"], host=host),
        lambda: tournament([seat, "rear"], 1, host=host, jobs=1),
        lambda: core.compare("rear", "rear", [seat], host=host),
    ):
        with pytest.raises(core.SetupError, match="names a program"):
            attempt()
    game = core.Game.new(["A", "B"], meta={"seats": [seat, "rear"]})
    assert Host().recorded_seats(game) == [None, "rear"]
    assert started(tmp_path) == []


def test_a_plugin_can_offer_a_program_by_name(tmp_path):
    class Plugin:
        @core.hookimpl
        def escale_bots(self):
            return {"mine": Host(installed=False, paths=True).bot(write_program(tmp_path))}

    host = Host({"mine": Plugin()}, paths=False)
    standings = tournament(["mine", "rear"], 2, host=host, jobs=1)
    assert (standings.scores[0].games, standings.forfeits) == (2, ())
    assert all_ended(tmp_path)
