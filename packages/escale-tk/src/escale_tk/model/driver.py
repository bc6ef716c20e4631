"""Runs a table in a thread of its own, so that no bot, plugin or disk can freeze the window."""

import queue
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import attrs

import escale_core as core

Job = Callable[[core.Table], object]


@attrs.frozen
class Done:
    """The end of a job, with a copy of the game as it stands (if it could start)."""

    game: core.Game | None
    people: tuple[int, ...]
    error: Exception | None


class Driver:
    """Takes jobs for a table. Gives back the spectators' events, and a `Done` for each job.

    Args:
        seat: Makes the table. It is the first job.
        resuming: The record to go on with; by default a new one in the games folder.
        saved: Whether to keep a record at all.
    """

    def __init__(
        self, seat: Callable[[], core.Table], resuming: Path | None = None, *, saved: bool = True
    ) -> None:
        self.path = resuming
        self._recorder: core.Recorder | None = None
        self._closed = False
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._news: queue.SimpleQueue[core.Event | Done] = queue.SimpleQueue()
        # A daemon, so that a bot which never answers cannot keep the program open.
        self._thread = threading.Thread(target=self._run, args=(seat, saved), daemon=True)
        self._thread.start()

    @core.hookimpl
    def escale_subscribe(self) -> list[core.Subscription]:
        return [core.Subscription(self._news.put)]

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def news(self) -> Iterator[core.Event | Done]:
        while not self._news.empty():
            yield self._news.get()

    def close(self) -> None:
        """Stop, and let go of the record even if a bot is still thinking."""
        self._closed = True
        self._jobs.put(None)
        self._thread.join(0.1)
        if self._recorder is not None:
            self._recorder.close()

    def _run(self, seat: Callable[[], core.Table], saved: bool) -> None:
        try:
            table = seat()
            if saved and not self._closed:  # A game left before it began needs no record.
                self._recorder = core.Recorder(table.game, self.path, resume=bool(self.path))
                self.path = self._recorder.path
                table.attach(self._recorder)
            table.attach(self)
        except Exception as error:
            self._news.put(Done(None, (), error))
        else:
            job: Job | None = id
            while job is not None:
                self._do(job, table)
                job = self._jobs.get()
        finally:
            if self._recorder is not None:
                self._recorder.close()

    def _do(self, job: Job, table: core.Table) -> None:
        failure = None
        try:
            job(table)
        except Exception as error:
            failure = error
        self._news.put(Done(table.game.fork(), table.people, failure))
