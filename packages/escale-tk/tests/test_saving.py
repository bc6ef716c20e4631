"""When a move cannot be saved, the player is told, and can keep it."""

import contextlib
import tkinter as tk

import pytest
from games import THREE

import escale_core as core
from escale_core._records.record_file import RecordFile
from escale_tk.model.settings import TableChoice
from escale_tk.screens.end import EndScreen
from escale_tk.screens.home import HomeScreen

FAILED = "The last move could not be saved"


@pytest.fixture
def disk(monkeypatch, tmp_path):
    """While `disk.full` is set, moves can be written only to the copy, `disk.copy`."""

    class Disk:
        full = False
        copy = tmp_path / "copy.jsonl"

    append = RecordFile.append

    def append_if_there_is_room(file, events):
        if Disk.full and events and file.path != Disk.copy:
            raise core.SaveError("the disk is full")
        append(file, events)

    monkeypatch.setattr(RecordFile, "append", append_if_there_is_room)
    monkeypatch.setattr("escale_tk.widgets.file_dialog.choose_copy", lambda *_: Disk.copy)
    return Disk


def fail_a_move(desk, disk, winning=False):
    """Play a move that is not saved. Returns the record's path and the game with that move."""
    if winning:
        game = core.load(THREE)
        actions = core.MoveAllowed | core.MoveChallenged
        last = max(i for i, event in enumerate(game.events) if isinstance(event, actions))
        game = core.Game.from_events(game.events[:last])
        desk.app.resume(game.fork(meta={"seats": ["human"] * 3}))
        desk.question()
        desk.key("n")
    else:
        desk.app.new_game(TableChoice(("human", "rear")))
    desk.question()
    disk.full = True
    desk.key("space")
    assert desk.until(lambda: desk.app.dialog).title == FAILED
    match = desk.screen.match
    assert (match.game.winner is not None) == winning
    assert core.load(match.driver.path).step < match.game.step
    return match.driver.path, match.game


def holds(path, game):
    return core.load(path).events[: game.step] == game.events


def carries_on(desk, winning):
    return desk.until(lambda: isinstance(desk.screen, EndScreen)) if winning else desk.question()


@pytest.mark.parametrize("winning", [False, True])
def test_a_failed_save_is_tried_again_until_it_works(open_desk, disk, winning):
    desk = open_desk()
    path, game = fail_a_move(desk, disk, winning)
    desk.press("Try again")
    assert desk.until(lambda: desk.app.dialog).title == FAILED
    assert desk.screen.match.game.events == game.events
    disk.full = False
    desk.press("Try again")
    assert carries_on(desk, winning)
    assert (holds(path, game), desk.app.dialog) == (True, None)


@pytest.mark.parametrize("winning", [False, True])
def test_after_a_failed_save_the_game_goes_on_in_a_copy(open_desk, disk, winning):
    desk = open_desk()
    _, game = fail_a_move(desk, disk, winning)
    desk.press("Save a copy")
    assert carries_on(desk, winning)
    assert (holds(disk.copy, game), desk.app.dialog) == (True, None)
    assert winning or desk.screen.match.driver.path == disk.copy


def test_leaving_tries_once_more(open_desk, disk):
    desk = open_desk()
    path, game = fail_a_move(desk, disk)
    disk.full = False
    desk.press("Main menu")
    assert (type(desk.screen), desk.app.dialog, holds(path, game)) == (HomeScreen, None, True)


def test_leaving_unsaved_moves_offers_a_copy_until_one_is_made(open_desk, disk, tmp_path):
    desk = open_desk()
    _, game = fail_a_move(desk, disk)
    desk.press("Main menu")
    for disk.copy in (None, tmp_path):  # The file dialog is cancelled; then the copy fails.
        assert desk.app.dialog.title == "The last moves are not saved"
        desk.press("Save a copy")
    assert desk.app.dialog.title == "The copy could not be saved"
    desk.key("Return")
    disk.copy = tmp_path / "copy.jsonl"
    desk.press("Save a copy")
    assert (desk.app.dialog, holds(disk.copy, game)) == (None, True)


@pytest.mark.parametrize("answer", ["Save a copy", "Lose these moves"])
def test_closing_the_window_asks_before_moves_are_lost(open_desk, disk, answer):
    desk = open_desk()
    fail_a_move(desk, disk)
    desk.root.tk.call(desk.root.protocol("WM_DELETE_WINDOW"))
    with contextlib.suppress(tk.TclError):
        desk.button(answer).invoke()
    with pytest.raises(tk.TclError, match="destroyed"):
        desk.root.winfo_exists()
    assert (disk.copy.exists(), desk.errors) == (answer == "Save a copy", [])
