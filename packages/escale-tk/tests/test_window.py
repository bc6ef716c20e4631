"""The window driven by clicks and keys."""

import tkinter as tk
import weakref

from games import THREE
from PIL import ImageTk

from escale_tk.screens.viewer import ViewerScreen
from escale_tk.widgets.clock import Clock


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
