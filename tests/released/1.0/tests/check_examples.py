"""The programs in docs/examples, at a token size."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import client
import pytest
from games import THREE
from server import Room
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import escale_core as core

EXAMPLES = Path(__file__).parents[1] / "docs/examples"


def run(name, *words, typed=""):
    command = [sys.executable, EXAMPLES / name, *map(str, words)]
    return subprocess.check_output(command, input=typed, text=True, timeout=200)


def serving(scenario):
    room = Room(core.Game.new(["Ada", "Basile", "Chloé"], seed=1))

    async def main():
        async with asyncio.timeout(120), room.listen() as server:
            host, port = server.sockets[0].getsockname()
            assert host == "127.0.0.1"
            await scenario(room, f"ws://{host}:{port}")

    asyncio.run(main())
    return room.game


def test_each_client_receives_its_own_stream_and_no_more_across_a_reconnection(monkeypatch):
    streams, loads, received = [[], [], []], json.loads, [[], [], []]

    def overhear(text):
        message = loads(text)
        if isinstance(message, dict) and "events" in message:
            assert message.keys() == {"seat", "events"}
            received[message["seat"]] += message["events"]
        return message

    async def scenario(room, url):
        async def flaky():
            await client.play(url, room.tokens[2], streams[2], leave_at=40)
            assert room.game.winner is None
            await client.play(url, room.tokens[2], streams[2])

        await asyncio.gather(
            flaky(), *(client.play(url, room.tokens[s], streams[s]) for s in (0, 1))
        )

    monkeypatch.setattr(json, "loads", overhear)
    game = serving(scenario)
    assert game.winner is not None
    assert received == [[core.to_json(e) for e in game.events_for(seat)] for seat in range(3)]


def test_the_server_refuses_a_wrong_token_a_bad_message_and_a_retry():
    async def scenario(room, url):
        async with connect(url, proxy=None) as stranger:
            await stranger.send(json.dumps({"token": "wrong", "since": 0}))
            with pytest.raises(ConnectionClosed, match="token"):
                await stranger.recv()
        async with connect(url, proxy=None) as ada:
            roll, replies = json.dumps({"action": {"type": "roll"}, "at": 2}), []
            for message in (json.dumps({"token": room.tokens[0], "since": 0}), "[", roll, roll):
                await ada.send(message)
                replies.append(json.loads(await ada.recv()).get("error", "").partition(":")[0])
            assert replies == ["", "JSONDecodeError", "", "StaleActionError"]

    assert serving(scenario).step == 3


def test_the_database_goes_on_with_each_game_after_a_restart(tmp_path):
    first, second = (run("database.py", tmp_path / "games.db").splitlines() for _ in range(2))
    assert len(first) == 3
    assert all(int(a.split()[2]) < int(b.split()[2]) for a, b in zip(first, second, strict=True))


def test_the_rollout_bot_plays_honestly_to_the_end():
    bots = [f"{EXAMPLES / 'rollout_bot.py'}:Rollout", "easy"]
    score = core.tournament(bots, 2, seed=1, discs=2).scores[0]
    assert (score.games, score.wrong_discs, score.false_accusations) == (2, 0, 0)


def test_a_dask_cluster_gives_the_result_of_one_process():
    here = core.tournament(["hard", "medium", "easy"], 40, seed=1)
    assert run("dask_tournament.py", 40).splitlines() == [f"{s.bot} {s.wins}" for s in here.scores]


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
