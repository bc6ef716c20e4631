"""The alternate screen. It keeps one page on show, through resizing and Ctrl-Z."""

import contextlib
import io
import math
import os
import signal
import sys
import time
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

from rich.text import Text

from escale_cli.terminal.console import QUIT, Console
from escale_cli.terminal.keyboard import ENTER, Answer, Keyboard
from escale_cli.terminal.page import COLUMNS, ROWS, Page
from escale_cli.terminal.streams import is_terminal, read_line
from escale_core.display import Language

_TICK = 0.1  # Seconds between looks at the terminal's size. Windows has no signal for it.


class QuitError(Exception):
    """Someone typed q."""


class FullScreen:
    """Inside `with screen.open():`, call `show(page)`, then `read()`."""

    def __init__(self, console: Console, say: Language) -> None:
        self._console = console
        self._say = say
        self._keyboard = Keyboard() if is_terminal(sys.stdin) else None
        self._answer = Answer()
        self._page = Page()
        self._entered = False
        self._fits = True
        self._drawn_size: os.terminal_size | None = None
        self._answer_columns = 0

    @property
    def has_keyboard(self) -> bool:
        """Whether answers are typed, not piped."""
        return self._keyboard is not None

    @property
    def too_small(self) -> bool:
        """Whether the page does not fit, and someone at the keyboard can enlarge the terminal."""
        return self.has_keyboard and not self._fits

    @contextlib.contextmanager
    def open(self) -> Iterator[None]:
        """Take over the terminal. Warnings would be wiped, so they wait until it is given back."""
        held = io.StringIO()
        with contextlib.ExitStack() as stack:
            stack.callback(lambda: sys.stderr.write(held.getvalue()))
            if is_terminal(sys.stderr):
                stack.enter_context(contextlib.redirect_stderr(held))
            stack.enter_context(handling(signal.SIGTERM, signal.default_int_handler))
            if sys.platform != "win32":
                stack.enter_context(handling(signal.SIGTSTP, self._suspend))
            stack.callback(self._leave)
            self._console.file.flush()
            self._enter()
            yield

    def show(self, page: Page) -> None:
        """Replace what is on the screen."""
        self._page = page
        self._draw()

    def drop_early_keys(self, keep: Container[str | None] = ()) -> None:
        """Forget all that has been typed so far, except a half-typed answer that is in `keep`."""
        if self._answer.text.lower() not in keep:
            self._answer.take()
        if self._keyboard is not None:
            self._keyboard.drop_early_keys()

    def read(
        self, timeout: float = math.inf, shortcuts: Mapping[str, str] | None = None
    ) -> str | None:
        """Wait for an answer in lower case, or return `None` after `timeout` seconds.

        A half-typed answer is kept for the next call. Piped answers are waited for without limit.
        `shortcuts` maps keys, such as `"left"`, to the answers that they give without Enter.
        Raises `QuitError` for q, and `EOFError` at the end of input.
        """
        answer = self._read_keys(timeout, shortcuts or {}) if self._keyboard else read_line()
        if answer is not None and answer.lower() in QUIT:
            raise QuitError
        return answer and answer.lower()

    def _read_keys(self, timeout: float, shortcuts: Mapping[str, str]) -> str | None:
        assert self._keyboard is not None
        deadline = time.monotonic() + timeout
        while True:
            key = self._keyboard.key(min(max(deadline - time.monotonic(), 0), _TICK))
            seen = self._fits  # A question that could not be seen must not be answered.
            self._refresh()
            if key is None:
                if time.monotonic() >= deadline:
                    return None
            elif key in ENTER:
                answer = self._answer.take()
                if seen or answer.lower() in QUIT:
                    return answer
                self._draw()
            elif seen and key in shortcuts:
                self._answer.take()
                return shortcuts[key]
            else:
                self._console.write(self._answer.press(key, self._answer_columns))

    def _size(self) -> os.terminal_size:
        # Asked of the terminal, since $COLUMNS and $LINES do not follow a resize.
        columns, rows = os.get_terminal_size(self._console.file.fileno())
        return os.terminal_size((columns or COLUMNS, rows or ROWS))

    def _refresh(self) -> None:
        if self._size() != self._drawn_size:
            self._draw()

    def _draw(self) -> None:
        console, size = self._console, self._size()
        console.size = size.columns, size.lines
        self._drawn_size = size
        lines = self._page.lines(console)
        self._fits = lines is not None
        *above, prompt = lines or self._too_small(size)
        self._answer_columns = size.columns - prompt.cell_len - 1
        with console.capture() as capture:
            for line in above:
                console.print(line, no_wrap=True, overflow="crop")
            console.print(prompt + self._answer.text, end="", soft_wrap=True)
        # In one write, so that it does not flicker.
        console.write("\x1b[H" + capture.get().replace("\n", "\x1b[K\n") + "\x1b[J")

    def _too_small(self, size: os.terminal_size) -> list[Text]:
        notice = self._say(
            "The terminal is too small: {columns} by {rows}. "
            "Make it {wanted_columns} by {wanted_rows} to go on, or type q to quit.",
            columns=size.columns, rows=size.lines, wanted_columns=COLUMNS, wanted_rows=ROWS,
        )  # fmt: skip
        lines = self._console.split(notice, max(size.columns - 1, 1))
        return [*map(Text, lines), Text()][: size.lines]

    # These three run in a signal handler, perhaps in the middle of a write, so they use no buffer.

    def _enter(self) -> None:
        if self._keyboard is not None:
            self._keyboard.open()  # In the background, this waits for `fg`.
        self._entered, self._drawn_size = True, None
        os.write(self._console.file.fileno(), b"\x1b[?1049h")

    def _leave(self) -> None:
        if self._keyboard is not None:
            self._keyboard.close()
        if self._entered:
            self._entered = False
            os.write(self._console.file.fileno(), b"\x1b[?1049l")

    def _suspend(self, number: int, frame: object) -> None:
        self._leave()
        with handling(number, signal.SIG_DFL):
            signal.raise_signal(number)  # Returns when the shell lets the program go on.
            self._enter()


@contextlib.contextmanager
def handling(number: int, handler: Callable[[int, Any], object] | int) -> Iterator[None]:
    """Handle a signal in this way for a while."""
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)
