"""Starting the game: its commands, and what is said when it cannot start."""

import os
import subprocess
import sys
import tkinter as tk
from importlib import metadata

import pytest

from escale_core.play.drawing import art
from escale_tk import launch
from escale_tk.widgets import theme


def refusal(prelude, **environment):
    code = f"import sys; {prelude}; from escale_tk.launch import gui; gui()"
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    return result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_with_no_display_it_exits_1_with_one_sentence():
    assert "no window" in refusal("pass", DISPLAY="")


@pytest.mark.parametrize(("language", "words"), [("en", "no Tkinter"), ("fr", "pas Tkinter")])
def test_with_no_tkinter_it_exits_1_with_one_sentence(language, words):
    assert words in refusal("sys.modules['tkinter'] = None", ESCALE_LANG=language)


@pytest.mark.parametrize("module", ["PIL", "PIL.ImageTk", "PIL._imagingtk"])
def test_if_pillow_cannot_draw_it_exits_1_with_one_sentence(request, module):
    screen = {"DISPLAY": request.getfixturevalue("display")} if sys.platform == "linux" else {}
    assert "Pillow cannot draw" in refusal(f"sys.modules[{module!r}] = None", **screen)


@pytest.mark.parametrize(
    ("arguments", "words", "status"),
    [
        (["--help"], "Open the desktop game", 0),
        (["--version"], metadata.version("escale-tk"), 0),
        (["--wrong"], "No such option", 2),
        ([], "no window can be opened (broken)", 1),
    ],
)
def test_with_no_console_messages_go_in_a_box(monkeypatch, arguments, words, status):
    def broken(**_):
        raise tk.TclError("broken")

    boxes, code = [], 0
    monkeypatch.setattr(launch, "_message_box", boxes.append)
    monkeypatch.setattr(tk, "Tk", broken)
    monkeypatch.setattr(sys, "argv", ["escale-desktop", *arguments])
    with monkeypatch.context() as console:
        console.setattr(sys, "stdout", None)
        console.setattr(sys, "stderr", None)
        try:
            launch.without_console()
        except SystemExit as stop:
            code = stop.code
    assert (len(boxes), code) == (1, status)
    assert words in boxes[0]


def test_the_dock_gets_an_icon_of_512_pixels():
    assert art.icon(theme.icon_pixels("aqua")).size == (512, 512)


def test_text_on_a_mac_keeps_its_size_when_tk_changes_the_size_of_a_point(open_desk):
    root, heights = open_desk().root, set()
    before = root.tk.call("tk", "scaling")
    for scaling, weight in ((1, "normal"), (4 / 3, "roman")):  # Two names, as Tk caches fonts.
        root.tk.call("tk", "scaling", scaling)
        body = ("Helvetica", theme.font_sizes("aqua")[1], weight)
        heights.add(root.tk.call("font", "metrics", body, "-linespace"))
    root.tk.call("tk", "scaling", before)
    assert len(heights) == 1
