"""The window under another desktop's settings, and another Tk's events."""

import tkinter as tk
from tkinter import ttk
from types import SimpleNamespace

import pytest
from PIL import ImageGrab

from escale_tk.widgets.sheet import Sheet

FOR_OTHER_PROGRAMS = [
    {"*font": "xft:Some Face", "*cursor": "rgb:ff/00/00", "*borderWidth": "thin"},
    {"*foreground": "white", "*background": "black", "*Font": "fixed"},
    {"*foreground": "[90]#ffffff", "*background": "rgba:0000/0000/0000/c800"},
]


def screens(desk):
    """A picture of each of a few screens."""
    pictures = []
    for show in (desk.app.set_up, desk.app.edit_settings, desk.app.past_games, desk.app.join):
        show()
        desk.pump(0.2)
        pictures.append(ImageGrab.grab((0, 0, 900, 600), xdisplay=desk.display).tobytes())
    desk.close()
    return pictures


@pytest.mark.posix(reason="X resources")
def test_x_resources_for_other_programs_change_nothing(display, open_desk, monkeypatch):
    usual, make_root = screens(open_desk()), tk.Tk
    for resources in FOR_OTHER_PROGRAMS:

        def root_with_resources(resources=resources, **options):
            root = make_root(**options)
            for pattern, value in resources.items():
                root.option_add(pattern, value, "userDefault")  # As Tk takes them from the server.
            return root

        monkeypatch.setattr(tk, "Tk", root_with_resources)
        is_the_same = screens(open_desk()) == usual
        assert is_the_same, resources


def test_a_touchpad_scrolls_a_sheet_by_the_pixels_up_or_down(open_desk):
    desk = open_desk()
    sheet = Sheet(desk.root, 20)
    ttk.Frame(sheet.body, height=2000).pack()
    sheet.place(width=200, height=200)
    desk.pump()
    tops = []
    for across, up in ((0, -30), (-5, -12), (7, 2), (-9, 0)):
        sheet.glide(SimpleNamespace(delta=across << 16 | up & 0xFFFF))
        tops.append(sheet.canvas.canvasy(0))
    assert tops == [30, 42, 40, 40]
    assert ("<TouchpadScroll>" in sheet.bind()) == (tk.TkVersion >= 8.7)
