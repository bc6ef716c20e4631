"""A bot that fails loses that game and nothing else, however it fails."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from failing_bots import (
    Fails,
    FailsToFollow,
    FailsToSit,
    LeavesAThread,
    Parallel,
    Rear,
    Sore,
    Unrepeatable,
)

import escale_core as core
from escale_core import tournament
from escale_core._study import watch


def wins(standings):
    return [score.wins for score in standings.scores]


def outcome(standings):
    """What must not depend on how a bot failed."""
    forfeits = [(f.game, f.seat, core.loads(f.record).events[1:]) for f in standings.forfeits]
    return wins(standings), forfeits


@pytest.mark.parametrize("opponents", [1, 2, 3])
def test_a_bot_never_gains_by_failing_and_its_opponents_do_not_lose(opponents):
    games, rears = 48, ["rear"] * opponents
    equal, *before = wins(tournament([Rear, *rears], games, seed=1))
    sore = tournament([Sore, *rears], games, seed=1)
    assert sore.scores[0].forfeits > games / 3
    assert [score.games for score in sore.scores] == [games] * (opponents + 1)
    assert sum(wins(sore)) == games
    assert wins(sore)[0] < equal
    assert all(now >= then for now, then in zip(wins(sore)[1:], before, strict=True))


def test_a_weak_opponent_wins_though_a_stand_in_would_have_beaten_it(tmp_path):
    standings = tournament([FailsToSit, "random", "random"], 12, seed=1, records=tmp_path)
    assert (wins(standings)[0], sum(wins(standings))) == (0, 12)
    assert standings.scores[0] == core.Score("FailsToSit", games=12, forfeits=12)
    games = [core.load(path) for path in tmp_path.glob("*.jsonl")]
    assert all(game.meta["winner"] not in game.meta["forfeits"] for game in games)
    assert any(game.winner in game.meta["forfeits"] for game in games)  # Carried home by a rival.


def test_the_stand_in_never_takes_its_last_disc_home(tmp_path):
    tournament([FailsToSit, "rear", "rear"], 12, seed=1, records=tmp_path)
    games = [core.load(path) for path in tmp_path.glob("*.jsonl")]
    assert all(game.winner == game.meta["winner"] for game in games)
    assert max(game.position.centre[game.meta["forfeits"][0]] for game in games) == 2


def test_the_last_bot_left_wins_and_a_winner_that_fails_does_not():
    failing = [Fails.with_parameters(turn=turn) for turn in (9, 12)]
    assert wins(tournament([*failing, "random"], 6, seed=1)) == [0, 0, 6]
    assert wins(tournament([FailsToFollow.with_parameters(on="GameWon"), "random"], 4)) == [0, 4]


@pytest.mark.parametrize(
    ("kind", "how", "cause"),
    [
        (Fails, "sleep", "took more than 0.5 s to choose"),
        (Fails, "spin in C", "took more than 0.5 s to choose"),
        (Fails, "exit", "ended its process with status 3, when asked to choose"),
        pytest.param(Fails, "segfault", "signal SIGSEGV", marks=pytest.mark.posix("a signal")),
        (FailsToFollow, "sleep", "took more than 0.5 s to follow the game"),
        (FailsToFollow, "exit", "when asked to follow the game"),
        (FailsToSit, "exit", "when asked to sit down"),
    ],
)
def test_hanging_or_dying_is_a_forfeit_like_raising(kind, how, cause):
    limit = 0.5 if "took" in cause else None
    bots = ["easy", kind.with_parameters(how=how), "medium"]
    games = 2 if kind is Fails and how in ("sleep", "exit") else 1  # Each starts two Pythons.
    standings = tournament(bots, games, seed=1, jobs=2, move_time=limit)
    assert outcome(standings) == outcome(tournament(["easy", kind, "medium"], games, seed=1))
    assert len(standings.forfeits) == games
    for forfeit in standings.forfeits:
        assert forfeit.cause.startswith(f"the bot {kind.__name__} ")
        assert cause in forfeit.cause
        assert forfeit.kind == ("time" if limit else "crash")
        if how != "exit" and sys.platform != "win32":
            assert "in fail" in forfeit.traceback


def test_a_bot_that_is_late_but_answers_forfeits_too(monkeypatch):
    monkeypatch.setattr(watch, "_MARGIN_SECONDS", 999)  # So that the parent does not step in.
    standings = tournament(["rear", "rear"], 2, move_time=1e-9)
    assert [forfeit.kind for forfeit in standings.forfeits] == ["time"] * 2


def test_a_game_goes_on_from_where_its_bot_died_even_if_it_cannot_be_played_again(tmp_path):
    bot = Unrepeatable.with_parameters(how="exit", turn=25, notes=str(tmp_path / "notes"))
    standings = tournament([bot, "rear", "rear"], 1, seed=1, jobs=1, records=tmp_path)
    before, whole = core.loads(standings.forfeits[0].record), core.load(tmp_path / "game-1.jsonl")
    moved = [e.origin for e in before.events if isinstance(e, core.DiscMoved) and e.seat == 0]
    picked = [space for space in moved if space not in before.board.entries]
    assert picked == list(map(int, (tmp_path / "notes").read_text().split()))
    assert whole.events[1 : before.step] == before.events[1:]
    assert whole.winner in (1, 2)


def test_a_forfeit_is_repeated_by_its_seats_and_seed():
    bots = {"Sore": Sore, "easy": "easy", "hard": "hard"}
    forfeit = tournament(list(bots.values()), 9, seed=2).forfeits[-1]
    again = tournament([bots[seat] for seat in forfeit.seats], 1, game_seed=forfeit.seed)
    assert again.forfeits == (attrs.evolve(forfeit, game=1),)
    assert forfeit.traceback.splitlines()[2:] == ["    raise IndexError", "IndexError"]


def test_the_move_time_holds_on_an_executor():
    bot = Fails.with_parameters(how="spin in C", only_in_seat=0)
    with ThreadPoolExecutor(2) as pool:
        standings = tournament([bot, "rear"], 2, seed=1, executor=pool, move_time=0.5)
    assert [(forfeit.game, forfeit.kind) for forfeit in standings.forfeits] == [(1, "time")]


@pytest.mark.parametrize("method", ["none", "spawn"])
def test_a_bot_may_think_in_processes_of_its_own(method):
    seat = f"{sys.modules[Parallel.__module__].__file__}:Parallel:method={method}"
    standings = tournament([seat, "rear"], 1, seed=1, jobs=1, host=core.Host(paths=True))
    assert (standings.forfeits, standings.games) == ((), 1)


@pytest.mark.parametrize("spins", [False, True])
def test_a_thread_left_behind_holds_nothing_up(spins):
    standings = tournament([LeavesAThread.with_parameters(spins=spins), "rear"], 2, jobs=1)
    assert (standings.forfeits, standings.games) == ((), 2)


def test_a_bot_that_keeps_everyone_waiting_is_named(monkeypatch):
    def report(words):
        if "loading" not in words:
            told.append(words)
            raise KeyboardInterrupt

    told = []
    monkeypatch.setattr(watch, "_WORTH_A_NOTICE_SECONDS", 1)
    bot = Fails.with_parameters(how="sleep")
    with pytest.raises(KeyboardInterrupt) as caught:
        tournament(["rear", bot], 5, jobs=1, host=core.Host(report=report))
    assert told[0].startswith("Fails:how=sleep is still thinking in game 1")
    assert caught.value.__notes__[0].startswith("Fails:how=sleep is still thinking in game 1")


@pytest.mark.parametrize(
    ("source", "cause"),
    [("import os; os._exit(5)", "ended its process with status 5"), ("1 / 0", "ZeroDivision")],
)
def test_a_file_that_cannot_be_imported_is_named(tmp_path, source, cause):
    (tmp_path / "bad.py").write_text(source)
    with pytest.raises(core.SetupError, match=rf"bad\.py.* cannot be imported.*{cause}"):
        tournament(["rear", f"{tmp_path / 'bad.py'}:Mine"], 5, jobs=1, host=core.Host(paths=True))


def test_a_class_that_no_worker_can_import_is_refused():
    class Local(Rear):
        pass

    with pytest.raises(core.SetupError, match="top of a file"):
        tournament([Local, "rear"], 1, jobs=1)


def test_a_script_without_a_main_guard_is_told_so(tmp_path):
    script = tmp_path / "run.py"
    script.write_text("import escale_core\nescale_core.tournament(['rear', 'rear'], 1, jobs=1)")
    errors = subprocess.run([sys.executable, script], capture_output=True, text=True).stderr
    assert "must start its games under `if __name__" in errors.splitlines()[-1]
    assert errors.count("Traceback") == 1


def test_a_bot_that_is_edited_in_mid_run_is_not_mixed_with_its_old_self(tmp_path):
    (tmp_path / "tuning.py").write_text("LEVEL = 1")
    (tmp_path / "bot.py").write_text(
        "import os, escale_core, tuning\n"
        "class Mine(escale_core.Bot):\n"
        "    def choose(self, view):\n"
        "        with open(tuning.__file__, 'w') as file: file.write('LEVEL = 22')\n"
        "        os._exit(1)"
    )
    with pytest.raises(core.TournamentError, match=r"tuning\.py has changed"):
        tournament([f"{tmp_path / 'bot.py'}:Mine", "rear"], 3, jobs=1, host=core.Host(paths=True))


@pytest.mark.parametrize(
    "options",
    [
        {"move_time": 0},
        {"move_time": float("nan")},
        {"move_time": "1"},
        {"jobs": 0},
        {"jobs": 1, "executor": ThreadPoolExecutor(1)},
        {"executor": 2},
        {"game_seed": "x"},
    ],
)
def test_bad_limits_are_refused(options):
    with pytest.raises(core.SetupError):
        tournament(["rear", "rear"], 1, **options)
