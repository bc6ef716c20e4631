import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import pytest
from games import NAMES, played

import escale_core as core
from escale_core import Bot, Host, Subscription, Table, hookimpl


class Listener:
    def __init__(self, **wish):
        self.heard, self.wish = [], wish

    @hookimpl
    def escale_subscribe(self):
        return [Subscription(self.heard.append, **self.wish)]


class First(Bot):
    def choose(self, view):
        return view.actions[0]


def plugin(**hooks):
    return SimpleNamespace(**{name: hookimpl(hook) for name, hook in hooks.items()})


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(name, source):
        info = tmp_path / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[escale]\n{name} = {name}\n")
        (tmp_path / f"{name}.py").write_text("from escale_core import *\n" + source)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, name, raising=False)

    return install


@pytest.mark.parametrize("wish", [{}, {"seat": 1}, {"unredacted": True}])
def test_a_replayed_game_reaches_subscribers_as_a_live_one_does(wish):
    live, later = Listener(**wish), Listener(**wish)
    game = played("easy", "easy", "easy", host=Host({"live": live}))
    Host({"later": later}).replay(core.loads(core.dumps(game)))
    expected = game.events if "unredacted" in wish else game.events_for(wish.get("seat"))
    assert repr(live.heard) == repr(later.heard) == repr(list(expected))


def test_a_bot_gets_its_own_stream_from_the_start_of_a_resumed_game():
    heard = []

    class Spy(First):
        def observe(self, event):
            heard.append(event)

        def choose(self, view):
            assert (view.seat, len(view.actions) > 1) == (1, True)
            return view.actions[0]

    half = core.Game.from_events(played("easy", "easy", "easy").events[:80])
    table = Table.resume(half, ["easy", Spy, "easy"])
    table.play()
    assert repr(heard) == repr(list(table.game.events_for(1)))


def test_people_answer_before_any_bot():
    table = Table.new(["rear", "rear", "human:Ada"], seed=1)
    while not (table.game.phase is core.Phase.CHALLENGE and table.game.mover == 0):
        if table.people_awaited:
            table.act(2, table.game.legal_actions(2)[0])
        else:
            table.step()
    assert (table.game.waiting_for, table.people_awaited, table.play()) == ((1, 2), (2,), None)
    with pytest.raises(core.IllegalActionError, match="Ada must act before any bot"):
        table.step()


def test_seats_are_named_and_noted():
    game = Table.new(["human", "human:Ada", "easy", "easy"]).game
    assert game.board.players == ("Player", "Ada", "Easy 1", "Easy 2")
    assert Host().recorded_seats(game) == ["human", "human", "easy", "easy"]


@pytest.mark.parametrize("seats", [["bot.py:Bot", "gone", 3], [[], {}], "human", None])
def test_a_record_names_only_installed_bots(seats):
    assert Host().recorded_seats(core.Game.new(NAMES, meta={"seats": seats})) == [None] * 4


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import not_installed", "No module named 'not_installed'"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("def (", "SyntaxError"),
        ("def escale_bots(): ...", "has no hook"),
        ("@hookimpl\ndef escale_bots(colour): ...", "colour"),
        ("@hookimpl\ndef escale_bot(): ...", "unknown hook 'escale_bot'"),
        ("@hookimpl\ndef escale_bots(): 1 / 0", "ZeroDivisionError"),
        ("@hookimpl\ndef escale_bots(): return [1]", "dictionary"),
        ("@hookimpl\ndef escale_bots(): return {'x': int}", "subclass"),
        ("@hookimpl\ndef escale_bots(): return {'x': Bot}", "must define choose"),
        ("@hookimpl\ndef escale_bots(): return {'human': Bot}", "cannot name a bot"),
        ("@hookimpl\ndef escale_commands(): return [1]", "click commands"),
        (
            "class B(Bot):\n choose = id\n@hookimpl\ndef escale_bots(): return {'easy': B}",
            "easy is already taken by escale-core",
        ),
    ],
)
def test_a_faulty_plugin_is_named_with_its_cause_and_stops_nothing(install, source, cause):
    install("faulty", source)
    install("sound", "class B(Bot):\n choose = id\n@hookimpl\ndef escale_bots(): return {'b': B}")
    host = Host()
    (problem,) = next(info for info in host.plugins if info.name == "faulty").problems
    assert cause in problem
    assert "b" in host.bots
    assert played("easy", "rear", host=host).winner is not None


def test_an_installed_plugin_is_unredacted_only_where_the_host_grants_it(install):
    install(
        "nosy",
        "heard = []\n@hookimpl\ndef escale_subscribe():\n"
        " return [Subscription(heard.append, unredacted=True)]",
    )
    with pytest.warns(core.PluginWarning, match="nosy.*trusts"):
        played("rear", "rear")
    assert sys.modules["nosy"].heard == []
    game = played("rear", "rear", host=Host(trust=["nosy"]))
    assert sys.modules["nosy"].heard[0].meta == game.meta


def test_a_subscriber_that_raises_is_reported_once_and_the_game_goes_on():
    reports, listener = [], Listener()
    broken = plugin(escale_subscribe=lambda: [Subscription(lambda event: 1 / 0)])
    game = played("rear", "rear", host=Host({"a": broken, "b": listener}, report=reports.append))
    assert reports == ["the plugin a left the game: ZeroDivisionError: division by zero"]
    assert len(listener.heard) == game.step


def test_a_bot_that_a_plugin_makes_in_its_hook_can_be_sent_to_a_worker(install):
    install(
        "factory",
        "@hookimpl\ndef escale_bots():\n"
        " class B(Bot):\n  choose = lambda self, view: view.actions[0]\n return {'made': B}",
    )
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert core.tournament(["made", "rear"], 2, executor=pool).scores[0].games == 2


def test_a_plugins_properties_are_not_run_in_the_search_for_hooks():
    listener = type("Unready", (Listener,), {"score": property(lambda self: 1 / 0)})()
    Table.new(["rear", "rear"]).attach(listener)
    assert len(listener.heard) == 2


def test_plugins_belong_to_their_host():
    assert "first" in Host({"mine": plugin(escale_bots=lambda: {"first": First})}).bots
    assert "first" not in Host().bots


def test_an_unknown_bot_gets_the_nearest_name():
    with pytest.raises(core.SetupError, match="did you mean medium"):
        Host().bot("meduim")


def test_a_bot_can_be_named_by_its_file(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "import escale_core\nclass B(escale_core.Bot):\n choose = lambda s, v: v.actions[0]"
    )
    assert played(f"{file}:B", "rear", host=Host(paths=True)).board.players == ("B", "Rear")
    for name, cause in (
        (f"{file}:C", "no class C"),
        (f"{file}", "class too"),
        ("no.py:B", "no file"),
    ):
        with pytest.raises(core.SetupError, match=cause):
            Host(paths=True).bot(name)


@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"choose": lambda self, view: 1 / 0}, "failed to choose: ZeroDivisionError"),
        ({"choose": lambda self, view: sys.exit()}, "failed to choose: SystemExit"),
        ({"choose": lambda self, view: None}, "illegal action: None is not an action"),
        ({"choose": lambda self, view: core.Move(99)}, "illegal action"),
        ({"observe": lambda self, event: event.players}, "failed to follow"),
        ({"__init__": lambda self: None}, "could not be seated"),
    ],
)
def test_a_failing_bot_is_blamed(methods, cause):
    with pytest.raises(core.BotError, match=f"the bot Broken .*{cause}") as caught:
        played("rear", type("Broken", (First,), methods))
    assert caught.value.seat == 1


def test_a_bots_error_names_its_own_line_not_a_librarys():
    class Broken(Bot):
        def choose(self, view):
            return self.rng.choice([])

    line = Broken.choose.__code__.co_firstlineno + 1
    with pytest.raises(core.BotError, match=rf"\(test_hosting.py, line {line}\)"):
        played("rear", Broken)


def test_a_subscriber_may_act_and_all_hear_the_events_in_order(tmp_path):
    table, later = Table.new(["human", "human"], seed=1), Listener()

    def play_on(event):
        if later.heard and table.game.waiting_for and table.game.turn < 30:
            seat = table.game.waiting_for[0]
            table.act(seat, table.game.legal_actions(seat)[0])

    table.attach(Subscription(play_on))
    table.attach(later)
    with core.Recorder(table.game, tmp_path / "game.jsonl") as recorder:
        table.attach(recorder)
        table.act(0, core.Roll())
    assert table.game.turn > 10
    assert tuple(later.heard) == table.game.events_for(None)
    assert core.load(recorder.path).events == table.game.events


def test_a_subscriber_cannot_step_bots_that_have_yet_to_be_told():
    table = Table.new(["rear", "rear"])
    with pytest.warns(core.PluginWarning, match="cannot step the bots"):
        table.attach(Subscription(lambda event: table.step()))
    assert table.game.step == 2


def test_an_action_played_straight_on_the_game_is_told_with_the_next(tmp_path):
    table = Table.new(["human", "rear"], seed=1)
    with core.Recorder(table.game, tmp_path / "game.jsonl") as recorder:
        table.attach(recorder)
        table.game.act(0, core.Roll())
        table.act(0, table.game.legal_actions(0)[0])
        with pytest.raises(core.SetupError, match="already follows"):
            table.attach(recorder)
    assert core.load(recorder.path).events == table.game.events


def test_slips_in_setting_up_are_refused_with_the_way_to_do_it():
    for slip, advice in (
        (lambda: Table.new(["rear", "rear"]).attach(print), "hookimpl"),
        (lambda: Host(trust="lantern"), "a list of names"),
        (lambda: core.Game(NAMES), r"Game\.new"),
    ):
        with pytest.raises(core.SetupError, match=advice):
            slip()
