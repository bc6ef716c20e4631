"""The window driven by clicks and keys."""

import tkinter as tk
import weakref
from tkinter import ttk

import pytest
from desk import clipped
from games import THREE
from PIL import ImageTk

from escale_core.display import rules_text
from escale_core.play.kept_settings import KeptSettings
from escale_tk.model.file_shelf import FileShelf
from escale_tk.screens.viewer import ViewerScreen
from escale_tk.widgets.clock import Clock
from escale_tk.window import Window


def focus(desk, widget):
    desk.until(widget.winfo_viewable)
    widget.focus_set()
    desk.until(lambda: desk.root.focus_lastfor() is widget)


def test_a_closed_window_leaves_no_picture_for_another_thread_to_free(open_desk, monkeypatch):
    # Freeing one there waits a second for a main loop that has ended.
    pictures, make = weakref.WeakSet(), ImageTk.PhotoImage.__init__

    def counted(picture, *arguments, **options):
        make(picture, *arguments, **options)
        pictures.add(picture)

    monkeypatch.setattr(ImageTk.PhotoImage, "__init__", counted)
    desk = open_desk()
    desk.app.open(THREE)
    desk.until(lambda: isinstance(desk.screen, ViewerScreen))
    desk.app.rules()
    desk.pump(0.2)
    assert len(pictures) > 20
    desk.close()
    assert len(pictures) == 0


def test_a_callback_that_destroys_its_widget_keeps_its_name_until_it_returns(open_desk):
    desk, kept = open_desk(), []
    widget, call = tk.Frame(desk.root), desk.root.tk.call

    def leave():
        widget.destroy()
        kept.append(bool(call("info", "commands", command)))

    command = desk.root.tk.splitlist(call("after", "info", Clock(widget).after(1, leave)))[0]
    assert desk.until(lambda: kept) == [True]


def test_text_that_is_not_valid_unicode_can_be_shown(open_desk):
    desk = open_desk()
    desk.window.tell("A bot has stopped", "before \ud800 after")
    labels = [str(widget["text"]) for widget in desk.widgets() if widget.winfo_class() == "TLabel"]
    assert "before \ufffd after" in labels


def test_text_follows_the_window_and_the_keyboard_stays_where_it_was(open_desk):
    desk, heights = open_desk(), []
    desk.app.edit_settings()
    focus(desk, desk.screen.pills["speed"].buttons["fast"])
    for size in ((1, 1), (1100, 740), (1900, 1000)):
        desk.resize(*size)
        button = desk.screen.pills["speed"].buttons["fast"]
        assert desk.root.focus_lastfor() is button
        heights.append(button.winfo_height())
    assert heights[0] < heights[1] < heights[2] / 1.4


def test_resizing_again_and_again_leaves_no_picture_behind(open_desk):
    desk, counts = open_desk(), []
    desk.app.edit_settings()
    for _ in range(3):
        desk.resize()
        desk.resize(1500, 900)
        counts.append((len(desk.root.image_names()), len(ttk.Style(desk.root).element_names())))
    assert counts[0] == counts[-1]


def test_a_dialog_grows_too_and_then_gives_the_keyboard_back(open_desk):
    desk, answers = open_desk(), []
    desk.app.edit_settings()
    focus(desk, desk.screen.volume)
    desk.window.ask("Sure?", "", [("No", None), ("Yes", lambda: answers.append("yes"))])
    desk.key("Down")
    before = desk.button("Yes").winfo_height()
    desk.resize(1900, 1000)
    assert desk.button("Yes").winfo_height() > before
    desk.key("Return")
    assert answers == ["yes"]
    assert desk.root.focus_lastfor() is desk.screen.volume


def test_the_size_is_remembered_but_never_exceeds_the_screen(open_desk):
    def reopened(**changes):
        file, root = KeptSettings(FileShelf()), tk.Tk(screenName=desk.display)
        file.change(**changes)
        Window(root, file)
        root.update()
        sizes = root.winfo_width(), root.winfo_height(), root.winfo_screenwidth()
        root.destroy()
        return sizes

    desk = open_desk()
    desk.resize(1000, 640)
    desk.app.quit()
    assert reopened()[:2] == (1000, 640)
    width, _, screen = reopened(window_width=30000)
    assert width <= screen


def test_f11_is_full_screen_and_the_settings_show_it(open_desk):
    desk = open_desk()
    desk.app.edit_settings()
    for expected in (True, False):
        desk.key("F11")
        assert KeptSettings(FileShelf()).now.full_screen is expected
        assert desk.screen.pills["full_screen"].value is expected


def test_the_volume_is_heard_as_it_is_set_and_mute_silences_it(open_desk):
    desk, heard = open_desk(volume=50), []
    speaker = desk.window.speaker
    speaker.play = lambda _: heard.append(speaker.volume)
    desk.app.edit_settings()
    focus(desk, desk.screen.volume)
    desk.key("Right")
    desk.click(desk.screen.pills["muted"].buttons[True])
    desk.click(desk.screen.volume, 1.8 * desk.screen.unit, 10)
    assert heard == [0.6, 0, 0.2]
    assert (KeptSettings(FileShelf()).now.volume, KeptSettings(FileShelf()).now.muted) == (
        20,
        False,
    )


def test_the_language_changes_under_the_keyboard(open_desk):
    desk = open_desk()
    desk.app.edit_settings()
    focus(desk, desk.screen.pills["language"].buttons["fr"])
    desk.key("Return")
    assert desk.screen.first["text"] == "Terminé"
    assert desk.root.focus_lastfor() is desk.screen.pills["language"].buttons["fr"]


@pytest.mark.parametrize(
    ("place", "fault"),
    [
        ({"y": 100}, None),
        ({"y": 100, "height": 8}, "needs"),
        ({"y": 190}, "cut off"),
        ({"y": 10}, "overlap"),
    ],
)
def test_the_check_for_clipping_finds_each_kind(open_desk, place, fault):
    desk = open_desk()
    page = ttk.Frame(desk.root)
    page.place(width=200, height=200)
    ttk.Button(page, text="One").place(x=0, y=0)
    ttk.Button(page, text="Two").place(place)
    desk.pump()
    assert [fault in found for found in clipped(page)] == ([True] if fault else [])


def test_the_rules_turn_page_by_page_each_with_its_picture(open_desk):
    desk, pictures = open_desk(), set()
    desk.app.rules()
    rules = next(child for child in desk.root.winfo_children() if isinstance(child, tk.Toplevel))
    desk.until(rules.board.find_all)
    for heading, _ in rules_text("en"):
        assert rules.heading["text"] == heading
        pictures.add(rules.board._scene)
        desk.click(rules._next)
    assert len(pictures) == len(rules_text("en"))
    assert not rules.winfo_exists()
