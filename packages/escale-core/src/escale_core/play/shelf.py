"""Where a front-end keeps its records, and the few documents that go with them."""

import abc
import contextlib
import json
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, Literal

import attrs

import escale_core as core
from escale_core._errors import phrase
from escale_core._records.text import dump_line
from escale_core.rooms import MemoryStore, Store

Document = Literal["settings", "levels", "used_days", "summaries"]


@attrs.frozen
class Stamp:
    """A record's size, and when it last changed, in nanoseconds since 1970."""

    size: int
    time: int


@attrs.frozen
class Opened:
    """A record's game. `cut_off` says that its last event was only partly written."""

    game: core.Game
    cut_off: bool = False


class Shelf(abc.ABC):
    """Keeps records by name, and JSON documents. It knows no rule. Writing may raise `SaveError`.

    Attributes:
        reading: Held while a record is summed up. With threads, it must be a re-entrant lock.
    """

    reading: contextlib.AbstractContextManager[object] = contextlib.nullcontext()

    @abc.abstractmethod
    def read(self, document: Document) -> Any:
        """Its JSON: `None` if it is not there, and `{}` if it cannot be read."""

    @abc.abstractmethod
    def change(self, document: Document, edit: Callable[[Any], object]) -> None:
        """Replace it with `edit` of what `read` gives, with no other writer in between."""

    @abc.abstractmethod
    def set_aside(self, document: Document) -> None:
        """Keep a damaged document under another name, if that can be done."""

    @abc.abstractmethod
    def records(self) -> list[str]:
        """The records' names, the last played first."""

    @abc.abstractmethod
    def stamp(self, record: str) -> Stamp | None:
        """Its stamp, or `None` if it is gone."""

    @abc.abstractmethod
    def first_line(self, record: str) -> str:
        """The line that holds its notes, unchecked, or `""` if it cannot be read."""

    @abc.abstractmethod
    def load(self, record: str) -> Opened:
        """Raises `RecordError`, from an `OSError` if it may be readable later."""

    @abc.abstractmethod
    def store(self, game: core.Game, record: str | None = None) -> Store:
        """Write a game so far, in the record that it goes on in, or else in a new one.

        Until the store is closed, asking for that record's again raises `SaveError`.
        """

    @abc.abstractmethod
    def remove(self, record: str) -> None:
        """Delete a record and its journal."""


class MemoryShelf(Shelf):
    """A shelf that keeps nothing once the program ends.

    Attributes:
        texts: Each record as `dumps` writes it, the last played last.
    """

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self._times: dict[str, int] = {}
        self._stores: dict[str, _MemoryRecord] = {}
        self._documents: dict[str, str] = {}
        self._names = map(str, count(1))

    def read(self, document: Document) -> Any:
        return json.loads(self._documents.get(document, "null"))

    def change(self, document: Document, edit: Callable[[Any], object]) -> None:
        self._documents[document] = json.dumps(edit(self.read(document)))

    def set_aside(self, document: Document) -> None:
        self._documents[f"{document}.damaged"] = self._documents.pop(document)

    def records(self) -> list[str]:
        return list(reversed(self.texts))

    def stamp(self, record: str) -> Stamp | None:
        return Stamp(len(self.texts[record]), self._times[record]) if record in self.texts else None

    def first_line(self, record: str) -> str:
        return self.texts.get(record, "").partition("\n")[0]

    def load(self, record: str) -> Opened:
        return Opened(core.loads(self.texts.get(record, ""), source=record))

    def store(self, game: core.Game, record: str | None = None) -> Store:
        record = record or next(self._names)
        if (before := self._stores.get(record)) and not before.closed:
            raise core.SaveError(phrase("this game is in play already"))
        store = self._stores[record] = _MemoryRecord(self, record)
        store.append(game.events, 0)
        for after, note in enumerate(before.notes() if before else []):
            store.note(note, after)
        return store

    def remove(self, record: str) -> None:
        for kept in (self.texts, self._times, self._stores):
            kept.pop(record, None)

    def put(self, record: str, text: str) -> None:
        """Keep this text as a record. It is checked when it is loaded."""
        self.texts.pop(record, None)
        self.texts[record], self._times[record] = text, time.time_ns()


class _MemoryRecord(MemoryStore):
    name: str

    def __init__(self, shelf: MemoryShelf, name: str) -> None:
        super().__init__()
        self.name, self.closed, self._shelf, self._text = name, False, shelf, ""

    def append(self, events: Sequence[core.Event], after: int) -> None:
        text = self._text + "".join(map(dump_line, events))
        super().append(events, after)
        self._text = text
        self._shelf.put(self.name, text)

    def close(self) -> None:
        self.closed = True
