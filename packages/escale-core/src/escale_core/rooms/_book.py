"""A room's game and journal, kept in step with its store."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from escale_core._engine.events import Event
from escale_core._engine.game import Game, extended
from escale_core._engine.log import live_events
from escale_core._errors import ConflictError, SetupError
from escale_core.rooms._store import Store

_T = TypeVar("_T")
_TRIES = 5


class Book:
    """Holds nothing that the store does not: each change is written there first.

    Attributes:
        game: The game. It is replaced, never played on.
        events: Its events, in a list that only grows.
        notes: The journal, likewise.
    """

    def __init__(self, game: Game, store: Store) -> None:
        self.store = store
        stored, self.events = store.read(), list(game.events)
        if stored[: game.step] != self.events[: len(stored)]:
            raise SetupError("the store holds another game: open that one with Room.load")
        if len(stored) < game.step:
            store.append(self.events[len(stored) :], len(stored))
        self.game = game.fork()
        self.notes: list[dict[str, Any]] = []
        self.refresh()

    def commit(self, game: Game) -> None:
        """Store a fork of the game that has gone further, and then adopt it."""
        events = list(live_events(game)[len(self.events) :])
        self.store.append(events, len(self.events))
        self._adopt(game, events)

    def note(self, entry: Mapping[str, Any]) -> None:
        """Store an entry of the journal, and then adopt it."""
        self.store.note(entry, len(self.notes))
        self.notes.append(dict(entry))

    def refresh(self) -> None:
        """Adopt what other writers have stored."""
        if events := self.store.read(len(self.events)):
            self._adopt(extended(self.game, events), events)
        self.notes += self.store.notes(len(self.notes))

    def retrying(self, change: Callable[[], _T], refresh: Callable[[], object]) -> _T:
        """Make a change. If another writer came first, refresh, and try it on the new game."""
        for _ in range(_TRIES - 1):
            try:
                return change()
            except ConflictError:
                refresh()
        return change()

    def _adopt(self, game: Game, events: list[Event]) -> None:
        self.game = game
        self.events += events
