"""The menus and saved games, in a real window."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

import escale_core as core
from escale_core.play import settings
from escale_core.play.kept_settings import KeptSettings
from escale_tk.model.file_shelf import FileShelf
from escale_tk.screens.end import EndScreen
from escale_tk.screens.home import HomeScreen
from escale_tk.widgets import file_dialog


def test_a_killed_game_continues_with_a_recap(display, open_desk):
    KeptSettings(FileShelf()).change(speed="fast", players=(settings.Player("Player"),))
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
    assert "Learn where" in desk.question().status
    desk.key("space")
    desk.until(lambda: "Player" in desk.screen.match.prompt.status)
    assert core.load(desk.screen.local.path).events[: len(before)] == before
    assert len(core.saved_games()) == 1


def test_the_set_up_is_checked_and_remembered(open_desk):
    desk = open_desk()
    desk.press("Play together")
    form = desk.screen
    desk.click(form.chairs.tiles[2])
    desk.click(form.chairs.tiles[1])
    desk.press("Start")
    assert "takes two" in form.problem["text"]
    desk.press("Bulle")
    desk.press("New player")
    desk.until(lambda: desk.root.focus_get() is desk.screen.name, 5)
    desk.xdo("type", "Ada")
    desk.key("Return")
    form.gap.set("3")
    desk.press("Start")
    assert "too small" in form.problem["text"]
    form.gap.set("5")
    desk.click(form.discs.buttons[2])
    desk.press("Start")
    assert desk.question().status.startswith("Ada")
    assert KeptSettings(FileShelf()).now.table == settings.TableChoice(("human:Ada", "easy"), 5, 2)
    game = core.load(desk.screen.local.path)
    assert (game.board.players, list(game.meta["people"])) == (("Ada", "Bulle"), ["ada", ""])


def test_the_set_up_offers_characters_and_plugins_and_keeps_a_stored_rear(open_desk):
    class Mine(core.Bot):
        choose = id

    plugin = SimpleNamespace(escale_bots=core.hookimpl(lambda: {"mine": Mine}))
    desk = open_desk({"mine": plugin}, table=settings.TableChoice(("human", "rear")))
    desk.press("Play together")
    offered = [tile.look.title for tile in desk.screen.bots.tiles]
    assert offered == ["Bulle", "Gaston", "Mistral", "Octavie", "Filou", "Mine"]
    desk.press("Start")
    desk.question()
    assert list(core.load(desk.screen.local.path).meta["seats"]) == ["human", "rear"]


def test_a_bad_file_damaged_settings_and_a_failing_bot_each_get_a_dialog(open_desk, tmp_path):
    class Broken(core.Bot):
        def choose(self, view):
            raise RuntimeError("oops")

    path = FileShelf().file("settings")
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
    assert desk.app.library.summaries.of(desk.screen.local.path.name).practice


def test_a_double_click_does_not_reach_the_next_screen(open_desk):
    desk = open_desk(players=(settings.Player("Ada"),))
    desk.press("Quick play")
    desk.question()
    desk.key("Escape")
    desk.click(desk.button("Main menu"), times=2)
    assert isinstance(desk.screen, HomeScreen)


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
