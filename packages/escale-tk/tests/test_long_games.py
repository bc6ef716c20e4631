"""Long records: the window stays alive, shows progress, and refuses what is too long."""

import functools
import threading
import tracemalloc
from tkinter import ttk

import pytest
from games import THREE

import escale_core as core
from escale_core.display import Language, Narrator
from escale_core.play.settings import Settings
from escale_tk.model import saved_games
from escale_tk.model.playback import Playback, too_long
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.viewer import ViewerScreen

SAY = Language("en")


@functools.cache
def long_game(events):
    """A game in which nobody ever goes home."""
    game = core.Game.new(["Ada", "Basile"], seed=1, meta={"seats": ["human", "human"]})
    while game.step < events or game.phase is not core.Phase.ROLL:
        seat = game.waiting_for[0]
        calm = (a for a in game.legal_actions(seat) if not isinstance(a, core.Challenge))
        game.act(seat, next(a for a in calm if not getattr(a, "home", False)))
    return game


@pytest.fixture
def slow_disk(open_desk, monkeypatch):
    """No record is loaded until this event is set."""
    ready, load = threading.Event(), core.load

    def slow_load(path):
        assert threading.current_thread() is not threading.main_thread()
        ready.wait()
        return load(path)

    monkeypatch.setattr(core, "load", slow_load)
    monkeypatch.setattr("escale_tk.window.QUICK_SECONDS", 0)
    monkeypatch.setattr("escale_tk.screens.home.QUICK_SECONDS", 0)
    yield ready
    ready.set()


def store(game):
    with core.Recorder(game) as recorder:
        return recorder.path


def progress_shown(desk):
    bars = [widget for widget in desk.widgets() if isinstance(widget, ttk.Progressbar)]
    return [float(bar["value"]) for bar in bars if str(bar["mode"]) == "determinate"]


def test_home_past_games_and_opening_all_answer_while_a_record_is_read(open_desk, slow_disk):
    path = store(long_game(50))
    desk = open_desk()
    assert desk.button("Reading your games...").instate(["disabled"])
    desk.press("Past games")
    rows = desk.screen.list
    assert rows.set("0", 2) == "Reading..."
    desk.press("Open")
    assert desk.window.dialog.title == "Opening the game..."
    desk.key("Escape")
    slow_disk.set()
    desk.until(lambda: rows.set("0", 2) == "Unfinished")
    assert desk.window.dialog is None
    desk.app.home()
    desk.until(lambda: any("Continue" in str(w["text"]) for w in desk.buttons()))
    desk.until(desk.button("Continue").winfo_viewable)
    desk.press("Continue")
    desk.until(lambda: not isinstance(desk.screen, HomeScreen))
    assert desk.screen.local.path == path


def test_a_record_is_read_again_only_if_it_has_changed(monkeypatch):
    path, loads, load = store(long_game(50)), [], core.load
    monkeypatch.setattr(core, "load", lambda path: loads.append(path) or load(path))
    summaries = saved_games.Summaries()
    assert [summaries.to_continue([path])[0] for _ in range(2)] == [path, path]
    assert loads == [path]
    path.write_bytes(THREE.read_bytes())
    assert summaries.to_continue([path]) is None


def test_a_long_game_continues_and_keeps_only_its_end_for_the_recap(open_desk):
    game, desk = long_game(5000), open_desk(fading_colours=True)
    desk.app.open(store(game), resume=True)
    assert "Welcome back" in desk.question().status
    assert (desk.screen.match.stage.moment.after, len(desk.screen.match._feed._history)) == (
        game.position,
        1000,
    )
    desk.key("space")
    desk.until(lambda: "roll" in desk.screen.buttons)


@pytest.mark.parametrize(("code", "limit"), [("en", "100,000"), ("fr", "100\u00a0000")])
def test_the_refusal_names_the_limit(code, limit):
    assert limit in too_long(long_game(100_001), Language(code))


def test_the_viewer_and_the_end_screen_refuse_a_game_over_the_limit(open_desk, monkeypatch):
    game, desk = core.load(THREE), open_desk()
    monkeypatch.setattr(core, "MAX_REVIEW_EVENTS", game.step)
    assert not too_long(game, SAY)
    monkeypatch.setattr(core, "MAX_REVIEW_EVENTS", game.step - 1)
    desk.app.open(THREE)
    assert f"at most {game.step - 1}" in desk.window.dialog.message
    desk.key("Return")
    desk.app.end(game)
    labels = [str(widget["text"]) for widget in desk.widgets() if isinstance(widget, ttk.Label)]
    assert f"at most\u00a0{game.step - 1}" in " ".join(labels)


@pytest.mark.parametrize("way", ["watch", "end"])
def test_a_review_shows_progress_and_stops_when_it_is_left(open_desk, monkeypatch, way):
    stopped = threading.Event()

    def endless(game, progress):
        try:
            while not stopped.wait(0.01):
                progress(1, 2)
        finally:
            stopped.set()

    monkeypatch.setattr(core, "analyse", endless)
    monkeypatch.setattr("escale_tk.window.QUICK_SECONDS", 0)
    desk = open_desk()
    getattr(desk.app, way)(core.load(THREE))
    desk.until(lambda: progress_shown(desk) == [45 if way == "watch" else 50])
    desk.key("Escape")
    desk.until(stopped.is_set)
    assert (type(desk.screen), desk.window.dialog) == (HomeScreen, None)


def test_a_click_on_the_chart_goes_to_the_end_of_that_turn(open_desk):
    desk = open_desk()
    desk.app.watch(core.load(THREE))
    desk.until(lambda: isinstance(desk.screen, ViewerScreen))
    desk.pump(0.1)
    viewer = desk.screen
    desk.click(viewer.chart, viewer.chart.x_of(2) + 2, 10)
    at, moments = viewer.playback.at, viewer.playback.moments
    assert (moments[at].after.turn, moments[at + 1].after.turn) == (2, 3)


@pytest.mark.parametrize("eyes", [None, 0, 1, "all"])
def test_a_replay_tells_the_same_moments_in_any_order(eyes):
    game = long_game(1000)
    playback = Playback(game, core.Host(), SAY, Settings())
    playback.look_through(eyes)
    told = list(map(Narrator(SAY).tell, game.events if eyes == "all" else game.events_for(eyes)))
    assert [playback.moments[index] for index in reversed(range(game.step))] == told[::-1]


def test_a_replay_takes_under_100_bytes_for_each_event():
    game, host = long_game(10_000), core.Host()
    tracemalloc.start()
    try:
        Playback(game, host, SAY, Settings())
        assert tracemalloc.get_traced_memory()[1] < 100 * game.step
    finally:
        tracemalloc.stop()
