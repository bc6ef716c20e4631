"""A window for the tests: on its own X server on Linux, and on the desktop elsewhere."""

import functools
import gc
import itertools
import os
import sys
import tkinter as tk
from importlib import metadata
from pathlib import Path

import pytest
from desk import Desk, GeneratedDesk, xvfb

import escale_core as core
from escale_core.display import Scene
from escale_core.play import match, settings
from escale_core.play.drawing import art, tabletop
from escale_core.play.kept_settings import KeptSettings
from escale_tk.model.file_shelf import FileShelf
from escale_tk.widgets import harbour, memory, theme
from escale_tk.widgets.faces import face_image

USUAL = {"countdown": 0, "window_width": 900, "window_height": 600}
ENTRY_POINTS = functools.cache(metadata.entry_points)
# For the games that are played over a network.
sys.path.append(str(Path(__file__).parents[2] / "escale-web/tests"))


@pytest.fixture(scope="session")
def display(program):
    if sys.platform != "linux":
        pytest.skip("needs Xvfb and xdotool, on Linux")
    program("Xvfb")
    program("xdotool")
    # Left running until the tests end: Xlib kills a process whose server goes away.
    with xvfb() as name:
        yield name


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Without Xvfb all windows share one screen, so one worker opens them, one at a time."""
    for item in items:
        if sys.platform != "linux" and "open_desk" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("window"))


@pytest.fixture(scope="session")
def steady_tcl():
    """On Windows, start Tcl with standard handles that stay open.

    Tcl keeps the handles that it first sees, but pytest's capture closes them. A file that is
    later given the same number then cannot be read: "Can't find a usable init.tcl".
    """
    if sys.platform != "win32":
        return None
    import ctypes
    import msvcrt

    kernel = ctypes.WinDLL("kernel32")
    kernel.GetStdHandle.restype = ctypes.c_void_p
    kernel.SetStdHandle.argtypes = ctypes.c_int, ctypes.c_void_p
    before = {stream: kernel.GetStdHandle(stream) for stream in (-10, -11, -12)}
    for stream in before:
        kernel.SetStdHandle(stream, msvcrt.get_osfhandle(os.open(os.devnull, os.O_RDWR)))
    try:
        tcl = tk.Tcl()
        tcl.eval("chan names")
    finally:
        for stream, handle in before.items():
            kernel.SetStdHandle(stream, handle)
    return tcl


@pytest.fixture(scope="session")
def made_once():
    """Every window would draw the same pictures again."""
    sky, draw_board = functools.lru_cache(4)(harbour.harbour), tabletop.backdrop

    @functools.lru_cache(16)
    def empty_board(players, rules, scale):
        board = core.Board(["-"] * players, rules)
        return draw_board(Scene.of(core.Position.new(board).view(), {}), scale)

    def backdrop(scene, scale):
        return empty_board(len(scene.board.players), scene.board.rules, scale)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(harbour, "harbour", lambda *size: sky(*size).copy())
        patch.setattr(tabletop, "backdrop", backdrop)
        patch.setattr(theme, "_key_cap", functools.cache(theme._key_cap))
        patch.setattr(memory, "_ask_glibc", lambda *_: None)
        patch.setattr(face_image, "cache_clear", lambda: None)
        patch.setattr(art, "forget", lambda: None)
        yield


@pytest.fixture
def open_desk(request, monkeypatch, steady_tcl, made_once):
    on_linux = sys.platform == "linux"
    kind, screen = (Desk, request.getfixturevalue("display")) if on_linux else (GeneratedDesk, None)
    monkeypatch.setitem(settings.SPEEDS, "normal", 500)
    monkeypatch.setattr(match, "DOUBLE_CLICK_SECONDS", 0)
    # However slow the machine, a task is waited for. A test of slow work sets these to 0.
    monkeypatch.setattr("escale_tk.window.QUICK_SECONDS", 60)
    monkeypatch.setattr("escale_tk.screens.home.QUICK_SECONDS", 60)
    monkeypatch.setattr("escale_tk.audio.BACKENDS", ())  # The tests make no noise.
    monkeypatch.setattr("importlib.metadata.entry_points", ENTRY_POINTS)
    desks = []
    gc.freeze()  # Each change of screen collects, and need not look at all that pytest holds.

    def open_desk(plugins=None, seed=3, **changes):
        seeds = itertools.count(seed)
        monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))
        if FileShelf().read("settings") != {}:  # A damaged file is left for the window to find.
            KeptSettings(FileShelf()).change(**USUAL | changes)
        desks.append(kind(screen, FileShelf(), plugins=plugins))
        return desks[-1]

    yield open_desk
    while desks:
        desks.pop().close()
    gc.collect()  # Tcl aborts if an interpreter is freed by another thread than its own.
    gc.unfreeze()
