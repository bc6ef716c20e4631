"""The Windows console, in a process that has a hidden one of its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.windows("needs a Windows console")
SET_UP = """
import ctypes, os, sys
from escale_cli.terminal import keyboard, windows
from escale_cli.terminal.console import Console
result = open(os.dup(1), "w", buffering=1)
os.dup2(os.open("CONIN$", os.O_RDWR), 0)
os.dup2(os.open("CONOUT$", os.O_RDWR), 1)
sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)

def press(key, character=0):
    for down in (True, False):
        event, count = windows._Input(1, down, 1, key, 0, character, 0), ctypes.c_ulong()
        write = ctypes.windll.kernel32.WriteConsoleInputW
        assert write(windows._handle(sys.stdin), ctypes.byref(event), 1, ctypes.byref(count))
"""


def in_a_console(code):
    done = subprocess.run(
        [sys.executable, "-c", SET_UP + code],
        input="",
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_an_early_enter_is_dropped_and_later_keys_are_named():
    code = """
press(0x0D, 13)
keyboard.drop_early_keys()
press(0x30, 0xE0), press(0x25), press(0x74), press(0x27)
print(ascii([key for _ in range(12) if (key := windows.read_key(0))]), file=result)
"""
    assert in_a_console(code) == r"['\xe0', 'left', 'right']"


def test_a_styled_line_leaves_no_escape_code_on_the_console():
    code = """
Console().print("Ada", style="bold red", end="")
print(windows._cursor_column(sys.stdout), file=result)
"""
    assert in_a_console(code) == "3"
