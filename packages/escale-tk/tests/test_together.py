"""The window, with several people at its keyboard or with others playing elsewhere."""

from functools import partial

import pytest
from games import THREE
from matches import Elsewhere, face_up, from_a_position, moving

import escale_core as core
from escale_core.play.match import Match
from escale_core.play.settings import SPEEDS
from escale_core.rooms import Room
from escale_tk.screens.end import EndScreen
from escale_tk.screens.play import PlayScreen
from escale_tk.screens.review import ReviewScreen
from escale_tk.screens.viewer import ViewerScreen


def make_a_move(desk):
    game, move = moving(3)
    desk.app.resume(game)
    desk.question()
    desk.key("n")
    desk.question()
    desk.click(*desk.disc(move.origin))
    desk.until(lambda: "stop2" in desk.screen.buttons)
    return desk.screen.match


@pytest.mark.parametrize("by", ["key", "mouse"])
def test_stop_is_heard_while_the_disc_moves(open_desk, monkeypatch, by):
    monkeypatch.setitem(SPEEDS, "slow", 0.01)
    desk = open_desk(speed="slow")
    match = make_a_move(desk)
    desk.key("3") if by == "key" else desk.click(desk.screen.buttons["stop2"])
    desk.until(lambda: not desk.screen.buttons)
    labels = [str(w["text"]) for w in desk.widgets() if w.winfo_class() == "TLabel"]
    assert any(label.startswith('Chloé called "Stop!"') for label in labels)
    assert isinstance(match.stage.moment.event, core.DiscMoved)


def test_the_mover_cannot_close_the_window_with_space(open_desk):
    desk = open_desk(countdown=60)
    match = make_a_move(desk)
    desk.question()
    desk.key("space", "space", "Return")
    desk.click(desk.screen.board)
    assert match.connection.log.waiting_for == (1, 2)


def test_a_game_hosted_elsewhere_goes_on_behind_the_menu_and_is_reviewed(open_desk):
    game, desk = core.load(THREE), open_desk()
    last = max(i for i, e in enumerate(game.events) if isinstance(e, core.DiscMoved))
    room = Room(core.Game.from_events(game.events[: last + 1]), ["human"] * 3)
    match = Match(Elsewhere(room, (game.winner,)), desk.window.say, desk.window.settings.now)
    desk.app._show(partial(PlayScreen, desk.app, match))
    desk.question()
    desk.key("Escape")
    for seat in room.game.waiting_for:
        room.act(seat, core.Allow(), now=0)
    desk.until(lambda: match.over)
    desk.key("Escape")
    desk.until(lambda: isinstance(desk.screen, EndScreen))
    desk.until(desk.button("See the review").winfo_viewable)
    desk.press("See the review")
    desk.until(lambda: isinstance(desk.screen, ReviewScreen) and len(desk.buttons()) > 2)
    desk.press("Watch the replay")
    desk.until(lambda: isinstance(desk.screen, ViewerScreen))
    desk.key("End")
    assert desk.screen.playback.sentence == "Basile wins!"


def test_a_record_that_starts_from_a_position_opens_continues_and_replays(open_desk, tmp_path):
    path, desk = tmp_path / "position.jsonl", open_desk()
    core.save(from_a_position().fork(meta={"seats": ["human", "rear"]}), path)
    desk.app.open(path)
    desk.press("Continue")
    assert "Learn where" in desk.question().status
    desk.key("space")
    desk.until(lambda: "roll" in desk.screen.buttons)
    desk.key("space")
    desk.until(lambda: core.load(path).step > 2)
    desk.app.home()
    desk.app.open(path)
    desk.press("Watch the replay")
    desk.press("Watch anyway")  # Past the warning that the colours will show.
    assert len(face_up(desk.screen.playback.scene)) == 6
