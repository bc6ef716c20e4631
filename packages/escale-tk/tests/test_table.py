"""The table, in a real window."""

import itertools

import attrs
import pytest
from games import played
from hands import by_keyboard, by_mouse, change_to_french, play_out
from matches import moving

import escale_core as core
from escale_core.play import prompts, settings
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.solo import tutorial
from escale_core.rooms import question
from escale_tk.model.file_shelf import FileShelf
from escale_tk.screens.end import EndScreen
from escale_tk.screens.play import PlayScreen


@pytest.mark.parametrize("hand", [by_mouse, by_keyboard])
def test_a_whole_game_with_a_peek_and_both_outcomes_of_a_challenge(open_desk, hand):
    desk = open_desk(seed=19)  # A short game that has all three.
    desk.app.new_game(settings.TableChoice())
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


def test_sounds_reach_the_speaker_and_m_mutes(open_desk):
    desk, heard = open_desk(), []
    desk.window.speaker.play = heard.append
    desk.app.new_game(settings.TableChoice(("human", "human")))
    desk.question()
    assert heard == ["your_turn"]
    for muted, label in ((True, "Unmute"), (False, "Mute")):
        desk.key("m")
        assert KeptSettings(FileShelf()).now.muted == muted
        assert desk.button(label).winfo_viewable()


def test_the_game_goes_on_when_the_language_changes_and_the_screen_is_made_again(open_desk):
    desk = open_desk()
    desk.app.new_game(settings.TableChoice(("human:Ada", "human:Basile")))
    desk.question()
    change_to_french(desk)
    desk.question()
    assert "Lancer" in desk.screen.buttons["roll"]["text"]
    desk.click(desk.screen.buttons["roll"])
    desk.until(lambda: "Basile" in desk.screen.match.prompt.status)
    cards = desk.screen._cards

    def words():
        texts = (item for item in cards.find_all() if cards.type(item) == "text")
        return {cards.itemcget(item, "text") for item in texts}

    desk.until(lambda: {"Ada", "Basile", desk.window.say("Your turn!")} <= words())


def clipped(desk):
    """The words of each control in the side panel that has less room than it needs."""
    desk.root.update_idletasks()
    side = desk.screen.side
    right, bottom = (
        side.winfo_rootx() + side.winfo_width(),
        side.winfo_rooty() + side.winfo_height(),
    )
    return [
        widget["text"]
        for widget in desk.widgets(side)
        if widget.winfo_class() in ("TButton", "TLabel") and widget["text"]
        if not widget.winfo_viewable()
        or widget.winfo_width() < widget.winfo_reqwidth()
        or widget.winfo_height() < widget.winfo_reqheight()
        or widget.winfo_rootx() + widget.winfo_width() > right
        or widget.winfo_rooty() + widget.winfo_height() > bottom
    ]


def shrink(desk):
    desk.root.geometry("{}x{}".format(*desk.root.minsize()))
    desk.pump(0.4)


@pytest.mark.parametrize(("language", "people"), [("fr", 1), ("fr", 4), ("en", 3)])
def test_no_prompt_is_clipped_in_the_smallest_window(open_desk, language, people):
    desk = open_desk(language=language)
    shrink(desk)
    seats = [f"human:Marie-Wilhelmine {seat}" for seat in range(people)] + ["easy"] * (4 - people)
    desk.app.new_game(settings.TableChoice(tuple(seats)))
    desk.question()
    screen, say = desk.screen, desk.window.say
    game, move = moving(4)
    asked, view = question(game.view(0)), game.view(0)
    pick = prompts.ask(asked, say, named=True).picks[move.origin]
    labels = {"home": "Take it home", "on": "Go on round", "back": "Choose another disc"}
    ways = tuple(
        prompts.Button(name, say(label), look="main" if name == "home" else "plain")
        for name, label in labels.items()
    )
    status = say("{name}, this disc can go home. Is it yours?", name=view.board.players[0])
    home = prompts.Prompt(status, ways)
    look = prompts.ask_to_look(attrs.evolve(view, peeked=move.origin), say, looked=True)
    skip = prompts.Prompt("", (prompts.Button("skip", say("Don't look"), look="plain"),), {1: pick})
    allow = prompts.Prompt("", (prompts.Button("allow", say("Let it pass")),))
    stops = prompts.stop_buttons(range(min(people, 3)), say)
    heard = prompts.stop_heard("Marie-Wilhelmine 0", say)
    cases = [home, prompts.offer_recap(say), attrs.evolve(allow, buttons=stops + allow.buttons)]
    for prompt in (home, look, skip) if people > 1 else ():
        cases.append(attrs.evolve(prompt, buttons=stops + prompt.buttons[:2]))
        cases.append(attrs.evolve(prompt, buttons=prompt.buttons[:2], note=heard))
    for prompt in cases:
        screen._show_prompt(prompt)
        assert (clipped(desk), len(screen.buttons)) == ([], len(prompt.buttons))
        assert screen._cards.winfo_height() >= 4 * 3 * screen.unit


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_lesson_is_clipped_in_the_smallest_window(open_desk, language):
    desk = open_desk(language=language)
    shrink(desk)
    desk.app.tutorial()
    prompt = desk.question()
    note = desk.window.say('Not a disc this time: press "{name}".', name=prompt.buttons[0].label)
    for lesson in tutorial.lessons(desk.window.say):
        desk.screen._show_prompt(attrs.evolve(prompt, coach=lesson.words, note=note))
        assert clipped(desk) == []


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

    desk.pump(0.5)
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
            desk.until(lambda: callbacks() <= at_rest, patience=5)
    assert callbacks() == 0
