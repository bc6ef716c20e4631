"""A connection to a room in this program."""

import contextlib
import queue
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from escale_core._engine.events import DiscPeeked, Event, redact
from escale_core._engine.game import Game
from escale_core._engine.log import Log, live_events
from escale_core._errors import (
    IllegalActionError,
    SaveError,
    StaleActionError,
    pass_on_interrupt,
    phrase,
)
from escale_core._records import StrPath
from escale_core._records.codec import action_from_json
from escale_core._records.files import save
from escale_core._records.folder import new_record_path
from escale_core.rooms._connection import Connection, Status
from escale_core.rooms._room import Room, stop_programs, wait_for_screens
from escale_core.rooms._seats import BotJob
from escale_core.rooms._worker import Worker

_CLOSING_SECONDS = 2.0


@attrs.frozen
class _Update:
    events: list[Event] | Log
    status: Status | None
    answered: int
    wake_at: float | None
    error: BaseException | None


class LocalConnection(Connection):
    """Runs a room for one screen, from which all its people play.

    The room's time is the connection's, so it stands still between calls to `poll`.

    Args:
        open_room: Makes the room. If it raises, that is the connection's `error`.
        threads: Run the room in a thread, and each bot in another, so that no bot, plugin or
            disk can hold up `poll`. Without it, everything happens in the caller's thread.
    """

    def __init__(self, open_room: Callable[[], Room], *, threads: bool = False) -> None:
        super().__init__()
        self._wake_at: float | None = None
        self._updates: queue.SimpleQueue[_Update] = queue.SimpleQueue()
        self._worker = Worker("escale room") if threads else None
        self._bot_workers: dict[int, Worker] = {}
        self._closed = False
        # These belong to the room's thread.
        self._room: Room | None = None
        self._room_time = 0.0
        self._sent = 0
        self._close_error: SaveError | None = None
        self._run(partial(self._serve, partial(self._open, open_room), 0.0, 0))

    def set_countdown(self, seconds: float) -> None:
        """Change the time that people have to challenge. A running countdown starts again."""

        def change(room: Room) -> None:
            room.timing = attrs.evolve(room.timing, countdown=seconds)

        self._call(change)

    def save_copy(self, path: StrPath | None = None) -> Path:
        """Write the game's whole record to another file, by default a new one in the games folder.

        Returns the file, or raises `SaveError`.
        """
        if self._room is None:
            raise SaveError(phrase("the game has not started, so there is nothing to save"))
        path = new_record_path() if path is None else Path(path)
        save(self._room.record(), path)
        return path

    def finished_game(self) -> Game:
        """The game with all its secrets. Raises `IllegalActionError` until it has been won."""
        if self._room is None or self._room.game.winner is None:
            raise IllegalActionError(
                phrase("the game is not over, so its record is still secret"), code="not_over"
            )
        return self._room.record()

    def close(self) -> None:
        """Stop, and close the room's store, even if a bot is still thinking.

        Raises:
            SaveError: The store no longer holds the game, and it cannot be written again.
        """
        if self._closed:
            return
        self._closed = True
        self._run(self._close_room)
        if self._worker is not None:
            self._worker.stop(_CLOSING_SECONDS)
        if self._close_error is not None:
            raise self._close_error

    def _transmit(self, message: dict[str, Any]) -> None:
        def act(room: Room) -> None:
            action = action_from_json(message["action"])
            room.act(
                message["seat"], action, now=self._room_time, at=message["at"], die=message["die"],
                keyboard=() if message.get("own") else room.people,
            )  # fmt: skip

        self._call(act, answered=1)

    def _report_shown(self, step: int) -> None:
        self._call(lambda room: room.shown(self, step))

    def _exchange(self) -> None:
        self._take_updates()
        if self.error is None and self._wake_at is not None and self._wake_at <= self.now:
            self._wake_at = None
            self._call(lambda room: None)
            self._take_updates()

    def _take_updates(self) -> None:
        while not self._updates.empty():
            update = self._updates.get()
            if update.status is not None:
                self._receive(update.events, update.status, update.answered)
            self._wake_at = update.wake_at
            self.error = update.error if self.error is None else self.error

    def _call(self, change: Callable[[Room], object], answered: int = 0) -> None:
        """Have the room's thread make a change, and tick."""

        def on_room() -> None:
            if self._room is not None:
                change(self._room)

        if not self._closed:
            self._run(partial(self._serve, on_room, self.now, answered))

    def _run(self, task: Callable[[], None]) -> None:
        task() if self._worker is None else self._worker.submit(task)

    # All that follows runs in the room's thread.

    def _open(self, open_room: Callable[[], Room]) -> None:
        if not self._closed:  # A game that was left before it began needs no record.
            room = open_room()
            wait_for_screens(room)
            room.shown(self, 0)
            self._room = room

    def _serve(self, change: Callable[[], None], now: float, answered: int) -> None:
        self._room_time, failure = max(now, self._room_time), None
        try:
            with contextlib.suppress(StaleActionError):  # The update brings what came first.
                change()
            self._tick()
        except BaseException as error:
            if self._worker is None:
                pass_on_interrupt(error)
            failure = error
        self._updates.put(self._update(answered, failure))

    def _tick(self) -> None:
        while (room := self._room) and (jobs := room.tick(self._room_time)):
            for job in jobs:
                if self._worker is None:
                    job.run()
                    room.finish(job)
                else:
                    self._bot_worker(job.seat).submit(partial(self._think, job))

    def _bot_worker(self, seat: int) -> Worker:
        if seat not in self._bot_workers:
            self._bot_workers[seat] = Worker(f"escale bot {seat}")
        return self._bot_workers[seat]

    def _think(self, job: BotJob) -> None:
        """Runs in the bot's own thread."""
        job.run()
        self._call(lambda room: room.finish(job))

    def _update(self, answered: int, error: BaseException | None) -> _Update:
        if (room := self._room) is None:
            return _Update([], None, answered, None, error)
        people, game = room.people, room.game
        events = [
            redact(
                event, event.seat if type(event) is DiscPeeked and event.seat in people else None
            )
            for event in live_events(game)[self._sent :]
        ]
        # The first events may be very many, so they are checked here and not in `poll`.
        news = events if self._sent else Log(events)
        self._sent = game.step
        status = Status(
            seats=people,
            context=room.context,
            countdown=room.timing.countdown,
            deadline=room.deadline,
            answered=room.answered,
            thinking=room.thinking,
            real_dice=game.seed is None,
        )
        if error is None:
            error = next(iter(room.failures), None)
        return _Update(news, status, answered, room.wake_at, error)

    def _close_room(self) -> None:
        for worker in self._bot_workers.values():
            worker.stop()
        if self._room is not None:
            try:
                self._room.store.close()
            except SaveError as error:
                self._close_error = error
            stop_programs(self._room)
