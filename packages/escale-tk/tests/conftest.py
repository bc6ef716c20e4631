"""A window for the tests: on its own X server on Linux, and on the desktop elsewhere."""

import gc
import itertools
import sys

import pytest
from desk import Desk, GeneratedDesk, xvfb

from escale_tk.model import match, settings


@pytest.fixture(scope="session")
def display(program):
    if sys.platform != "linux":
        pytest.skip("needs Xvfb and xdotool, on Linux")
    program("Xvfb")
    program("xdotool")
    # Left running until the tests end: Xlib kills a process whose server goes away.
    with xvfb() as name:
        yield name


@pytest.fixture
def open_desk(request, monkeypatch):
    on_linux = sys.platform == "linux"
    kind, screen = (Desk, request.getfixturevalue("display")) if on_linux else (GeneratedDesk, None)
    monkeypatch.setitem(settings.SPEEDS, "normal", 500)
    monkeypatch.setattr(match, "DEAF_SECONDS", 0)
    # However slow the machine, a task is waited for. A test of slow work sets these to 0.
    monkeypatch.setattr("escale_tk.app.MOMENT", 60)
    monkeypatch.setattr("escale_tk.screens.home.MOMENT", 60)
    desks = []

    def open_desk(plugins=None, seed=3, **changes):
        seeds = itertools.count(seed)
        monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))
        file = settings.SettingsFile()
        if not file.damaged:
            file.change(**{"countdown": 0} | changes)
        desks.append(kind(screen, file, plugins=plugins))
        return desks[-1]

    yield open_desk
    while desks:
        desks.pop().close()
    gc.collect()  # Tcl aborts if an interpreter is freed by another thread than its own.
