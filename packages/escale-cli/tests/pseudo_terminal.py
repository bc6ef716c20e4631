"""Runs the real command on a pseudo-terminal."""

import os
import re

import pyte
import pytest
from shell import ESCALE

PROMPT = re.compile(r"(roll\.|\?|\)|see\.|back\.|skip\.|quit\.)$")
on_a_terminal = pytest.mark.posix("uses a pseudo-terminal")


class Terminal:
    """The command on a real pseudo-terminal of 80 by 24, and what it shows."""

    def __init__(self, *words, size=(24, 80), command=ESCALE):
        import pexpect

        self.ends = [re.escape("\x1b[J"), pexpect.EOF]
        self.child = pexpect.spawn(
            command[0],
            [*command[1:], *map(str, words)],
            dimensions=size,
            encoding="utf-8",
            env=os.environ | {"TERM": "xterm"},
            timeout=60,
        )
        self.child.delaybeforesend = None
        self.screen = pyte.HistoryScreen(*reversed(size))
        self.stream, self.raw = pyte.Stream(self.screen), ""

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def prompt(self):
        """Wait for a question, or give `None` at the end."""
        while self.child.expect(self.ends) == 0:
            frame = self.child.before + self.child.after
            self.raw += frame
            self.stream.feed(frame)
            row = self.screen.buffer[self.screen.cursor.y]  # `display` would render every row.
            line = "".join(row[x].data for x in range(self.screen.columns)).strip()
            if line:
                assert PROMPT.search(line), self.text
                assert not self.screen.history.top, "the screen has scrolled"
                return line
        self.raw += self.child.before
        self.child.close()
        return None

    def answer(self, words=""):
        self.child.sendline(words)

    def frame(self):
        """Wait for the screen to be drawn again, and give its text."""
        assert self.child.expect(self.ends) == 0, self.child.before
        self.raw += self.child.before + self.child.after
        self.stream.feed(self.child.before + self.child.after)
        return self.text

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
