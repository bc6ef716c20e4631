"""Runs a table in a thread of its own, so that no bot, plugin or disk can freeze the window."""

import contextlib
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


def save_again(table: core.Table) -> None:
    """Offer the recorder the events that it failed to write, and let no bot act."""
    with contextlib.suppress(core.TurnLimitError):
        table.play(max_turns=0)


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
        self._writing = threading.Lock()  # The window's thread may close the record at any time.
        self._unsaved: core.SaveError | None = None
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

    def close(self) -> core.SaveError | None:
        """Stop, and let go of the record even if a bot is still thinking.

        Returns the error, if some moves could not be written.
        """
        self._closed = True
        self._jobs.put(None)
        self._thread.join(0.1)
        self._close_recorder()
        return self._unsaved

    def _one_at_a_time(self, subscription: core.Subscription) -> core.Subscription:
        """The recorder's subscription, made so that it never writes while it is being closed."""

        def write(event: core.Event) -> None:
            with self._writing:
                subscription.on_event(event)

        return attrs.evolve(subscription, on_event=write)

    def _close_recorder(self) -> None:
        with self._writing:
            recorder, self._recorder = self._recorder, None
            try:
                if recorder is not None:
                    recorder.close()
            except core.SaveError as error:
                self._unsaved = error

    def _run(self, seat: Callable[[], core.Table], saved: bool) -> None:
        try:
            table = seat()
            if saved and not self._closed:  # A game left before it began needs no record.
                recorder = core.Recorder(table.game, self.path, resume=bool(self.path))
                self._recorder, self.path = recorder, recorder.path
                table.attach(self._one_at_a_time(*recorder.escale_subscribe()))
            table.attach(self)
        except Exception as error:
            self._news.put(Done(None, (), error))
        else:
            job: Job | None = id
            while job is not None:
                self._do(job, table)
                job = self._jobs.get()
        finally:
            self._close_recorder()

    def _do(self, job: Job, table: core.Table) -> None:
        failure = None
        try:
            job(table)
        except Exception as error:
            failure = error
        if isinstance(failure, core.BotError):  # It may hide a failed save, which matters more.
            try:
                save_again(table)
            except core.SaveError as error:
                failure = error
            except core.BotError:
                pass  # The first bot's failure is the one to report.
        self._news.put(Done(table.game.fork(), table.people, failure))
