import multiprocessing
import os
import pickle
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from games import played

import escale_core as core
from escale_core import Bot, Score, tournament


class Crasher(Bot):
    def choose(self, view):
        if self.rng.random() < 0.02:
            raise RuntimeError("oops")
        return view.actions[0]


class Dawdler(Bot):
    def choose(self, view):
        return next(a for a in view.actions if not getattr(a, "home", False))


class Killer(Bot):
    def choose(self, view):
        os._exit(1)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_the_result_depends_on_the_seed_alone(method, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "123")
    bots = ["hard", "easy", "random"]
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert tournament(bots, 20, seed=5, executor=pool) == tournament(bots, 20, seed=5)


def test_seats_rotate_and_each_record_is_kept(tmp_path):
    result = tournament(["rear", "easy"], 10, seed=1, records=tmp_path, discs=2)
    games = [core.load(path) for path in sorted(tmp_path.glob("game-*.jsonl"))]
    assert [game.meta["seats"][0] for game in games] == ["rear", "easy"] * 5
    assert result.scores[0].wins == sum(g.meta["seats"][g.winner] == "rear" for g in games)
    assert played("rear", "easy", seed=games[0].seed, discs=2).events == games[0].events
    with pytest.raises(core.SaveError, match="already holds"):
        tournament(["rear", "easy"], 1, records=tmp_path)


@pytest.mark.parametrize(("players", "orders"), [(2, 2), (3, 6), (4, 24)])
def test_every_order_of_seating_is_used_and_each_round_gives_each_bot_each_seat(
    tmp_path, players, orders
):
    bots = ["rear", "easy", "medium", "random"][:players]
    tournament(bots, orders, max_turns=1, records=tmp_path)
    seatings = [tuple(core.load(path).meta["seats"]) for path in sorted(tmp_path.glob("game-*"))]
    assert len(set(seatings)) == orders
    for first in range(0, orders, players):
        by_seat = zip(*seatings[first : first + players], strict=True)
        assert all(set(sitters) == set(bots) for sitters in by_seat)


def test_twins_get_the_same_chances_to_challenge():
    one, other, _ = tournament(["rear", "rear", "random"], 60, seed=1).scores
    assert one.right_challenges == pytest.approx(other.right_challenges, rel=0.3)


def test_the_interval_is_wilsons():
    assert Score("x", games=100, wins=30).interval == pytest.approx((0.21895, 0.39585), abs=1e-5)
    assert Score("x", games=10, wins=0).interval == pytest.approx((0, 0.27753), abs=1e-5)


def test_a_forfeit_is_a_loss_and_can_be_repeated():
    result = tournament([Crasher, "rear"], 30, seed=1)
    crasher, rear = result.scores
    assert 0 < crasher.forfeits < 30
    assert crasher.wins + rear.wins == rear.games == 30
    assert rear.wins >= crasher.forfeits
    forfeit = result.forfeits[0]
    table = core.Table.new(
        [Crasher if s == "Crasher" else s for s in forfeit.seats], seed=forfeit.seed
    )
    with pytest.raises(core.BotError, match="oops") as caught:
        table.play()
    assert core.dumps(table.game) == forfeit.record
    assert pickle.loads(pickle.dumps(caught.value)).seat == forfeit.seat


def test_bots_that_never_finish_meet_the_cap():
    result = tournament([Dawdler, Dawdler], 2, max_turns=50)
    assert (result.games, result.capped, result.scores[0].games) == (2, 2, 0)


def test_a_worker_that_dies_loses_no_game_silently():
    pool = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with pool, pytest.raises(core.TournamentError, match="50 of 50 games were not played"):
        tournament([Killer, "rear"], 50, executor=pool)


def test_an_executor_that_is_shut_down_hangs_nothing():
    with ThreadPoolExecutor(1) as pool, pytest.raises(core.TournamentError):
        tournament(
            ["rear", "rear"],
            500,
            executor=pool,
            progress=lambda _: pool.shutdown(wait=False, cancel_futures=True),
        )


def test_memory_does_not_grow_with_the_number_of_games_asked_for():
    def stop(standings):
        raise KeyboardInterrupt

    host = core.Host()
    tracemalloc.start()
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        tournament(["rear", "rear"], 10**9, executor=pool, progress=stop, host=host)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6


@pytest.mark.parametrize(
    ("bots", "games"), [(["rear"], 1), (["human", "rear"], 1), (["rear"] * 2, 0)]
)
def test_a_bad_tournament_is_refused(bots, games):
    with pytest.raises(core.SetupError):
        tournament(bots, games)
