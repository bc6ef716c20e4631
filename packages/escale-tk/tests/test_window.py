"""The window driven by clicks and keys."""

import itertools
import os
import subprocess
import sys
import time
import tkinter as tk
import weakref
from types import SimpleNamespace

import pytest
from games import THREE, played
from PIL import ImageTk

import escale_core as core
from escale_tk.model import settings
from escale_tk.screens.end import EndScreen
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.play import PlayScreen
from escale_tk.screens.viewer import ViewerScreen
from escale_tk.widgets import file_dialog
from escale_tk.widgets.clock import Clock


def by_mouse(desk, name, space):
    if name == "hold":
        hidden = desk.picture(desk.screen.board)
        desk.xdo(*desk.spot(desk.screen.buttons[name]), "mousedown", 1)
        assert desk.screen.match.holding
        assert desk.picture(desk.screen.board) != hidden
        desk.xdo("mouseup", 1)
        assert not desk.screen.match.holding
        name = "seen"
    desk.click(desk.screen.buttons[name]) if name else desk.click(*desk.disc(space))


def by_keyboard(desk, name, space):
    if name == "hold":
        desk.xdo("keydown", "space")
        desk.until(lambda: desk.screen.match.holding)
        desk.xdo("keyup", "space")
        desk.until(lambda: not desk.screen.match.holding)
    while name is None and desk.screen.match.pointed != space:
        desk.key("Right")
    desk.key({"stop0": "s", "hold": "Return", None: "Return"}.get(name, "space"))


def play_out(desk, hand):
    """Play well, but for one false accusation."""
    accused = False
    while prompt := desk.question():
        at, names = (
            desk.screen.match.connection.log.position,
            [button.name for button in prompt.buttons],
        )
        if prompt.picks:
            hand(desk, None, min(prompt.picks, key=lambda space: (at.track[space], space)))
        elif "allow" in names and "stop0" in names:
            right = at.track[at.travel.space] == at.mover
            hand(desk, "allow" if right and accused else "stop0", None)
            accused = accused or right
        else:
            hand(desk, names[0], None)


@pytest.mark.parametrize("hand", [by_mouse, by_keyboard])
def test_a_whole_game_with_a_peek_and_both_outcomes_of_a_challenge(open_desk, hand):
    desk = open_desk(seed=19)  # A short game that has all three.
    desk.press("Play against two bots") if hand is by_mouse else desk.key("Down", "Return")
    play_out(desk, hand)
    assert isinstance(desk.screen, EndScreen)
    game = core.load(core.saved_games()[0])
    assert game.events == desk.screen.game.events
    assert any(isinstance(e, core.DiscPeeked) and e.seat == 0 for e in game.events)
    outcomes = {
        isinstance(after, core.DiscReturned)
        for event, after in itertools.pairwise(game.events)
        if isinstance(event, core.MoveChallenged) and event.seat == 0
    }
    assert outcomes == {True, False}
    desk.until(lambda: "What the dice gave" in desk.screen.prose.text.get("1.0", "end"))
    desk.until(lambda: desk.root.focus_lastfor() is desk.button("Rematch"))
    desk.press("Rematch") if hand is by_mouse else desk.key("Return")
    desk.question()
    assert (desk.screen.match.connection.log.events[0].first, len(core.saved_games())) == (1, 2)


def test_the_tutorial_in_french_is_the_first_thing_on_offer(open_desk):
    desk = open_desk(language="fr")
    desk.key("Return")
    assert desk.question().coach.startswith("Tu as les rouges")
    while prompt := desk.question():
        by_mouse(
            desk, prompt.buttons[0].name if prompt.buttons else None, min(prompt.picks, default=0)
        )
    assert (type(desk.screen), desk.screen.game.winner) == (EndScreen, 0)


def test_a_killed_game_continues_with_a_recap(display, open_desk):
    settings.SettingsFile().change(speed="fast")
    environment = os.environ | {"DISPLAY": display}
    with subprocess.Popen([sys.executable, "-m", "escale_cli", "gui"], env=environment) as process:
        try:

            def xdo(*words):
                subprocess.run(["xdotool", *words], env=environment, check=True, timeout=60)

            xdo("search", "--sync", "--onlyvisible", "--name", "^Escale$", "windowfocus", "--sync")
            xdo("sleep", "0.5", "key", "Down", "Return")
            deadline = time.monotonic() + 60
            while not core.saved_games() or core.load(core.saved_games()[0]).turn < 4:
                assert time.monotonic() < deadline
                xdo("key", "space", "n", "sleep", "0.1")
        finally:
            process.kill()
    before = core.load(core.saved_games()[0]).events
    desk = open_desk(speed="normal")
    desk.press("Continue")
    assert "Welcome back" in desk.question().status
    desk.key("space")
    desk.until(lambda: "Player" in desk.screen.match.prompt.status)
    assert core.load(desk.screen.local.path).events[: len(before)] == before
    assert len(core.saved_games()) == 1


def test_face_down_discs_are_identical_to_the_pixel(open_desk):
    desk = open_desk()
    game = core.Game.from_events(played("rear", "rear", "rear").events[:44])
    desk.app.resume(game.fork(meta={"seats": ["human"] * 3}))
    desk.question()
    board = desk.screen.board
    picture, spaces = desk.picture(board), game.view().occupied
    reach = round(0.058 * (board.pixel((1, 0))[0] - board.pixel((0, 0))[0]))
    centres = [desk.disc(space)[1:] for space in spaces]
    crops = {
        picture.crop((x - reach, y - reach, x + reach, y + reach)).tobytes() for x, y in centres
    }
    assert (len(spaces), len(crops)) == (9, 1)


def test_the_set_up_is_checked_and_remembered(open_desk):
    desk = open_desk()
    desk.press("Choose the players")
    form = desk.screen
    desk.click(form.count.buttons[2])
    desk.click(form.rows[0].name)
    desk.xdo("type", "Ada")
    form.gap.set("3")
    desk.press("Start")
    assert "too small" in form.problem["text"]
    form.gap.set("5")
    desk.click(form.discs.buttons[2])
    desk.press("Start")
    assert desk.question().status.startswith("Ada")
    assert settings.SettingsFile().now.table == settings.TableChoice(("human:Ada", "easy"), 5, 2)


def test_the_viewer_jumps_to_a_turning_point_and_plays_on_into_a_new_record(open_desk):
    desk = open_desk()
    desk.app.open(THREE)
    desk.until(lambda: isinstance(desk.screen, ViewerScreen))
    viewer, point = desk.screen, core.analyse(core.load(THREE)).turning_points[0]
    desk.pump(0.1)
    desk.click(viewer.scrubber)
    assert 50 < viewer.playback.at < 75
    desk.click(viewer.chart, viewer.chart.x_of(point.turn) + 3, 10)
    assert viewer.playback.at == point.step - 1
    desk.press("Play on from here")
    desk.press("Continue")
    desk.question()
    assert (
        core.load(core.saved_games()[0]).events[: point.step]
        == core.load(THREE).events[: point.step]
    )


def test_a_bad_file_damaged_settings_and_a_failing_bot_each_get_a_dialog(open_desk, tmp_path):
    class Broken(core.Bot):
        def choose(self, view):
            raise RuntimeError("oops")

    path = settings.SettingsFile().path
    path.parent.mkdir(parents=True)
    path.write_text("{")
    desk = open_desk({"mine": SimpleNamespace(escale_bots=core.hookimpl(lambda: {"b": Broken}))})
    assert "could not be read" in desk.window.dialog.message
    desk.key("Return")
    desk.app.open(tmp_path)
    assert "a folder" in desk.window.dialog.message
    desk.key("Escape")
    desk.app.new_game(settings.TableChoice(("b", "rear")))
    assert desk.question() is None
    assert "RuntimeError: oops" in desk.window.dialog.message
    desk.key("Return")
    desk.until(lambda: hasattr(desk.screen, "rows"), 5)
    desk.screen.rows[0].kind.set("Easy")
    desk.press("Continue")
    desk.until(lambda: isinstance(desk.screen, EndScreen))
    assert core.load(*core.saved_games()).winner is not None


def test_a_bot_that_cannot_follow_a_saved_game_can_be_replaced(open_desk):
    class Lost(core.Bot):
        choose = id

        def observe(self, event):
            raise RuntimeError("lost " * 600)

    desk = open_desk({"mine": SimpleNamespace(escale_bots=core.hookimpl(lambda: {"b": Lost}))})
    desk.app.resume(core.Game.new(["Ada", "B"], first=1, meta={"seats": ["human", "b"]}))
    assert desk.question() is None
    desk.press("Choose the players")
    desk.screen.rows[1].kind.set("Easy")
    desk.key("Return")
    assert desk.question().status.startswith("Ada")


def test_a_record_held_elsewhere_can_go_on_in_a_copy(open_desk):
    game, desk = core.Table.new(["human", "rear"]).game, open_desk()
    with core.Recorder(game) as elsewhere:
        desk.app.open(elsewhere.path, resume=True)
        assert desk.question() is None
        desk.press("Go on in a copy")
        assert desk.question().buttons
    assert len(core.saved_games()) == 2


def test_one_press_too_many_does_not_dismiss_the_end_screen(open_desk, monkeypatch):
    monkeypatch.setattr("escale_tk.screens.end._FOCUS_DELAY_MS", 60_000)
    desk = open_desk()
    desk.app.end(core.load(THREE))
    desk.key("space")
    assert isinstance(desk.screen, EndScreen)


def test_a_double_click_does_not_reach_the_next_screen(open_desk):
    desk = open_desk()
    desk.press("Play against two bots")
    desk.question()
    desk.key("Escape")
    desk.click(desk.button("Main menu"), times=2)
    assert isinstance(desk.screen, HomeScreen)


def test_a_held_key_answers_only_one_question(display, open_desk):
    desk = open_desk()
    desk.app.new_game(settings.TableChoice(("human", "human")))
    desk.question()
    desk.xdo("keydown", "space")
    desk.pump(1.5)
    desk.xdo("keyup", "space")
    assert sum(isinstance(e, core.DieRolled) for e in desk.screen.match.connection.log.events) == 1


def test_a_key_that_closes_a_screen_works_again_at_once(open_desk):
    desk = open_desk()
    for _ in range(3):
        desk.press("Settings")  # Leaves the pointer, and so the key's release, on that screen.
        desk.key("Escape")
        assert isinstance(desk.screen, HomeScreen)


@pytest.mark.skipif(sys.platform != "linux", reason="the file dialog is Tk's own only on Linux")
def test_a_copy_is_saved_through_the_file_dialog_and_the_keyboard_comes_back(open_desk, tmp_path):
    desk = open_desk(language="fr")
    desk.app.new_game(settings.TableChoice())
    desk.question()
    desk.key("Escape")
    box, titles = ".__tk_filedialog", []

    def answer():
        titles.append(desk.root.tk.call("wm", "title", box))
        desk.root.tk.call(f"{box}.contents.f2.ent", "delete", 0, "end")
        desk.root.tk.call(f"{box}.contents.f2.ent", "insert", 0, tmp_path / "copy.jsonl")
        desk.root.tk.call(f"{box}.contents.f2.ok", "invoke")

    desk.root.after(700, answer)
    desk.button("Save a copy").invoke()
    assert core.load(tmp_path / "copy.jsonl").events == core.load(desk.screen.local.path).events
    assert titles[0].endswith(" sous")
    assert desk.root.focus_lastfor() in desk.window.dialog.buttons
    desk.root.after(300, desk.root.destroy)
    file_dialog.choose_record(
        desk.root, desk.window.say
    )  # Closing the window under a file dialog raises nothing.


def test_a_closed_window_leaves_no_picture_for_another_thread_to_free(open_desk, monkeypatch):
    # Freeing one there waits a second for a main loop that has ended.
    pictures, make = weakref.WeakSet(), ImageTk.PhotoImage.__init__

    def counted(picture, *arguments, **options):
        make(picture, *arguments, **options)
        pictures.add(picture)

    monkeypatch.setattr(ImageTk.PhotoImage, "__init__", counted)
    desk = open_desk()
    desk.app.open(THREE)
    desk.until(lambda: isinstance(desk.screen, ViewerScreen))
    desk.app.rules()
    desk.pump(0.2)
    assert len(pictures) > 20
    desk.close()
    assert len(pictures) == 0


def test_leaving_in_mid_animation_leaves_no_callback_running(open_desk):
    desk = open_desk(speed="slow")

    def callbacks():
        return len(desk.root.tk.splitlist(desk.root.tk.call("after", "info")))

    at_rest = callbacks()
    for leave in (desk.app.home, desk.root.destroy):
        desk.app.new_game(settings.TableChoice())
        desk.question()
        desk.key("space")
        desk.until(lambda: desk.screen.match.stage.busy)
        desk.key("Escape")
        desk.until(lambda: desk.screen.match.paused)
        frozen = desk.screen.match.scene
        desk.pump(0.1)
        assert desk.screen.match.scene == frozen
        desk.press("Settings")
        desk.key("Escape")
        assert isinstance(desk.screen, PlayScreen)
        leave()
        if leave == desk.app.home:
            desk.pump(0.2)
            assert callbacks() == at_rest
    assert callbacks() == 0


def test_a_callback_that_destroys_its_widget_keeps_its_name_until_it_returns(open_desk):
    desk, kept = open_desk(), []
    widget, call = tk.Frame(desk.root), desk.root.tk.call

    def leave():
        widget.destroy()
        kept.append(bool(call("info", "commands", command)))

    command = desk.root.tk.splitlist(call("after", "info", Clock(widget).after(1, leave)))[0]
    assert desk.until(lambda: kept) == [True]


def test_text_that_is_not_valid_unicode_can_be_shown(open_desk):
    desk = open_desk()
    desk.window.tell("A bot has stopped", "before \ud800 after")
    labels = [str(widget["text"]) for widget in desk.widgets() if widget.winfo_class() == "TLabel"]
    assert "before \ufffd after" in labels
