"""The podium and the review, in a real window."""

import threading

import pytest
from games import THREE
from matches import slippery

import escale_core as core
from escale_core import display
from escale_tk.screens.end import EndScreen
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.play import PlayScreen
from escale_tk.screens.review import ReviewScreen
from escale_tk.screens.viewer import ViewerScreen


def written(canvas):
    items = (item for item in canvas.find_all() if canvas.type(item) == "text")
    return " ".join(canvas.itemcget(item, "text") for item in items).replace("\u00a0", " ")


def reviewing(desk, game):
    desk.app.review(game)
    desk.until(lambda: desk.screen.review)
    desk.pump(0.1)
    return desk.screen


def test_tapping_on_never_starts_a_rematch(open_desk):
    desk = open_desk()
    desk.app.end(slippery())
    screen = desk.screen
    for key in ["space", "Return"] * 4:
        desk.key(key)
        assert desk.screen is screen
        screen.frame(1.0)
    screen.frame(3.0)
    desk.key("space")
    assert isinstance(desk.screen, PlayScreen)


@pytest.mark.parametrize("kind", [core.Game, core.Log])
def test_the_podium_gives_each_an_award_and_leads_to_the_review(open_desk, kind):
    desk, game, sounds = open_desk(), slippery(), []
    desk.window.speaker.play = sounds.append
    desk.app.end(game if kind is core.Game else core.Log(game.events))
    awards = display.awards(game, core.analyse(game), "en")
    desk.until(lambda: all(award.reason in written(desk.screen.podium) for award in awards))
    desk.window.rebuild(desk.screen)
    desk.until(lambda: all(award.reason in written(desk.screen.podium) for award in awards))
    assert sounds == ["win"]
    desk.press("See the review")
    desk.until(lambda: isinstance(desk.screen, ReviewScreen) and desk.screen.review)
    assert any(b["text"] == "Try again" for b in desk.buttons()) == (kind is core.Game)


@pytest.mark.parametrize("still", [False, True])
def test_confetti_falls_and_is_swept_up_unless_motion_is_reduced(open_desk, still):
    desk = open_desk(reduced_motion=still)
    desk.app.end(core.load(THREE))
    podium = desk.screen.podium
    desk.until(lambda: podium.find_withtag("confetti"))
    before = podium.coords("confetti"), podium.coords("winner")
    desk.screen.frame(0.4)
    assert ((podium.coords("confetti"), podium.coords("winner")) == before) == still
    desk.screen.frame(10)
    assert bool(podium.find_withtag("confetti")) == still


def test_the_tutorial_leads_to_a_first_real_game(open_desk):
    desk = open_desk()
    desk.app.end(core.load(THREE), taught=True)
    desk.until(desk.button("Play a real game").winfo_viewable)
    desk.press("Play a real game")
    desk.until(lambda: not isinstance(desk.screen, EndScreen) or desk.window.dialog)


def test_a_game_too_long_to_review_still_has_its_podium(open_desk, monkeypatch):
    desk, game = open_desk(), core.load(THREE)
    monkeypatch.setattr(core, "MAX_REVIEW_EVENTS", game.step - 1)
    desk.app.end(game)
    desk.until(lambda: "wins!" in written(desk.screen.podium))
    desk.press("See the review")
    assert isinstance(desk.screen, EndScreen)
    desk.app.review(game)
    labels = [str(w["text"]) for w in desk.widgets() if w.winfo_class() == "TLabel"]
    assert any(f"at most {game.step - 1}" in label for label in labels)


def test_a_slip_can_be_watched_and_then_tried_again(open_desk):
    desk, game = open_desk(), slippery()
    review = reviewing(desk, game)
    turn = review.review.players[0].turns("wrong_disc")[0]
    watch, again, _ = desk.button("Try again").master.winfo_children()
    desk.click(watch)
    assert isinstance(desk.screen, ViewerScreen)
    playback = desk.screen.playback
    desk.until(lambda: not playback.playing)
    assert (playback.at, playback.eyes) == (playback.end_of_turn(turn), "all")
    desk.key("Escape")
    assert (desk.screen, desk.root.focus_lastfor().winfo_ismapped()) == (review, True)
    desk.click(again)
    desk.until(lambda: isinstance(desk.screen, PlayScreen) and desk.screen.match.connection.log)
    log = desk.screen.match.connection.log
    then = core.Position.from_events(game.events[: log.step])
    assert (log.turn, log.position.track) == (turn, then.track)


def test_the_keyboard_scrolls_to_every_button_of_the_review(open_desk):
    desk = open_desk()
    sheet = reviewing(desk, slippery()).sheets[1]
    assert sheet.canvas.yview()[1] < 1
    desk.until(lambda: desk.root.focus_lastfor() is desk.screen.first)  # Once it is on show.
    desk.key("Up")

    def depth():
        return desk.root.focus_lastfor().winfo_rooty() - sheet.winfo_rooty()

    desk.until(lambda: 0 < depth() < sheet.winfo_height() - 20)
    assert sheet.canvas.yview()[0] > 0

    def scrolls_away():
        sheet.scroll(-1000)
        desk.pump(0.1)
        return sheet.canvas.yview()[0] == 0

    desk.until(scrolls_away)  # The button that has the keyboard does not pull the sheet back.


def test_a_long_review_can_be_cancelled(open_desk, monkeypatch):
    stopped = threading.Event()

    def endless(game, progress):
        try:
            while not stopped.wait(0.01):
                progress(1, 2)
        finally:
            stopped.set()

    monkeypatch.setattr(core, "analyse", endless)
    desk = open_desk()
    desk.app.review(core.load(THREE))
    (bar,) = (w for w in desk.widgets() if w.winfo_class() == "TProgressbar")
    desk.until(lambda: bar["value"] == 50)
    desk.press("Cancel")
    desk.until(stopped.is_set)
    assert isinstance(desk.screen, HomeScreen)
