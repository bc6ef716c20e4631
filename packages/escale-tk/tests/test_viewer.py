"""The replay viewer, in a real window."""

from tkinter import ttk

import pytest
from games import THREE

import escale_core as core
from escale_core.play import settings
from escale_tk.screens.viewer import ViewerScreen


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
    desk.press("Play on with new dice")
    desk.press("Continue")
    desk.question()
    assert (
        core.load(core.saved_games()[0]).events[1 : point.step]
        == core.load(THREE).events[1 : point.step]
    )


def test_the_viewer_sounds_as_it_plays_and_keeps_its_place_when_rebuilt(open_desk, monkeypatch):
    desk, sounds = open_desk(), []
    monkeypatch.setitem(settings.SPEEDS, "normal", 8)
    desk.window.speaker.play = sounds.append
    desk.app.watch(core.load(THREE))
    desk.until(lambda: isinstance(desk.screen, ViewerScreen) and desk.screen.winfo_viewable())
    desk.key("space")
    desk.until(lambda: {"die", "hop"} <= set(sounds))
    desk.key("2")
    at = desk.screen.playback.at
    desk.window.rebuild(desk.screen)
    desk.pump(0.1)
    assert desk.screen.scrubber.get() == at > 0


def test_trying_again_from_the_viewer_starts_that_turn_anew(open_desk, monkeypatch):
    desk, game, asked = open_desk(), core.load(THREE), []
    monkeypatch.setattr(desk.app, "try_again", lambda *where: asked.append(where))
    desk.app.watch(game)
    desk.key("1")
    desk.press("Try again from here")
    assert asked == [(game, core.analyse(game).turning_points[0].turn)]


@pytest.mark.needs("resvg_py")
def test_a_moment_is_saved_through_the_eyes_chosen_and_never_over_a_record(
    open_desk, monkeypatch, tmp_path
):
    desk, game = open_desk(), core.load(THREE)
    (record := tmp_path / "game.jsonl").write_bytes(THREE.read_bytes())
    names = [record, tmp_path / "gone/a.png", tmp_path / "a.png", tmp_path / "a.gif"]
    monkeypatch.setattr("escale_tk.widgets.file_dialog.choose_picture", lambda *_: names.pop(0))
    desk.app.watch(game)
    desk.key("1")
    desk.screen.playback.look_through("all")
    for kind, told in (("PNG", "must end"), ("PNG", "No such"), ("PNG", "a.png"), ("GIF", "a.gif")):
        desk.press("Save this moment")
        desk.press("A picture (PNG)" if kind == "PNG" else "An animation (GIF)")
        assert any(told in str(w["text"]) for w in desk.widgets() if isinstance(w, ttk.Label))
        desk.press("OK")
    point = core.analyse(game).turning_points[0]
    assert (tmp_path / "a.png").read_bytes() == core.pictures.png(game, point.turn, reveal=True)
    assert (tmp_path / "a.gif").read_bytes() == core.pictures.gif(game, point.turn, reveal=True)
    assert record.read_bytes() == THREE.read_bytes()
