"""Everything that the package raises, or warns of, on purpose."""

import itertools
import traceback
from functools import cached_property
from pathlib import Path
from types import UnionType
from typing import Self


class Phrase(str):
    """English text that keeps its template and fields, so that it can be translated later."""

    template: str
    fields: dict[str, object]


def phrase(template: str, /, **fields: object) -> Phrase:
    """Fill in a message for an error. A field that is itself a phrase is translated too."""
    text = Phrase(template.format(**fields))
    # Only text is kept, so that the error can always be pickled.
    text.template = template
    text.fields = {name: it if isinstance(it, str) else str(it) for name, it in fields.items()}
    return text


class EscaleError(Exception):
    """The base of every error raised on purpose. `Language.explain` translates its message."""

    @cached_property
    def traceback(self) -> str:
        """If a bot's own error led to this one, that error as Python prints it; else `""`."""
        return "" if self.__cause__ is None else their_traceback(self.__cause__)


class SetupError(EscaleError, ValueError):
    """A table, name, seat, seed or bot that cannot be used."""


class IllegalActionError(EscaleError, ValueError):
    """An action that the rules forbid just now. Nothing has changed.

    Attributes:
        code: A short name for the cause, such as `"not_your_turn"`. It never changes.
    """

    code: str = "bad_value"

    def __init__(self, *message: object, code: str | None = None) -> None:
        super().__init__(*message)
        self.code = code or self.code


class StaleActionError(IllegalActionError):
    """An action chosen in a position that the game has since left."""

    code = "stale"


class RecordError(EscaleError, ValueError):
    """A record, event or message that is refused.

    Attributes:
        cause: What is wrong.
        source: The file's name, if the data came from one.
        line: The line on which the event starts, or its number in a list, from 1.
    """

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause

    def _at(self, source: str, line: int) -> Self:
        return type(self)(self.cause, source, line)


class MalformedError(RecordError):
    """Data that does not have the shape of the format."""


class IllegalEventError(RecordError):
    """A well-formed event that could not have happened."""


class SaveError(EscaleError):
    """A file that could not be written. What it held before is still there."""


class ConflictError(SaveError):
    """A store refused an append, since another writer has added to the game first."""


class BotError(EscaleError):
    """A bot raised, or chose an illegal action. The game stands as it was.

    Attributes:
        seat: Where the bot sits.
    """

    def __init__(self, message: str, seat: int) -> None:
        super().__init__(message, seat)
        self.seat = seat

    def __str__(self) -> str:
        return str(self.args[0])


class TurnLimitError(EscaleError):
    """Bots reached the cap on turns with no winner."""


class TournamentError(EscaleError):
    """Games of a tournament could not be played, as when a worker dies."""


class TooLongError(EscaleError):
    """A game has more than `MAX_REVIEW_EVENTS` events: too many to review or to make a page of."""


class TruncatedRecordWarning(UserWarning):
    """A record's last event was cut off. The game stands as it was before that event."""


class PluginWarning(UserWarning):
    """A subscriber failed and was dropped. The game goes on."""


# So that a traceback says escale_core.SetupError, and not escale_core._errors.SetupError.
for _kind in list(globals().values()):
    if isinstance(_kind, type) and issubclass(_kind, Exception):
        _kind.__module__ = "escale_core"


def pass_on_interrupt(error: BaseException) -> None:
    """Raise Ctrl-C again. Anything else from a bot or a plugin is its failure.

    That includes `SystemExit` and `CancelledError`, which `except Exception` would miss.
    """
    if isinstance(error, KeyboardInterrupt):
        raise error


def one_line(error: BaseException) -> str:
    """An error's message on one line, or nothing if its `__str__` fails."""
    try:
        return " ".join(str(error).split())
    except BaseException as failure:
        pass_on_interrupt(failure)
        return ""


def message_of(error: BaseException) -> str:
    """An error's message. It is a `Phrase`, and so can be translated, if it was made as one."""
    message = error.args[0] if error.args else None
    if not isinstance(message, Phrase):
        return one_line(error)
    if isinstance(error, RecordError) and (place := str(error).removesuffix(message)):
        return phrase("{place}{cause}", place=place, cause=message)
    return message


def explain(error: BaseException) -> str:
    """The type and message of an error from someone else's code, on one line."""
    text = one_line(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def locate(error: BaseException) -> str:
    """As `explain`, with the last line run in the file that this package called into."""
    theirs = list(filter(_is_theirs, traceback.extract_tb(error.__traceback__)))
    theirs = [frame for frame in theirs if frame.filename == theirs[0].filename]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return explain(error) + place


def _is_theirs(frame: traceback.FrameSummary) -> bool:
    """Whether a frame is in someone else's code, and not in ours or in Python's importer."""
    path = Path(frame.filename)
    is_ours = Path(__file__).parent in path.parents
    return frame.filename[0] != "<" and not is_ours and path.parent.name != "importlib"


def their_traceback(error: BaseException) -> str:
    """An error as Python prints it, from the first frame that is someone else's."""
    told = traceback.TracebackException.from_exception(error)
    frames = itertools.dropwhile(lambda frame: not _is_theirs(frame), told.stack)
    told.stack[:] = [frame for frame in frames if not frame.filename.endswith("bot_folders.py")]
    if not told.stack and isinstance(error, EscaleError):
        return ""
    return "".join(told.format())


def quote(value: object) -> str:
    """A value from outside, made short and harmless enough for a message."""
    try:
        text = repr(value)
    except Exception:  # Python refuses to print an integer of thousands of digits, for one.
        return "a huge number" if isinstance(value, int) else f"a {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."


def check_kind(value: object, kind: type | UnionType, what: str) -> None:
    """Raise `SetupError` for an argument of another class. `what` says what it must be."""
    if not isinstance(value, kind):
        raise SetupError(f"{what}, not {quote(value)}")
