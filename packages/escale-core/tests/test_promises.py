"""What the manual promises a host about its bots and subscribers."""

import asyncio
import functools
import math
import random
from types import SimpleNamespace

import pytest
from games import NAMES, played

import escale_core as core
from escale_core import Bot, Game, Host, SetupError, Subscription, Table, hookimpl
from escale_core._study import long_games


class Whimsical(Bot):
    """Draws whenever it can."""

    def __init__(self, seat, rng):
        super().__init__(seat, rng)
        self.mood = rng.random()

    def observe(self, event):
        self.mood += self.rng.gauss(0, 1)

    def choose(self, view):
        return view.actions[(int(self.mood) + self.rng.randrange(99)) % len(view.actions)]


class UnprintableError(Exception):
    def __str__(self):
        raise RuntimeError("no words")


def raiser(kind):
    def fail(*_):
        raise kind

    return fail


def test_a_bots_generator_is_seeded_with_a_digest_and_each_bot_has_its_own(monkeypatch):
    seeds, seed = [], random.Random.seed
    monkeypatch.setattr(
        random.Random, "seed", lambda rng, value=None: seeds.append(value) or seed(rng, value)
    )
    for secret in (123456789, 123456790):
        played(Whimsical, Whimsical, seed=secret, discs=1)
    assert len(set(seeds)) == len(seeds) > 8
    for value in seeds:
        assert 2**100 < value < 2**128
        assert b"1234567" not in value.to_bytes(16, "big")


@pytest.mark.parametrize("bot", ["easy", "hard", "random", Whimsical])
def test_a_table_that_is_rebuilt_for_every_action_plays_the_same_game(bot):
    seats, host = [bot, "easy", bot], Host(installed=False)
    whole = played(*seats, seed=5, discs=2, gap=4)
    game = Game.from_events(whole.events[:2])
    while game.winner is None:
        Table(game, seats, host=host).step()
    assert game.events == whole.events


def test_bots_at_a_table_with_real_dice_do_not_all_draw_alike():
    moods = []
    bot = type("Teller", (Whimsical,), {"observe": lambda self, _: moods.append(self.mood)})
    for _ in range(2):
        Table.new([bot, bot], seed=core.Dice.HOST)
    assert len(set(moods)) == 4


@pytest.mark.parametrize("then", ["act", "step", "play"])
def test_an_essential_subscriber_is_offered_the_same_event_again(then):
    kept, others, busy = [], [], [True]

    def store(event):
        if len(kept) == 3 and busy and busy.pop():
            raise OSError("database is locked")
        kept.append(event)

    table = Table.new(["easy", "easy"], seed=1)
    table.attach(Subscription(store, unredacted=True, essential=True))
    table.attach(Subscription(others.append))
    with pytest.raises(OSError, match="locked"):
        table.play()
    assert (len(kept), len(others), table.game.step) == (3, 5, 5)
    table.act(1, core.Roll()) if then == "act" else getattr(table, then)()
    assert tuple(kept) == table.game.events
    assert len(others) == len(kept) > 5


def test_a_host_without_paths_runs_no_file(tmp_path):
    (trap := tmp_path / "trap.py").write_text("open(__file__ + '.ran', 'w')")
    host = Host(paths=False)
    for seat in (f"{trap}:Bot", str(trap), "absent.py:Bot", "exec:python trap.py", "exec:ls"):
        for use in (
            lambda seat=seat: Table.new([seat, "easy"], names=NAMES[:2], host=host),
            lambda seat=seat: Table.resume(Game.new(NAMES[:2]), [seat, "easy"], host=host),
            lambda seat=seat: core.tournament([seat, "easy"], 1, host=host),
        ):
            with pytest.raises(SetupError, match=r"only an installed bot|no bot called"):
                use()
    assert list(tmp_path.glob("*.ran")) == []
    assert played("easy", Whimsical, host=host).winner is not None


async def hear(event, extra=None):
    """Nothing would ever await it."""


class Hearer:
    __call__ = hear


@pytest.mark.parametrize(
    "listener", [hear, functools.partial(hear, extra=1), Hearer(), lambda event: (yield)]
)
def test_an_async_subscriber_is_refused_with_what_to_do(listener):
    with pytest.raises(SetupError, match=r"cannot be async.*put_nowait"):
        Subscription(listener)


def test_async_code_in_disguise_is_noticed_too():
    table = Table.new(["rear", "rear"])
    with pytest.warns(core.PluginWarning, match="cannot be async"):
        table.attach(Subscription(lambda event: hear(event)))

    async def escale_subscribe():
        return []

    with pytest.raises(SetupError, match="escale_subscribe cannot be async"):
        table.attach(SimpleNamespace(escale_subscribe=hookimpl(escale_subscribe)))
    for method in ("observe", "choose"):
        with pytest.raises(SetupError, match="cannot be async"):
            Table.new([type("Sleeper", (Whimsical,), {method: hear}), "rear"])


@pytest.mark.parametrize("kind", [asyncio.CancelledError, GeneratorExit, UnprintableError])
def test_any_error_is_a_failure_like_any_other(kind):
    for method in ("__init__", "observe", "choose"):
        with pytest.raises(core.BotError, match=kind.__name__):
            played(type("Broken", (Whimsical,), {method: raiser(kind)}), "rear")
    reports = []
    plugins = {
        "a": SimpleNamespace(escale_subscribe=hookimpl(lambda: [Subscription(raiser(kind))])),
        "b": SimpleNamespace(escale_subscribe=hookimpl(lambda: raiser(kind)())),
        "c": SimpleNamespace(escale_bots=hookimpl(lambda: raiser(kind)())),
    }
    host = Host(plugins, report=reports.append)
    assert played("rear", "rear", host=host).winner is not None
    reports += [problem for info in host.plugins for problem in info.problems]
    assert [report.endswith(kind.__name__) for report in reports] == [True] * 3


def test_ctrl_c_is_nobodys_failure():
    with pytest.raises(KeyboardInterrupt):
        played(type("Stopped", (Whimsical,), {"choose": raiser(KeyboardInterrupt)}), "rear")
    with pytest.raises(KeyboardInterrupt):
        Table.new(["rear", "rear"]).attach(Subscription(raiser(KeyboardInterrupt)))


def test_an_answer_that_cannot_be_printed_is_an_illegal_action():
    odd = type("Odd", (), {"__repr__": raiser(RuntimeError)})()
    with pytest.raises(core.BotError, match="a Odd is not an action"):
        played(type("Broken", (Whimsical,), {"choose": lambda *_: odd}), "rear")


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: Subscription(None), "needs a function, not None"),
        (lambda: Host(report=None), "report must be a function"),
        (lambda: Host([print]), "must be a dictionary"),
        (lambda: Host().bot(None), "must be text"),
        (lambda: Host(paths=True).bot("x" * 5000 + ".py:Bot"), "there is no file"),
        (lambda: Table.new(["rear", "rear"]).play("x"), "max_turns must be a whole number"),
        (lambda: Table.new(["rear", "rear"]).play(math.nan), "max_turns must be a whole number"),
        (lambda: core.rl.env(max_turns="x"), "max_turns must be a whole number"),
        (lambda: core.rl.env(max_turns=0), "at least 1"),
        (lambda: core.tournament(["rear", "rear"], 10**20), "games must be at most"),
        (lambda: core.display.Language("de-DE"), "must be en or fr, not 'de-DE'"),
        (lambda: core.display.Language(["fr", "en"]), "must be en or fr"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(slip, cause):
    with pytest.raises(SetupError, match=cause):
        slip()


def test_the_cap_on_turns_may_be_infinite():
    assert Table.new(["rear", "rear"]).play(math.inf) is not None


@pytest.mark.needs("numpy", "pettingzoo")
def test_an_array_is_not_an_action():
    import numpy as np

    env = core.rl.env()
    env.reset(seed=1)
    for action in (np.array([3]), np.array([3, 4]), np.array(3.0)):
        with pytest.raises(core.IllegalActionError, match="must be a whole number"):
            env.step(action)


@pytest.mark.parametrize("tag", ["fr-FR", "fr_FR", "fr_CA.UTF-8", "FR"])
def test_a_language_may_name_its_region(tag):
    language = core.display.Language(tag)
    assert (language.code, language.colour(0)) == ("fr", "rouge")


def test_long_work_tells_its_progress_and_too_long_a_game_is_refused_at_once(monkeypatch):
    game = played("easy", "easy", "easy")
    review, works = core.analyse(game), [core.analyse, core.display.replay_page]
    monkeypatch.setattr(long_games, "MAX_REVIEW_EVENTS", game.step)
    for work in works:
        reports = []
        work(game, progress=lambda *counts, reports=reports: reports.append(counts))
        assert reports == [(done, game.step) for done in (*range(100, game.step, 100), game.step)]
    monkeypatch.setattr(long_games, "MAX_REVIEW_EVENTS", game.step - 1)
    for work in (*works, lambda game: core.display.review_page(game, review)):
        with pytest.raises(core.TooLongError, match=f"{game.step} events.*most {game.step - 1}"):
            work(game)
