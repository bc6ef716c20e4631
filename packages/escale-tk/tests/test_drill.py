"""The memory drill: its rounds, its levels and its screen."""

from random import Random

import pytest

import escale_core as core
from escale_core.bots import Forgetting, Memory
from escale_core.display import Language, Layout
from escale_core.play.settings import Player, Settings
from escale_core.play.solo.drill import (
    ROUNDS,
    TOP_LEVEL,
    YOU,
    Difficulty,
    Drill,
    deal,
    next_level,
)
from escale_tk.model.levels import Levels


def drill_at(level, step):
    drill = Drill(level, Language("en"), Settings(), Random(1))
    if step != "learn":
        drill.go_on()
    while drill.step != step:
        drill.tick(0.2)
    return drill


def test_the_answer_rings_a_right_choice_and_crosses_a_wrong_one():
    drill = drill_at(1, "point")
    wrong, right = min(set(drill.game.position.track) - drill.yours), sorted(drill.yours)[1:]
    for space in (wrong, *right):
        drill.pick(space)
    marks = {mark.space: mark.kind for mark in drill.scene.marks}
    assert marks == {wrong: "wrong"} | dict.fromkeys(right, "ring")


def perfect_share(level, rounds=60):
    """How often a forgetful memory finds all its discs."""
    perfect = 0
    for seed in range(rounds):
        game = deal(level, Random(seed))
        memory = Memory(Forgetting(time=0.02, jump=0.12, crowd=0.1), Random(seed))
        for event in game.events_for(YOU):
            memory.observe(event)
        guess = memory.likeliest()
        perfect += all(
            guess[at] == YOU for at, owner in game.position.track.items() if owner == YOU
        )
    return perfect / rounds


def test_higher_levels_are_harder_for_a_memory_that_forgets():
    easy, middling, hard = map(perfect_share, (1, 6, TOP_LEVEL))
    assert easy > middling + 0.1 > hard + 0.2


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_a_round_is_so_many_honest_moves_with_no_peek(level):
    game, hard = deal(level, Random(level)), Difficulty.of(level)
    assert (game.turn, len(game.position.track)) == (hard.moves + 1, hard.players * hard.discs)
    assert not any(isinstance(event, core.DiscPeeked) for event in game.events)
    for at, event in enumerate(game.events):
        if isinstance(event, core.DiscMoved):
            assert core.Position.from_events(game.events[:at]).track[event.origin] == event.seat


@pytest.mark.parametrize(
    ("level", "found", "wanted", "after"),
    [(1, 2, 2, 2), (5, 2, 3, 5), (5, 1, 3, 4), (1, 0, 2, 1), (TOP_LEVEL, 4, 4, TOP_LEVEL)],
)
def test_the_level_follows_the_result(level, found, wanted, after):
    assert next_level(level, found, wanted) == after


def test_no_colour_shows_until_the_last_disc_is_chosen():
    drill = drill_at(5, "point")
    assert {piece.owner for piece in drill.scene.pieces} == {None}
    first, second, third = sorted(drill.yours)
    wrong = min(set(drill.game.position.track) - drill.yours)
    for space in (first, third, third, None, 0, wrong):  # One is taken back; 0 is an entry.
        drill.pick(space)
    assert {piece.owner for piece in drill.scene.pieces} == {None, YOU}
    drill.pick(second)
    assert (drill.step, drill.results) == ("answer", [(2, 3)])
    assert {piece.owner for piece in drill.scene.pieces} == {0, 1, 2}
    drill.go_on()
    assert drill.step == "answer"  # It has not been seen yet.


@pytest.mark.parametrize(
    "text", ["", "[]", '{"levels": 3}', '{"levels": {"Ana": 99}}', '{"levels": {"Ana": "2"}}']
)
def test_a_damaged_file_gives_the_first_level_and_is_mended(tmp_path, text):
    path = tmp_path / "drill.json"
    path.write_text(text)
    assert Levels(path, []).of("ana") == 1
    Levels(path, []).remember("ana", 4)
    assert Levels(path, []).of("ana") == 4


def open_drill(desk):
    desk.app.drill()
    desk.until(lambda: desk.root.focus_lastfor() is desk.button("I am ready"))
    desk.pump(0.1)


def answer(desk, by_mouse):
    drill, board = desk.screen.drill, desk.screen.board
    desk.until(lambda: drill.step == "point")
    desk.pump(0.05)
    for space in sorted(drill.yours):
        if by_mouse:
            desk.click(board, *board.pixel(Layout(drill.game.board).point(space)))
        else:
            while drill.pointed != space:
                desk.key("Right")
            desk.key("Return")


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_whole_drill_raises_only_that_players_level(open_desk, monkeypatch, by_mouse):
    monkeypatch.setattr("escale_core.play.solo.drill._LEAST_ANSWER_SECONDS", 0)
    desk = open_desk(players=(Player("Ana"), Player("Bo")))
    open_drill(desk)
    desk.press("Another player")
    for _ in range(ROUNDS):
        desk.press("I am ready")
        answer(desk, by_mouse)
        desk.key("space")
    assert desk.screen.status["text"].startswith("You found 7 of")
    open_drill(desk)
    assert desk.screen.drill.level == 1  # Ana is the chosen player, though Bo drilled last.
    desk.press("Another player")
    assert desk.screen.drill.level == 1 + ROUNDS
    desk.window.change_settings(player="bo", players=(Player("Ana"), Player("Bob", id="bo")))
    open_drill(desk)
    assert desk.screen.drill.level == 1 + ROUNDS


def test_a_level_that_cannot_be_saved_is_reported_and_the_drill_goes_on(open_desk):
    desk = open_desk()
    desk.window.settings.path.with_name("drill.json").mkdir()
    open_drill(desk)
    desk.key("space")
    answer(desk, by_mouse=True)
    assert desk.window.dialog.title == "Your level could not be saved"
    assert desk.screen.drill.level == 2
