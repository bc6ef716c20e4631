"""The table, in a real window."""

import itertools

import pytest
from games import played
from hands import by_keyboard, by_mouse, play_out

import escale_core as core
from escale_tk.model import settings
from escale_tk.screens.end import EndScreen
from escale_tk.screens.play import PlayScreen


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


def test_a_held_key_answers_only_one_question(display, open_desk):
    desk = open_desk()
    desk.app.new_game(settings.TableChoice(("human", "human")))
    desk.question()
    desk.xdo("keydown", "space")
    desk.pump(1.5)
    desk.xdo("keyup", "space")
    assert sum(isinstance(e, core.DieRolled) for e in desk.screen.match.connection.log.events) == 1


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
