"""A whole record as text."""

import json
import re
import warnings
from functools import lru_cache

from escale_core._engine.checks import follow
from escale_core._engine.dice import Dice
from escale_core._engine.events import Event, GameStarted
from escale_core._engine.game import Game, resume
from escale_core._engine.limits import check_limits, check_size
from escale_core._engine.log import check_logged
from escale_core._engine.state import State
from escale_core._errors import (
    IllegalEventError,
    MalformedError,
    RecordError,
    SaveError,
    TruncatedRecordWarning,
    phrase,
    quote,
)
from escale_core._records.codec import event_from_json, to_json
from escale_core._records.scanner import Scanner

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
# Characters that some readers take for line breaks, and those that UTF-8 cannot hold.
_NEEDS_ESCAPE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def dump_line(event: Event) -> str:
    """An event as a line of a record. One that could not be read back is refused."""
    # The first event is not cached: two that differ only in `meta` are equal.
    return _line(event) if type(event) is GameStarted else _remembered_line(event)


def _line(event: Event) -> str:
    text = _NEEDS_ESCAPE.sub(lambda m: f"\\u{ord(m[0]):04x}", _ENCODER.encode(to_json(event)))
    try:
        check_limits(text)
    except MalformedError as error:
        raise SaveError(f"the game's meta cannot be saved: {error}") from None
    return text + "\n"


_remembered_line = lru_cache(4096)(_line)


def dumps(game: Game) -> str:
    """The game's record, as JSON Lines."""
    check_logged(game)
    return "".join(map(dump_line, game.events))


def loads(data: str | bytes, seed: int | Dice | None = None, *, source: str = "<record>") -> Game:
    """Read a record from text or bytes, as `load` does. Errors name it as `source`."""
    return read(data, seed, source)


def read(data: str | bytes, seed: int | Dice | None, source: str) -> Game:
    """The one reader behind `load` and `loads`."""
    log, state, torn_line = read_log(data, source)
    if torn_line is not None:
        message = phrase(
            "{place}: the last event is cut off, and was left out", place=f"{source}:{torn_line}"
        )
        warnings.warn(TruncatedRecordWarning(message), stacklevel=3)
    return resume(log, state, seed)


def read_log(data: str | bytes, source: str) -> tuple[list[Event], State, int | None]:
    """A record's checked events, the state after them, and the line of any cut-off event."""
    if not isinstance(data, str | bytes | bytearray):
        raise MalformedError(f"a record is text or bytes, not {quote(data)}", source)
    try:
        check_size(data)
    except MalformedError as error:
        raise MalformedError(error.cause, source) from None
    log: list[Event] = []
    state = None
    scanner = Scanner(data, event_from_json)
    try:
        for event in scanner:
            state = follow(state, event)
            log.append(event)
    except RecordError as error:
        if state is None and not scanner.mentions("game_started"):
            error = MalformedError(phrase("not an Escale record: {cause}", cause=error.cause))
        raise error._at(source, scanner.line) from None
    if state is None:
        if scanner.torn:
            raise MalformedError(phrase("the only event is cut off"), source, scanner.line)
        raise MalformedError(phrase("the record is empty"), source)
    if scanner.torn and state.winner is not None:
        raise IllegalEventError(phrase("more follows after the game was won"), source, scanner.line)
    return log, state, scanner.line if scanner.torn else None
