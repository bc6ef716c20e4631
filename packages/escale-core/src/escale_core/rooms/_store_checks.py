"""The tests that any store must pass."""

import contextlib
import secrets
import threading
from collections.abc import Callable, Sequence
from functools import partial

from escale_core._engine.events import Event, GameStarted
from escale_core._engine.game import Game
from escale_core._errors import ConflictError, SaveError
from escale_core.rooms._store import Store

_Open = Callable[[], Store]
_NOTE = {"type": "note", "text": "Chloé'); --\n\ud800", "more": [1, 2.5, None, {"yes": True}]}


def check_store(open_store: Callable[[str], Store]) -> None:
    """Test a kind of store. Call it from a test of your own: `check_store(database.store)`.

    It leaves a few games behind, so give it a scratch database.

    Args:
        open_store: Opens the store of the game with that name: empty the first time, and with
            what was written after that. It may refuse, with `SaveError`, one that is open.

    Raises:
        AssertionError: The store breaks a promise, which the message names.
    """
    checks = _keeps_events, _keeps_notes, _refuses_a_wrong_step, _has_one_winner, _survives_a_race
    run = secrets.token_hex(4)
    for number, check in enumerate(checks):
        check(partial(open_store, f"check-{run}-{number}"), _events())


def _events() -> list[Event]:
    game = Game.new(["Chloé", "O'Hara \"; --"], seed=1, meta={"note": _NOTE})
    while game.step < 40:
        seat = game.waiting_for[0]
        game.act(seat, game.legal_actions(seat)[0])
    return list(game.events)


def _expect(holds: bool, promise: str) -> None:
    if not holds:
        raise AssertionError(f"a store must {promise}")


def _conflicts(write: Callable[[], None]) -> bool:
    try:
        write()
    except ConflictError:
        return True
    return False


def _keeps_events(reopen: _Open, events: Sequence[Event]) -> None:
    with reopen() as store:
        _expect(store.read() == [], "begin empty")
        store.append(events[:2], 0)
        store.append(events[2:7], 2)
        _expect(store.read() == events[:7], "read back what was appended")
        _expect((store.read(4), store.read(7)) == (events[4:7], []), "leave out the first `since`")
        store.read().clear()
        _expect(len(store.read()) == 7, "give out a list of the caller's own")
    with reopen() as store:
        store.append(events[7:], 7)
        _expect(store.read() == events, "keep its events when it is opened again")
        first, kept = events[0], store.read()[0]
        same = isinstance(kept, GameStarted) and isinstance(first, GameStarted)
        _expect(same and repr(kept) == repr(first), "keep the first event's meta")


def _keeps_notes(reopen: _Open, events: Sequence[Event]) -> None:
    with reopen() as store:
        _expect((store.read(), store.notes()) == ([], []), "keep each game apart")
        store.append(events[:2], 0)
        store.note(_NOTE, 0)
        store.append(events[2:5], 2)
    with reopen() as store:
        store.note({"type": "second"}, 1)
        _expect(store.notes() == [_NOTE, {"type": "second"}], "keep its journal")
        _expect(store.notes(1) == [{"type": "second"}], "leave out the first `since` notes")
        _expect(store.read() == events[:5], "keep notes apart from events")


def _refuses_a_wrong_step(reopen: _Open, events: Sequence[Event]) -> None:
    with reopen() as store:
        _expect(_conflicts(partial(store.append, events[1:3], 1)), "refuse to leave a gap")
        store.append(events[:4], 0)
        store.note(_NOTE, 0)
        for after in (0, 3, 5):
            refused = _conflicts(partial(store.append, events[after : after + 3], after))
            _expect(refused, "raise ConflictError for an append after the wrong step")
        for after in (0, 2):
            refused = _conflicts(partial(store.note, _NOTE, after))
            _expect(refused, "raise ConflictError for a note after the wrong entry")
        _expect((store.read(), store.notes()) == (events[:4], [_NOTE]), "keep nothing refused")


def _has_one_winner(reopen: _Open, events: Sequence[Event]) -> None:
    with reopen() as first:
        first.append(events[:2], 0)
        try:
            second = reopen()
        except SaveError:
            return  # It has a lock, and so never has a second writer.
        with second:
            first.append(events[2:4], 2)
            refused = _conflicts(partial(second.append, events[2:5], 2))
            _expect(refused, "refuse a second writer who is behind")
            _expect(second.read(2) == events[2:4], "read what another writer has appended")


def _survives_a_race(reopen: _Open, events: Sequence[Event]) -> None:
    with reopen() as store:
        store.append(events[:2], 0)
    written: list[int] = []

    def write() -> None:
        with contextlib.suppress(SaveError), reopen() as store:
            for step in range(2, len(events)):
                if not _conflicts(partial(store.append, [events[step]], step)):
                    written.append(step)

    writers = [threading.Thread(target=write) for _ in range(3)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    with reopen() as store:
        once_each = sorted(written) == list(range(2, len(events)))
        _expect(once_each and store.read() == events, "give each step to one of several writers")
