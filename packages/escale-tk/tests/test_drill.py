"""The memory drill: its file and its screen."""

import pytest

from escale_core.display import Layout
from escale_core.play.settings import Player
from escale_core.play.solo.drill import (
    ROUNDS,
)
from escale_core.play.solo.levels import Levels
from escale_tk.model.file_shelf import FileShelf


@pytest.mark.parametrize(
    "text", ["", "[]", '{"levels": 3}', '{"levels": {"Ana": 99}}', '{"levels": {"Ana": "2"}}']
)
def test_a_damaged_file_gives_the_first_level_and_is_mended(tmp_path, text):
    path = tmp_path / "drill.json"
    path.write_text(text)
    assert Levels(FileShelf(tmp_path), []).of("ana") == 1
    Levels(FileShelf(tmp_path), []).remember("ana", 4)
    assert Levels(FileShelf(tmp_path), []).of("ana") == 4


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
    desk.app.shelf.file("levels").mkdir()
    open_drill(desk)
    desk.key("space")
    answer(desk, by_mouse=True)
    assert desk.window.dialog.title == "Your level could not be saved"
    assert desk.screen.drill.level == 2
