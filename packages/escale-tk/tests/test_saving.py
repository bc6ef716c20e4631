"""When a move cannot be saved, the player is told, and can keep it."""

import contextlib
import tkinter as tk

import pytest
from games import THREE

import escale_core as core
from escale_core._records.record_file import RecordFile
from escale_core.play.settings import TableChoice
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
    """Try a move that cannot be saved. Returns the record's path, and the game before that move."""
    if winning:
        game = core.load(THREE)
        actions = core.MoveAllowed | core.MoveChallenged
        last = max(i for i, event in enumerate(game.events) if isinstance(event, actions))
        game = core.Game.from_events(game.events[:last])
        seats = ["human" if seat in game.waiting_for else "rear" for seat in game.board.seats]
        desk.app.resume(game.fork(meta={"seats": seats}))
        desk.question()
        desk.key("n")
    else:
        desk.app.new_game(TableChoice(("human", "rear")))
    desk.question()
    disk.full = True
    desk.key("space")
    assert desk.until(lambda: desk.window.dialog).title == FAILED
    path = desk.screen.local.path
    game = core.load(path)
    assert (desk.screen.match.connection.log.step, game.winner) == (game.step, None)
    return path, game


def spoil_the_record(desk):
    """Put something else in the record's place, so that leaving the game would lose it."""
    desk.app.new_game(TableChoice(("human", "rear")))
    desk.question()
    path = desk.screen.local.path
    game = core.load(path)
    with path.open("r+b") as file:
        file.write(b"a shopping list" * 99)
    return game


def holds(path, game):
    return core.load(path).events[: game.step] == game.events


def carries_on(desk, winning):
    return desk.until(lambda: isinstance(desk.screen, EndScreen)) if winning else desk.question()


@pytest.mark.parametrize("winning", [False, True])
def test_a_failed_save_is_tried_again_until_it_works(open_desk, disk, winning):
    desk = open_desk()
    path, game = fail_a_move(desk, disk, winning)
    desk.press("Try again")
    assert desk.until(lambda: desk.window.dialog).title == FAILED
    assert desk.screen.match.connection.log.step == game.step
    disk.full = False
    desk.press("Try again")
    assert carries_on(desk, winning)
    assert (holds(path, game), desk.window.dialog) == (True, None)
    assert core.load(path).step > game.step


@pytest.mark.parametrize("winning", [False, True])
def test_after_a_failed_save_the_game_goes_on_in_a_copy(open_desk, disk, winning):
    desk = open_desk()
    _, game = fail_a_move(desk, disk, winning)
    desk.press("Save a copy")
    if winning:
        desk.question()
        desk.key("n")
    desk.question()
    desk.key("space")
    assert carries_on(desk, winning)
    assert core.load(disk.copy).step > game.step
    assert (holds(disk.copy, game), desk.window.dialog) == (True, None)
    assert winning or desk.screen.local.path == disk.copy


def test_leaving_after_a_failed_save_loses_no_move_that_was_shown(open_desk, disk):
    desk = open_desk()
    path, game = fail_a_move(desk, disk)
    desk.press("Main menu")
    assert (type(desk.screen), desk.window.dialog, holds(path, game)) == (HomeScreen, None, True)


def test_leaving_unsaved_moves_offers_a_copy_until_one_is_made(open_desk, disk, tmp_path):
    desk = open_desk()
    game = spoil_the_record(desk)
    desk.key("Escape")
    desk.press("Main menu")
    for disk.copy in (None, tmp_path):  # The file dialog is cancelled; then the copy fails.
        assert desk.window.dialog.title == "The last moves are not saved"
        desk.press("Save a copy")
    assert desk.window.dialog.title == "The copy could not be saved"
    desk.key("Return")
    disk.copy = tmp_path / "copy.jsonl"
    desk.press("Save a copy")
    assert (desk.window.dialog, holds(disk.copy, game)) == (None, True)


@pytest.mark.parametrize("answer", ["Save a copy", "Lose these moves"])
def test_closing_the_window_asks_before_moves_are_lost(open_desk, disk, answer):
    desk = open_desk()
    spoil_the_record(desk)
    desk.root.tk.call(desk.root.protocol("WM_DELETE_WINDOW"))
    with contextlib.suppress(tk.TclError):
        desk.button(answer).invoke()
    with pytest.raises(tk.TclError, match="destroyed"):
        desk.root.winfo_exists()
    assert (disk.copy.exists(), desk.errors) == (answer == "Save a copy", [])


def test_the_cause_is_given_in_french(open_desk, tmp_path):
    desk = open_desk(language="fr")
    with pytest.raises(core.RecordError) as refusal:
        core.load(tmp_path)
    desk.app.open(tmp_path)
    assert desk.window.say.explain(refusal.value) in desk.window.dialog.message
    assert refusal.value.cause not in desk.window.dialog.message
