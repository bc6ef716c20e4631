"""Plays games in worker processes, and replaces a worker whose bot hangs or takes it down."""

import contextlib
import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any

from escale_core._errors import EscaleError, SetupError, TournamentError, explain
from escale_core._hosting.process_group import ProcessGroup, describe_exit
from escale_core._hosting.seating import default_names
from escale_core._study.plan import Fixture, Plan
from escale_core._study.referee import TASKS, Result, SoFar, make_forfeit, replay, too_slow
from escale_core._study.standings import Forfeit
from escale_core._study.worker import INTERRUPTED, NOBODY, READY, WORN_OUT, Slate, work

# Not forked: the caller may have threads, and one may hold a lock.
_SPAWN = multiprocessing.get_context("spawn")
_MOST_JOBS = 61 if sys.platform == "win32" else 1024  # Windows cannot wait on more at once.
_SECONDS_BETWEEN_LOOKS = 0.02
# A bot that is only a little late is put out by its own worker, which then need not be replaced.
_MARGIN_SECONDS = 0.05
_SECONDS_TO_EXIT = 1.5
_WORTH_NAMING_SECONDS = 0.5
_WORTH_A_NOTICE_SECONDS = 10.0
_MOST_UNEXPLAINED_DEATHS = 3
_starting = threading.Lock()


def watched_results(
    plan: Plan, fixtures: Iterator[Fixture], jobs: int, report: Callable[[str], object]
) -> Generator[Result, None, None]:
    """Yield each game's result as it ends. No process outlives this generator.

    `report` is told of a bot that has thought for a long time. On Ctrl-C, the `KeyboardInterrupt`
    gets a note for each bot that is still thinking.
    """
    try:
        pickled = pickle.dumps(plan)
    except Exception as error:
        raise SetupError(
            f"a bot cannot be sent to a worker ({explain(error)}): "
            "put its class at the top of a file"
        ) from None
    workers: list[_Worker] = []
    patience = _SECONDS_TO_EXIT
    try:
        for _, fixture in zip(range(min(jobs, _MOST_JOBS)), fixtures, strict=False):
            workers.append(_Worker(plan, pickled, alone=jobs == 1))
            workers[-1].play(fixture)
        while busy := [worker for worker in workers if worker.fixture]:
            heard = wait([worker.pipe for worker in busy], _SECONDS_BETWEEN_LOOKS)
            for worker in busy:
                result = worker.listen() if worker.pipe in heard else worker.look(report)
                if result is not None:
                    worker.play(next(fixtures, None))
                    yield result
    except KeyboardInterrupt as interrupt:
        patience = 0
        for words in filter(None, (worker.delay(_WORTH_NAMING_SECONDS) for worker in workers)):
            interrupt.add_note(words)
        raise
    finally:
        try:
            for worker in workers:
                worker.send(None)
            deadline = monotonic() + patience
            for worker in workers:
                worker.wait_until(deadline)
        finally:
            for worker in workers:
                worker.kill()


class _Worker:
    """The parent's side of a worker, and of those that replace it."""

    def __init__(self, plan: Plan, pickled: bytes, alone: bool) -> None:
        self.fixture: Fixture | None = None
        self._plan, self._pickled, self._alone = plan, pickled, alone
        self._slate: Slate = _SPAWN.RawValue(Slate)
        self._forfeits: list[Forfeit] = []
        self._unexplained_deaths = 0
        self._noticed = 0.0
        self._start()

    def play(self, fixture: Fixture | None) -> None:
        """Give it its next game, if there is one."""
        self.fixture, self._forfeits, self._unexplained_deaths = fixture, [], 0
        self._slate.count = 0
        if fixture is not None:
            if self._worn_out:
                self.kill()
                self._start()
            self.send((fixture, None))

    def send(self, order: object) -> None:
        with contextlib.suppress(OSError):  # If it has died, `listen` will find that out.
            self.pipe.send(order)

    def listen(self) -> Result | None:
        """Take in a message, or the news that it has died."""
        try:
            message = self.pipe.recv()
        except (EOFError, OSError):
            self.wait_until(monotonic() + _SECONDS_TO_EXIT)
            return self._replace()
        return self._take(message)

    def look(self, report: Callable[[str], object]) -> Result | None:
        """Check on a worker that has sent nothing."""
        slate = self._slate
        if not self._process.is_alive():
            return self._replace()
        since = slate.since
        call = slate.seat, slate.task, slate.limit
        late = monotonic() - since > call[2] + _MARGIN_SECONDS
        if call[0] != NOBODY and call[2] and late and since == slate.since and not slate.debugging:
            return self._replace(overdue=call)
        if since != self._noticed and (words := self.delay(_WORTH_A_NOTICE_SECONDS)):
            self._noticed = since
            no_limit = call[0] != NOBODY and self._plan.move_time is None
            report(words + ". --move-time sets a limit" * no_limit)
        return None

    def delay(self, at_least: float) -> str | None:
        """Who is keeping it busy, if they have for that many seconds."""
        slate, fixture = self._slate, self.fixture
        seat, loading, seconds = slate.seat, slate.loading, monotonic() - slate.since
        if fixture is None or slate.debugging or seconds < at_least:
            return None
        if loading != NOBODY:
            return f"{self._plan.entrants[loading].label} is still loading, after {seconds:.0f} s"
        if seat == NOBODY:
            return None
        bot = self._plan.labels(fixture)[seat]
        return f"{bot} is still thinking in game {fixture.number:,}, after {seconds:.1f} s"

    def wait_until(self, deadline: float) -> None:
        """Give it time to exit."""
        self._process.join(max(deadline - monotonic(), 0))

    def kill(self) -> None:
        """End it, and all that it has started."""
        if self.pipe.closed:
            return
        self._stop()
        self.pipe.close()
        self._stacks.close()

    def _start(self) -> None:
        self._slate.seat = self._slate.loading = NOBODY
        self._slate.debugging = self._ready = self._worn_out = False
        self.pipe, far_end = _SPAWN.Pipe()
        self._stacks, stacks_end = _SPAWN.Pipe(duplex=False)
        arguments = far_end, stacks_end, self._slate, self._pickled, self._alone
        # Not a daemon, since a daemon may start no process, and a bot may want to.
        self._process = _SPAWN.Process(target=work, args=arguments, daemon=False)
        with far_end, stacks_end:
            _start(self._process)
        if sys.platform == "win32":
            self._group = ProcessGroup()
            self._group.add(self._process.pid or 0)

    def _stop(self) -> None:
        if sys.platform == "win32":
            self._group.kill()
        elif (pid := self._process.pid) is not None:
            with contextlib.suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()

    def _take(self, message: Any) -> Result | None:
        if isinstance(message, Result):
            return message
        if isinstance(message, EscaleError):
            raise message
        if message == INTERRUPTED:
            raise KeyboardInterrupt
        if isinstance(message, Forfeit):
            self._forfeits.append(message)
        self._ready |= message == READY
        self._worn_out |= message == WORN_OUT
        return None

    def _replace(self, overdue: tuple[int, int, float] | None = None) -> Result | None:
        """Stop the process, and have a new one go on with its game, without the bot at fault."""
        assert self.fixture is not None
        stack = self._stack(ask=overdue is not None)
        self._stop()
        result = None
        with contextlib.suppress(EOFError, OSError):
            while self.pipe.poll():
                result = self._take(self.pipe.recv()) or result
        self.kill()
        if result is not None:  # It finished its game at the last moment.
            self._worn_out = True
            return result
        actions = ctypes.string_at(self._slate.actions, self._slate.count)
        self._blame(self.fixture, actions, overdue, stack)
        self._start()
        self.send((self.fixture, SoFar(actions, tuple(self._forfeits))))
        return None

    def _blame(
        self, fixture: Fixture, actions: bytes, overdue: tuple[int, int, float] | None, stack: str
    ) -> None:
        slate, plan = self._slate, self._plan
        how = describe_exit(self._process.exitcode or 0)
        if slate.loading != NOBODY:
            bot = plan.entrants[slate.loading].label
            raise SetupError(f"{bot} cannot be imported: it ended its process with {how}")
        if not self._ready:
            raise TournamentError(
                f"a worker ended with {how} as it started. "
                'A script must start its games under `if __name__ == "__main__":`'
            )
        seat, task, limit = overdue or (slate.seat, slate.task, 0.0)
        if seat == NOBODY:
            self._unexplained_deaths += 1
            if self._unexplained_deaths == _MOST_UNEXPLAINED_DEATHS:
                raise TournamentError(
                    f"game {fixture.number:,} keeps ending its process with {how}, "
                    "while no bot is being called"
                )
            return
        out = [forfeit.seat for forfeit in self._forfeits]
        if seat in out or len(out) == len(fixture.entrants) - 1:
            return  # The worker itself has just put it out.
        name, game = default_names(plan.labels(fixture))[seat], replay(plan, fixture, actions)
        if overdue:
            forfeit = make_forfeit(
                plan, fixture, game, seat, "time", too_slow(name, task, limit), stack
            )
        else:
            cause = f"the bot {name} ended its process with {how}, when asked {TASKS[task]}"
            forfeit = make_forfeit(plan, fixture, game, seat, "crash", cause, stack)
        self._forfeits.append(forfeit)

    def _stack(self, ask: bool) -> str:
        """The bot's frames, as the worker wrote them when it crashed or was asked to."""
        if sys.platform == "win32":
            return ""
        else:  # noqa: RET505 - so that type checkers for Windows pass over the rest
            if ask and self._process.pid is not None:
                os.kill(self._process.pid, signal.SIGUSR1)
            text = b""
            while self._stacks.poll(_MARGIN_SECONDS) and len(text) < 1 << 16:
                if not (more := os.read(self._stacks.fileno(), 1 << 16)):
                    break
                text += more
            lines = text.decode(errors="replace").splitlines(keepends=True)
            ours = next((n for n, line in enumerate(lines) if "seated_bot.py" in line), len(lines))
            return "".join(lines[:ours])


def _start(process: BaseProcess) -> None:
    """Start a process, even from a daemon such as a Dask worker, and deaf to Ctrl-C at first."""
    with _starting, contextlib.ExitStack() as undo:
        current = multiprocessing.current_process()
        undo.callback(setattr, current, "daemon", current.daemon)
        current.daemon = False
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Starting it would undo the next line.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        process.start()
