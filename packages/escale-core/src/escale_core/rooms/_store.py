"""Where a room keeps its game."""

import abc
import json
import threading
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar

from escale_core._engine.events import Event
from escale_core._errors import ConflictError, SaveError

_T = TypeVar("_T")


class Store(abc.ABC):
    """Keeps one game's events, and its room's journal. It knows no rule.

    Subclass it to use a database of your own, and test that with `check_store`.

    Attributes:
        name: Which game this is, for plugins: a path, or a key in a database.
    """

    name: str | None = None

    @abc.abstractmethod
    def append(self, events: Sequence[Event], after: int) -> None:
        """Add all of these events or none, if the store holds exactly `after` events.

        Raises:
            ConflictError: It holds another number, since another writer came first.
            SaveError: They could not be written.
        """

    @abc.abstractmethod
    def read(self, since: int = 0) -> list[Event]:
        """The events, less the first `since`. Raises `RecordError` if they cannot be read."""

    @abc.abstractmethod
    def note(self, entry: Mapping[str, Any], after: int) -> None:
        """Add a JSON object to the journal, if that holds exactly `after`. Raises as `append`."""

    @abc.abstractmethod
    def notes(self, since: int = 0) -> list[dict[str, Any]]:
        """The journal, less its first `since` entries."""

    def close(self) -> None:  # noqa: B027
        """Let go of anything that is held, such as a file's lock."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class MemoryStore(Store):
    """A store that keeps nothing once the program ends."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._notes: list[str] = []
        self._lock = threading.Lock()

    def append(self, events: Sequence[Event], after: int) -> None:
        self._extend(self._events, events, after)

    def read(self, since: int = 0) -> list[Event]:
        return self._events[since:]

    def note(self, entry: Mapping[str, Any], after: int) -> None:
        self._extend(self._notes, [entry_text(entry)], after)

    def notes(self, since: int = 0) -> list[dict[str, Any]]:
        return [json.loads(text) for text in self._notes[since:]]

    def _extend(self, kept: list[_T], more: Sequence[_T], after: int) -> None:
        with self._lock:
            check_next(len(kept), after)
            kept += more


def check_next(held: int, after: int) -> None:
    """Raise `ConflictError` unless a writer knows of all that a store holds."""
    if held != after:
        raise ConflictError(f"the store holds {held}, not {after}: another writer has been there")


def entry_text(entry: Mapping[str, Any]) -> str:
    """A journal's entry as JSON."""
    try:
        return json.dumps(dict(entry), allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise SaveError(f"a note must hold only JSON values: {error}") from None
