"""A room's game and journal, kept in step with its store."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from escale_core._engine.dice import Dice
from escale_core._engine.events import Event, GameStarted
from escale_core._engine.game import Game, extended, watch
from escale_core._engine.log import live_events
from escale_core._errors import (
    ConflictError,
    RecordError,
    SaveError,
    SetupError,
    check_kind,
    phrase,
)
from escale_core.rooms._store import Store

_T = TypeVar("_T")
_TRIES = 5


def stored_game(store: Store) -> Game:
    """The game that a store holds. If it notes no seed, it is played with real dice."""
    if not (events := _read(store)):
        raise RecordError(phrase("there is no game in this store"), store.name)
    return Game.from_events(events, Dice.HOST if _seed_in(events) is None else None)


def _read(store: Store) -> list[Event]:
    check_kind(store, Store, "a room needs a Store, such as database.store(name)")
    return store.read()


def _seed_in(events: list[Event]) -> int | None:
    start = events[0] if events else None
    return (start.meta or {}).get("seed") if isinstance(start, GameStarted) else None


class Book:
    """Holds nothing that the store does not: each change is written there first.

    Attributes:
        game: The game. It is replaced, never played on.
        events: Its events, in a list that only grows.
        notes: The journal, likewise.
    """

    def __init__(self, game: Game, store: Store) -> None:
        self.store = store
        stored, self.events = _read(store), list(game.events)
        same_dice = _seed_in(stored) in (None, game.seed)
        if not same_dice or stored[: game.step] != self.events[: len(stored)]:
            raise SetupError("the store holds another game: open that one with Room.load")
        if len(stored) < game.step:
            store.append(self.events[len(stored) :], len(stored))
        self._adopt(game.fork(), [])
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
        self.read_events()
        self.notes += self.store.notes(len(self.notes))

    def read_events(self) -> None:
        """The same, for the events alone."""
        if events := self.store.read(len(self.events)):
            self._adopt(extended(self.game, events), events)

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
        watch(game, self._store_stray_action)

    def _store_stray_action(self) -> None:
        """Save an action that was played straight on `game`. Failing that, the next commit does."""
        with contextlib.suppress(SaveError):
            self.commit(self.game)
