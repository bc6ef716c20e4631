"""Long records: the window stays alive, shows progress, and refuses what is too long."""

import threading
from tkinter import ttk

import pytest
from games import THREE
from matches import long_game

import escale_core as core
from escale_core.display import Language
from escale_core.play.replay.playback import too_long
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.viewer import ViewerScreen

SAY = Language("en")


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
