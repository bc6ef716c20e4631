"""Where a front-end keeps its records, and the few documents that go with them."""

import abc
import contextlib
import json
import re
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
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
    """A shelf of texts by key. Whoever copies `values` somewhere keeps all of it.

    Attributes:
        values: `record/NAME`, with its `time/NAME` and any `journal/NAME`; and `document/NAME`.
        changed: The keys that were set or deleted since this was last cleared.
    """

    def __init__(self, values: Mapping[str, str] | None = None) -> None:
        self.values = dict(values or {})
        self.changed: set[str] = set()
        self._in_play: set[str] = set()
        self._latest = 0

    @property
    def texts(self) -> dict[str, str]:
        """Each record as `dumps` writes it."""
        keys = (key.partition("/") for key in self.values)
        return {name: self.values[f"record/{name}"] for kind, _, name in keys if kind == "record"}

    def read(self, document: Document) -> Any:
        return _json(self.values.get(f"document/{document}", "null"), {})

    def change(self, document: Document, edit: Callable[[Any], object]) -> None:
        self.keep(f"document/{document}", json.dumps(edit(self.read(document))))

    def set_aside(self, document: Document) -> None:
        self.keep(f"document/{document}.damaged", self.values[f"document/{document}"])
        self.keep(f"document/{document}", None)

    def records(self) -> list[str]:
        return sorted(self.texts, key=self._time, reverse=True)

    def stamp(self, record: str) -> Stamp | None:
        text = self.values.get(f"record/{record}")
        return None if text is None else Stamp(len(text), self._time(record))

    def first_line(self, record: str) -> str:
        return self.values.get(f"record/{record}", "").partition("\n")[0]

    def load(self, record: str) -> Opened:
        return Opened(core.loads(self.values.get(f"record/{record}", ""), source=record))

    def store(self, game: core.Game, record: str | None = None) -> Store:
        record = record or secrets.token_hex(6)  # So that two shelves can be put together.
        if record in self._in_play:
            raise core.SaveError(phrase("this game is in play already"))
        notes = _json(self.values.get(f"journal/{record}", "[]"), [])
        store = _MemoryRecord(self, record)
        store.append(game.events, 0)
        for after, note in enumerate(notes):
            store.note(note, after)
        self._in_play.add(record)
        return store

    def remove(self, record: str) -> None:
        for kind in ("record", "time", "journal"):
            self.keep(f"{kind}/{record}", None)

    def put(self, record: str, text: str) -> None:
        """Keep this text as a record. It is checked when it is loaded."""
        # A browser's clock is coarse, and the order of the records must still be clear.
        self._latest = max(time.time_ns(), self._latest + 1)
        self.keep(f"record/{record}", text)
        self.keep(f"time/{record}", str(self._latest))

    def keep(self, key: str, value: str | None) -> None:
        """Keep a text, or with `None` delete it."""
        self.changed.add(key)
        if value is None:
            self.values.pop(key, None)
        else:
            self.values[key] = value

    def _time(self, record: str) -> int:
        noted = self.values.get(f"time/{record}", "")
        return int(noted) if re.fullmatch("[0-9]{1,19}", noted) else 0


def _json(text: str, spoilt: object) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return spoilt


class _MemoryRecord(MemoryStore):
    name: str

    def __init__(self, shelf: MemoryShelf, name: str) -> None:
        super().__init__()
        self.name, self._shelf, self._text = name, shelf, ""

    def append(self, events: Sequence[core.Event], after: int) -> None:
        text = self._text + "".join(map(dump_line, events))
        super().append(events, after)
        self._text = text
        self._shelf.put(self.name, text)

    def note(self, entry: Mapping[str, Any], after: int) -> None:
        super().note(entry, after)
        self._shelf.keep(f"journal/{self.name}", json.dumps(self.notes()))

    def close(self) -> None:
        self._shelf._in_play.discard(self.name)
