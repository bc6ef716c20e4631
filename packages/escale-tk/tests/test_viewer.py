"""The end of a game and the viewer, in a real window."""

from games import THREE

import escale_core as core
from escale_tk.screens.end import EndScreen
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
    desk.press("Play on from here")
    desk.press("Continue")
    desk.question()
    assert (
        core.load(core.saved_games()[0]).events[: point.step]
        == core.load(THREE).events[: point.step]
    )


def test_one_press_too_many_does_not_dismiss_the_end_screen(open_desk, monkeypatch):
    monkeypatch.setattr("escale_tk.screens.end._FOCUS_DELAY_MS", 60_000)
    desk = open_desk()
    desk.app.end(core.load(THREE))
    desk.key("space")
    assert isinstance(desk.screen, EndScreen)
