"""What a host knows of bots from files and programs, without loading `_outside`."""

import abc
import re
import shlex
import sys
from pathlib import PurePath
from typing import Any, ClassVar, Protocol

from escale_core._errors import EscaleError
from escale_core._hosting.bot import Bot

START_UP_SECONDS = 2.0
"""The time that a bot is given to start, beyond its time for a choice."""

checksums: dict[str, int] = {}
"""Each source file that bots have imported in this process, with its checksum then."""

_PREFIX = "exec:"
# Only a script may name a seat: any other argument may be a secret, and names go into records.
_SCRIPT = re.compile(r"[\w -]+\.(py|[cm]?js|ts|rb|pl|php|lua|sh|ps1|jar|java|go|jl|R|exs|dll|wasm)")


class ProgramError(EscaleError):
    """A bot's program broke the protocol."""


class SilenceError(ProgramError):
    """A bot's program gave no answer in time."""


class ProgramBot(Bot):
    """A program of its own."""

    _seat: ClassVar[str]
    _seconds: ClassVar[float]
    # Where programs wait between games. With no such place, each ends with its game.
    _spare: ClassVar[list[Any] | None] = None

    @abc.abstractmethod
    def close(self) -> None:
        """End the program, or keep it for the next game."""


class Folder(Protocol):
    """Where a bot's file is. The bot runs inside this block."""

    def __enter__(self) -> None: ...

    def __exit__(self, *exception: object) -> None: ...

    def fault(self, error: BaseException) -> str:
        """What went wrong in the bot's own code, and where."""


def folder_of(kind: type) -> Folder | None:
    """The folder of a bot that is from a file, as the loader noted it in the bot's module."""
    modules = (sys.modules.get(base.__module__) for base in kind.__mro__)
    return next(filter(None, (getattr(m, "__escale_folder__", None) for m in modules)), None)


def names_a_file(name: str) -> bool:
    """Whether a bot's name is a path. An installed bot's name has no dot or colon."""
    return name.endswith(".py") or ".py:" in name


def names_a_program(name: str) -> bool:
    """Whether a bot's name is a command."""
    return name.startswith(_PREFIX)


def command_words(name: str) -> list[str]:
    """The words of an `exec:` seat, or none if it is malformed."""
    try:
        return split_command(name)
    except ValueError:
        return []


def short_name(name: str) -> str:
    """What to call an `exec:` seat: after its script if it has one, else after its program."""
    files = [PurePath(word) for word in command_words(name)]
    scripts = [file for file in files[1:] if _SCRIPT.fullmatch(file.name)]
    stem = next((file.stem for file in scripts + files), "")
    return stem if stem and stem.isprintable() else "program"


def split_command(name: str) -> list[str]:
    """The words of an `exec:` seat. Raises `ValueError` if a quote is left open."""
    words = shlex.shlex(name.removeprefix(_PREFIX), posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # There, a backslash is part of a path.
    return list(words)
