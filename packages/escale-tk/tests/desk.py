"""A real window, and a hand on its mouse and keyboard."""

import contextlib
import itertools
import os
import subprocess
import time
import tkinter as tk
from tkinter import ttk

from PIL import ImageGrab

from escale_core.display import Layout
from escale_tk.app import App
from escale_tk.screens.play import PlayScreen
from escale_tk.widgets.sheet import Sheet
from escale_tk.widgets.slider import Slider

_WINDOWS_BITS = {"shift": 0x1, "ctrl": 0x4, "numlock": 0x8, "alt": 0x20000}


@contextlib.contextmanager
def xvfb(size="1920x1080", dpi=96):
    """Start a server on a free display, and give its name."""
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", f"{size}x24", "-dpi", str(dpi)]
    server = subprocess.Popen(
        [*command, "-nolisten", "tcp", "-noreset"], pass_fds=[write], stderr=subprocess.DEVNULL
    )
    os.close(write)
    try:
        with os.fdopen(read) as pipe:
            yield f":{int(pipe.readline())}"
    finally:
        server.kill()
        server.wait()


class Desk:
    """The game in this process, where it can be inspected, driven by real input from xdotool."""

    def __init__(self, display, shelf, size="900x600", plugins=None):
        self.display = display
        self.root = tk.Tk(screenName=display)
        self.app = App(self.root, shelf, plugins)
        self.window = self.app.window
        self.errors = []
        self.root.report_callback_exception = lambda *error: self.errors.append(error[1])
        self.root.geometry(f"{size}+0+0")
        self.pump()
        self.until(self.screen.first.winfo_viewable)
        dialog = self.window.dialog
        (dialog.buttons[0] if dialog else self.screen.first).focus_force()
        self.pump()

    @property
    def screen(self):
        return self.window.pages[-1]

    def close(self):
        with contextlib.suppress(tk.TclError):
            self.root.destroy()

    def pump(self, seconds=0.02):
        """In the real main loop, which other threads may need."""
        self.root.after(round(1000 * seconds), self.root.quit)
        self.root.mainloop()
        if self.errors:
            raise self.errors[0]

    def until(self, condition, patience=30):
        deadline = time.monotonic() + patience
        while not (result := condition()):
            assert time.monotonic() < deadline, f"gave up waiting, on {self.screen}"
            self.pump(0.005)
        return result

    def xdo(self, *words):
        environment = os.environ | {"DISPLAY": self.display}
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)
        self.root.winfo_pointerxy()  # A round trip, after which the input has arrived.
        self.pump(0.005)
        self.pump()

    def key(self, *keys):
        self.pump()
        for key in keys:
            self.xdo("key", "--delay", 0, key)

    def spot(self, widget, x=None, y=None):
        self.root.update_idletasks()
        if x is None:
            x, y = widget.winfo_width() // 2, widget.winfo_height() // 2
        return "mousemove", widget.winfo_rootx() + round(x), widget.winfo_rooty() + round(y)

    def click(self, widget, x=None, y=None, times=1):
        self.xdo(*self.spot(widget, x, y), *["mousedown", 1, "mouseup", 1] * times)

    def disc(self, space):
        board = self.screen.board
        return board, *board.pixel(Layout(self.screen.match.connection.log.board).point(space))

    def widgets(self, parent=None):
        for child in (parent or self.window.dialog or self.screen).winfo_children():
            yield child
            yield from self.widgets(child)

    def buttons(self):
        return [widget for widget in self.widgets() if isinstance(widget, ttk.Button)]

    def button(self, label):
        wanted = self.window.say(label)
        return next(button for button in self.buttons() if wanted in str(button["text"]))

    def press(self, label):
        # Off centre by turns, or two quick presses on one spot would count as a double click.
        self._side = -getattr(self, "_side", 6)
        self.pump()
        button = self.button(label)
        self.until(button.winfo_viewable)
        self.click(button, button.winfo_width() / 2 + self._side, button.winfo_height() / 2)

    def question(self):
        """Wait for the next thing asked of a person; `None` once the game is left."""

        def ready():
            screen = self.screen
            if not isinstance(screen, PlayScreen) or self.window.dialog:
                return True
            return screen.match.accepts_input() and screen._prompt == screen.match.prompt

        self.until(ready)
        playing = isinstance(self.screen, PlayScreen) and not self.window.dialog
        return self.screen.match.prompt if playing else None

    def resize(self, width=1, height=1):
        """Resize the window, and wait for its pages. By default it is as small as it may be."""
        self.xdo(*self.spot(self.root, 2, 2))  # With no window manager, the keyboard follows it.
        size = tuple(map(max, (width, height), self.root.minsize()))
        self.root.geometry("{}x{}+0+0".format(*size))
        self.until(lambda: (self.root.winfo_width(), self.root.winfo_height()) == size)
        self.pump(0.2)
        self.pump()
        self.root.update_idletasks()
        self.pump()

    def clipped(self):
        """What `clipped` finds on the dialog, or else on the screen."""
        self.pump()
        return clipped(self.window.dialog or self.screen)

    def picture(self, window=None):
        window = window or self.root
        self.pump(0.1)
        x, y = window.winfo_rootx(), window.winfo_rooty()
        box = x, y, x + window.winfo_width(), y + window.winfo_height()
        return ImageGrab.grab(box, xdisplay=self.display)


class GeneratedDesk(Desk):
    """The same, with input made by `event_generate`, for systems that have no xdotool."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._time = 0
        self._pointer = self.root, 0, 0

    def spot(self, widget, x=None, y=None):
        self.root.update_idletasks()
        if x is None:
            x, y = widget.winfo_width() // 2, widget.winfo_height() // 2
        self._pointer = widget, round(x), round(y)
        return ()

    def key(self, *keys):
        for key in keys:
            self.xdo("keydown", key, "keyup", key)

    def xdo(self, *words):
        """Take xdotool's `keydown`, `keyup`, `mousedown`, `mouseup` and `type`."""
        self.pump()
        for verb, what in zip(words[::2], words[1::2], strict=True):
            if verb == "type":
                self.key(*(f"shift+{key}" if key.isupper() else key for key in what))
            elif verb.startswith("key"):
                *held, key = what.split("+")
                self.send_key(key, verb == "keydown", sum(_WINDOWS_BITS[name] for name in held))
            else:
                self._mouse(down=verb == "mousedown")
        self.pump()

    def send_key(self, key, down, state):
        self._time += 50
        widget = self.root.focus_lastfor()
        widget.focus_force()
        kind = "<KeyPress>" if down else "<KeyRelease>"
        widget.event_generate(kind, keysym=key, state=state, time=self._time)

    def _mouse(self, down):
        self._time += 50
        widget, x, y = self._pointer
        if widget.winfo_exists():
            root_x, root_y = widget.winfo_rootx() + x, widget.winfo_rooty() + y
            kind = "<Button-1>" if down else "<ButtonRelease-1>"
            widget.event_generate(kind, x=x, y=y, rootx=root_x, rooty=root_y, time=self._time)


def _box(widget):
    x, y = widget.winfo_rootx(), widget.winfo_rooty()
    return x, y, x + widget.winfo_width(), y + widget.winfo_height()


def _laid_out(parent):
    for child in parent.winfo_children():
        if child.winfo_manager() and not isinstance(child, tk.Toplevel):
            yield child
            yield from _laid_out(child)


def _is_control(widget):
    if isinstance(widget, ttk.Label | tk.Label):
        return bool(str(widget["text"]).strip())
    return isinstance(widget, ttk.Button | ttk.Checkbutton | ttk.Entry | ttk.Scale | Slider)


def _lineage(widget):
    return [widget, *_lineage(widget.master)] if widget.master else [widget]


def _scrolled_part(widget):
    """The part of a `Sheet` that holds this widget. It may reach above and below the sheet."""
    return next((frame.body for frame in _lineage(widget) if isinstance(frame, Sheet)), None)


def _text_width(widget):
    """The width of a label's unwrapped words. One of a fixed width does not ask for them."""
    if not isinstance(widget, ttk.Label) or str(widget["wraplength"]) not in ("", "0"):
        return 0
    font = widget["font"] or ttk.Style(widget).lookup(widget["style"] or "TLabel", "font")
    lines = str(widget["text"]).splitlines()
    return max(widget.tk.call("font", "measure", font, line) for line in lines)


def _name(widget):
    words = widget["text"] if "text" in widget.keys() else ""  # noqa: SIM118
    return f"{widget.winfo_class()} {str(words)!r}"


def clipped(page):
    """Say which of a page's controls and labels are squeezed, cut off or overlapped."""
    page.update_idletasks()
    faults, shown = [], []
    for widget in filter(_is_control, _laid_out(page)):
        width, height = widget.winfo_width(), widget.winfo_height()
        asked = max(widget.winfo_reqwidth(), _text_width(widget)), widget.winfo_reqheight()
        left, top, right, bottom = _box(widget)
        frames = _lineage(widget)
        frames = frames[1 : frames.index(_scrolled_part(widget) or widget.winfo_toplevel()) + 1]
        if not widget.winfo_viewable():
            faults.append(f"{_name(widget)} has no room at all")
        elif width < asked[0] - 1 or height < asked[1] - 1:
            faults.append(f"{_name(widget)} is {width, height}, and needs {asked}")
        elif any(
            left < x0 or top < y0 or right > x1 or bottom > y1
            for x0, y0, x1, y1 in map(_box, frames)
        ):
            faults.append(f"{_name(widget)} is cut off")
        else:
            shown.append(widget)
    for one, other in itertools.combinations(shown, 2):
        a, b = _box(one), _box(other)
        across, down = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
        together = _scrolled_part(one) is _scrolled_part(other)
        if across > 1 and down > 1 and together and one not in _lineage(other):
            faults.append(f"{_name(one)} and {_name(other)} overlap")
    return faults
