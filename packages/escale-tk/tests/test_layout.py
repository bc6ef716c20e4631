"""No control is clipped, on any screen, in a small window, in either language."""

import contextlib
import time
import tkinter as tk
from functools import cache, partial

import pytest
from desk import clipped
from games import played
from guests import open_table

import escale_core as core
from escale_core.display import FACES, rules_text
from escale_core.play.settings import Player, TableChoice
from escale_tk.model.together import PHONE
from escale_tk.screens.player_form import PlayerForm
from escale_tk.widgets.clock import Clock

NAMES = ["Marie-Emmanuelle", "Maximilien-Amaury", "Grand-maman Mauricette", "Wolfgang Amadeus"]
SEATS = tuple(f"human:{name}" for name in NAMES)
# French is the longer, so it has the smallest window.
COMBINATIONS = {"smallest-fr": ((1, 1), "fr"), "1024x600-en": ((1024, 540), "en")}


@pytest.fixture(params=COMBINATIONS)
def desk(request, open_desk):
    size, language = COMBINATIONS[request.param]
    players = tuple(Player(name, face) for name, face in zip(NAMES, FACES, strict=False))
    desk = open_desk(
        language=language, players=players, player=players[0].id, table=TableChoice(SEATS)
    )
    desk.resize(*size)
    desk.faults = {}
    return desk


def look(desk, where):
    for fault in desk.clipped():
        desk.faults.setdefault(fault, where)


def visit(desk, where, go, ready=lambda: True):
    """Open a screen, and look at it. It must also bear being rebuilt."""
    before = desk.screen
    go()
    desk.until(lambda: (desk.screen is not before or desk.window.dialog) and ready())
    desk.pump(0.1)
    desk.window.rebuild(desk.screen)
    assert desk.buttons(), where
    look(desk, where)
    desk.window.close_dialogs()


@cache
def finished():
    game = played("easy", "medium", "hard", "easy", names=NAMES, discs=2)
    return game.fork(meta={"seats": ["human"] * 4})


def unfinished():
    events = finished().events
    turn = [step for step, event in enumerate(events) if isinstance(event, core.DiscMoved)][20]
    return core.Game.from_events(events[:turn]).fork(meta={"seats": ["human"] * 3 + ["easy"]})


def play(desk, where, questions):
    """Look at each question, and give the first answer."""
    for _ in range(questions):
        if (prompt := desk.question()) is None:
            return
        look(desk, f"{where}: {prompt.status}")
        match, names = desk.screen.match, [button.name for button in prompt.buttons]
        if prompt.picks:
            match.pick(min(prompt.picks))
        elif names:
            match.press(next((name for name in ("seen", "allow") if name in names), names[0]))
            desk.pump()
            match.release()


def test_the_menus(desk):
    app, game = desk.app, finished()
    core.games_folder().mkdir(parents=True, exist_ok=True)
    record, open_record = core.games_folder() / "won.jsonl", core.games_folder() / "open.jsonl"
    core.save(game, record)
    core.save(unfinished(), open_record)
    for go in (app.home, app.set_up, app.past_games, app.players, app.ladder, app.edit_settings):
        visit(desk, go.__name__, go)
    visit(desk, "new player", lambda: desk.window.push(PlayerForm(app, print, welcome=True)))
    visit(desk, "reseat", partial(app.resume, unfinished(), reseat=True))
    visit(desk, "open", partial(app.open, open_record))
    visit(desk, "drill", app.drill)
    visit(desk, "end", partial(app.end, game, record), lambda: not desk.screen._awarding)
    visit(desk, "review", partial(app.review, game, record), lambda: desk.screen.review)
    visit(desk, "replay", partial(app.watch, game, record), lambda: not desk.window.dialog)
    visit(desk, "a long message", partial(desk.window.tell, NAMES[2], "Mamma mia! " * 100))
    assert desk.faults == {}


def test_the_table(desk):
    app = desk.app
    for people in (4, 3, 1):
        seats = ["human"] * people + ["easy"] * (4 - people)
        visit(desk, "table", partial(app.resume, unfinished().fork(meta={"seats": seats})))
        play(desk, f"{people} people", 8)
    visit(desk, "pause", desk.screen.pause)
    visit(desk, "second try", partial(app.try_again, finished(), 20))
    play(desk, "second try", 3)
    visit(desk, "its pause", desk.screen.pause)
    visit(desk, "the day's game", app.day_game)
    play(desk, "the day's game", 1)
    visit(desk, "tutorial", app.tutorial)
    play(desk, "tutorial", 12)
    assert desk.faults == {}


def test_playing_over_a_network(desk):
    app, network = desk.app, desk.app.host.network
    visit(desk, "join", app.join)
    desk.screen._refuse(core.NetworkError("Mamma mia! " * 100))
    look(desk, "a refusal")
    visit(desk, "invite", app.invite)
    news = open_table(desk, *SEATS[:2], PHONE, PHONE, on_asking=partial(look, desk, "consent"))
    with contextlib.closing(network.join(news.link, NAMES[2])):
        desk.until(lambda: desk.screen.chairs[2].look.title)
        desk.window.rebuild(desk.screen)
        look(desk, "lobby")
        visit(desk, "closing the table", app.home)
    visit(desk, "shared board", partial(desk.screen.together.visit.ask, "start"))
    desk.until(desk.screen.remedy.winfo_viewable)
    look(desk, "someone is away")
    visit(desk, "its pause", desk.screen.pause)
    desk.until(lambda: desk.screen.together.visit.news.paused)
    look(desk, "paused")
    assert desk.faults == {}


def test_the_rules(desk):
    desk.app.rules()
    rules = next(child for child in desk.root.winfo_children() if isinstance(child, tk.Toplevel))
    desk.until(rules.board.find_all)
    for _ in rules_text():
        desk.pump()
        assert clipped(rules) == []
        rules._turn(1)


def test_the_window_is_drawn_even_if_every_frame_is_late(open_desk):
    desk = open_desk()
    label = tk.Label(desk.root, text="Drawn")
    for _ in range(2):  # While either runs, the other falls due.
        Clock(label).every_frame(lambda _: time.sleep(0.02))
    label.place(x=0, y=0)
    desk.until(label.winfo_ismapped, patience=10)
