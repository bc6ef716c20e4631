"""The programs in docs/examples, at a token size."""

import asyncio
import contextlib
import json
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import attrs
import client
import pytest
from games import THREE
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import escale_core as core
from escale_core.rooms import SqliteDatabase

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs/examples"


def run(name, *words, typed=""):
    command = [sys.executable, EXAMPLES / name, *map(str, words)]
    return subprocess.check_output(command, input=typed, text=True, timeout=200)


@contextlib.contextmanager
def server(database, *seats):
    """Run server.py, give its address and the people's tokens, and then kill it."""
    command = [sys.executable, EXAMPLES / "server.py", database, *seats]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = [process.stdout.readline().split() for seat in seats if seat == "human"]
            assert lines[0][-2].startswith("ws://127.0.0.1:")
            yield lines[0][-2], [line[-1] for line in lines]
        finally:
            process.kill()


def stored(database):
    with SqliteDatabase(database) as opened:
        return core.Game.from_events(opened.store("game").read())


def test_each_client_receives_its_own_stream_and_no_more_across_a_restart(tmp_path):
    streams, tokens = [[], []], []

    async def play(url, leave_at):
        async with asyncio.timeout(120):
            plays = (client.play(url, tokens[s], streams[s], leave_at) for s in (0, 1))
            await asyncio.gather(*plays)

    for leave_at in (20, None):
        with server(tmp_path / "db", "human", "human", "hard") as (url, printed):
            tokens = tokens or printed
            asyncio.run(play(url, leave_at))
        game = stored(tmp_path / "db")
        assert (game.winner is None) == bool(leave_at)
    assert streams == [list(game.events_for(seat)) for seat in (0, 1)]


def test_the_server_refuses_a_wrong_token_a_bad_message_and_a_retry(tmp_path):
    async def scenario(url, token):
        async with connect(url, proxy=None) as stranger:
            await stranger.send(json.dumps({"token": "wrong", "since": 0}))
            with pytest.raises(ConnectionClosed, match="token"):
                await stranger.recv()
        async with connect(url, proxy=None) as ada:
            roll, replies = json.dumps({"action": {"type": "roll"}, "at": 2}), []
            for message in (json.dumps({"token": token, "since": 0}), "[", roll, roll):
                await ada.send(message)
                replies.append(json.loads(await ada.recv()).get("error", "").partition(":")[0])
            assert replies == ["", "JSONDecodeError", "", "StaleActionError"]

    with server(tmp_path / "db", "human", "easy") as (url, tokens):
        asyncio.run(scenario(url, tokens[0]))
    assert stored(tmp_path / "db").step == 3


def test_the_database_goes_on_with_each_game_after_a_restart(tmp_path):
    first, second = (run("database.py", tmp_path / "games.db").splitlines() for _ in range(2))
    assert len(first) == 3
    assert all(int(a.split()[2]) < int(b.split()[2]) for a, b in zip(first, second, strict=True))


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.needs("numba"))])
def test_the_rollout_bot_plays_honestly_to_the_end(compiled, monkeypatch):
    if not compiled:
        monkeypatch.setitem(sys.modules, "numba", None)
    example = runpy.run_path(EXAMPLES / "rollout_bot.py")
    assert example["COMPILED"] == compiled
    bots = [example["Rollout"], "easy"]
    score = core.tournament(bots, 2, seed=1, discs=2).scores[0]
    assert (score.games, score.wrong_discs, score.false_accusations) == (2, 0, 0)


@pytest.mark.slow
@pytest.mark.needs("distributed")
def test_a_dask_cluster_gives_the_result_of_one_process():
    here = core.tournament(["hard", "medium", "easy"], 40, seed=1)
    assert run("dask_tournament.py", 40).splitlines() == [f"{s.bot} {s.wins}" for s in here.scores]


@pytest.mark.slow
@pytest.mark.needs("pettingzoo")
def test_the_agent_trains_and_takes_a_seat():
    lines = run("train_agent.py", "--games", 30, "--trials", 3).splitlines()
    assert [line.partition(":")[0] for line in lines] == ["against two random", "against two easy"]


def test_the_notebook_example_writes_its_pictures_and_pages(tmp_path):
    run("notebook.py", tmp_path)
    assert ["<svg" in file.read_text("utf-8") for file in tmp_path.iterdir()] == [True] * 4


def test_a_record_is_validated_by_the_schema_alone(tmp_path):
    (tmp_path / "schema.json").write_text(json.dumps(core.event_schema()))
    assert run("validate.py", tmp_path / "schema.json", THREE) == "125 events\n"


def test_bots_play_with_real_dice():
    out = run("real_dice.py", typed="9\n" + "5\n" * 400)
    assert "from 1 to 6" in out
    assert out.endswith(" wins\n")


def test_the_javascript_bot_plays_as_rear_does(program):
    seat = "exec:" + shlex.join([program("node"), str(EXAMPLES / "rear_bot.js")])
    host = core.Host(paths=True)
    result = core.compare(seat, "rear", ["easy", "random"], games=12, seed=1, host=host)
    assert result.new.right_challenges > 0
    assert attrs.evolve(result.new, bot="rear") == result.old
    position = core.Position.from_text("3,9,c/5,14")
    one, other = (
        core.Table.from_position(position, [s, "easy"], seed=1, host=host) for s in (seat, "rear")
    )
    assert (one.play(), one.game.events[1:]) == (other.play(), other.game.events[1:])
