"""Plays games in worker processes, and replaces a worker whose bot hangs or takes it down."""

import contextlib
import ctypes
import pickle
import sys
from collections.abc import Callable, Generator, Iterator
from multiprocessing.connection import wait
from time import monotonic, sleep
from typing import Any

from escale_core._errors import EscaleError, SetupError, TournamentError, explain
from escale_core._hosting.outside import names_a_program
from escale_core._hosting.seating import default_names
from escale_core._study.plan import Fixture, Plan
from escale_core._study.referee import TASKS, Result, SoFar, make_forfeit, replay, too_slow
from escale_core._study.standings import Forfeit
from escale_core._study.worker import INTERRUPTED, NOBODY, WORN_OUT
from escale_core._study.worker_process import WorkerProcess, new_slate

_MOST_JOBS = 61 if sys.platform == "win32" else 1024  # Windows cannot wait on more at once.
_SECONDS_BETWEEN_LOOKS = 0.02
# A bot that is only a little late is put out by its own worker, which then need not be replaced.
_MARGIN_SECONDS = 0.05
_SECONDS_TO_EXIT = 1.5
_SECONDS_FOR_OUR_SIGNAL = 1.0
_WORTH_NAMING_SECONDS = 0.5
_WORTH_A_NOTICE_SECONDS = 10.0
_MOST_UNEXPLAINED_DEATHS = 3
_MOVES_TO_LOAD = 10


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
    checksums: dict[str, int] = {}
    patience = _SECONDS_TO_EXIT
    try:
        for _, fixture in zip(range(min(jobs, _MOST_JOBS)), fixtures, strict=False):
            workers.append(_Worker(plan, pickled, checksums, alone=jobs == 1))
            workers[-1].play(fixture)
        while busy := [worker for worker in workers if worker.fixture]:
            heard = wait([worker.process.pipe for worker in busy], _SECONDS_BETWEEN_LOOKS)
            for worker in busy:
                result = worker.listen() if worker.process.pipe in heard else worker.look(report)
                if result is not None:
                    worker.play(next(fixtures, None))
                    yield result
    except KeyboardInterrupt as interrupt:
        patience = 0
        for worker in workers:
            if words := worker.delay(_WORTH_NAMING_SECONDS):
                interrupt.add_note("\n".join([words, *worker.process.stack().splitlines()[1:]]))
        raise
    finally:
        try:
            for worker in workers:
                worker.process.send(None)
            deadline = monotonic() + patience
            for worker in workers:
                worker.process.wait_until(deadline)
        finally:
            for worker in workers:
                worker.process.close()


class _Worker:
    """The parent's side of a worker, and of those that replace it."""

    def __init__(self, plan: Plan, pickled: bytes, checksums: dict[str, int], alone: bool) -> None:
        self.fixture: Fixture | None = None
        self._checksums = checksums  # Shared by all the workers.
        self._plan, self._pickled, self._alone = plan, pickled, alone
        self._slate = new_slate()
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
                self.process.close()
                self._start()
            self.process.send((fixture, None))

    def listen(self) -> Result | None:
        """Take in a message, or the news that it has died."""
        with contextlib.suppress(EOFError, OSError):
            return self._take(self.process.pipe.recv())
        self.process.wait_until(monotonic() + _SECONDS_TO_EXIT)
        return self._replace()

    def look(self, report: Callable[[str], object]) -> Result | None:
        """Check on a worker that has sent nothing."""
        slate = self._slate
        if self.process.ending is not None:
            return self._replace()
        since = slate.since
        call = slate.seat, slate.task, slate.limit
        late = monotonic() - since > call[2] + _MARGIN_SECONDS
        if call[0] != NOBODY and call[2] and late and since == slate.since and not slate.debugging:
            return self._replace(overdue=call)
        loading, plan = slate.loading, self._plan
        if loading != NOBODY and plan.move_time and not plan.program_time:
            # Only patience limits an import: with a move_time, a bot may load at leisure.
            most = _MOVES_TO_LOAD * plan.move_time
            if self.delay(most):
                raise TournamentError(
                    f"{plan.entrants[loading].label} took more than {most:g} s to load. "
                    "With --move-time, loading has no limit"
                )
        if since != self._noticed and (words := self.delay(_WORTH_A_NOTICE_SECONDS)):
            self._noticed = since
            if call[0] == NOBODY:
                report(words)
            elif self._plan.program_time is None and not self._is_program(call[0]):
                limit = f"changes the limit of {call[2]:g} s" if call[2] else "sets a limit"
                report(f"{words}. Ctrl-C shows where, and --move-time {limit}")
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

    def _is_program(self, seat: int) -> bool:
        """Whether that seat's bot is a program, which always has a time limit."""
        assert self.fixture is not None
        source = self._plan.entrants[self.fixture.entrants[seat]].source
        return isinstance(source, str) and names_a_program(source)

    def _start(self) -> None:
        self._slate.seat = self._slate.loading = NOBODY
        self._slate.debugging = self._ready = self._worn_out = False
        self.process = WorkerProcess(self._slate, self._pickled, self._alone)

    def _take(self, message: Any) -> Result | None:
        if isinstance(message, Result):
            return message
        if isinstance(message, EscaleError):
            raise message
        if message == INTERRUPTED:
            raise KeyboardInterrupt
        if isinstance(message, Forfeit):
            self._forfeits.append(message)
        if isinstance(message, dict):
            self._ready = True
            for file, checksum in message.items():
                if self._checksums.setdefault(file, checksum) != checksum:
                    raise TournamentError(
                        f"{file} has changed, so a new worker would play another bot. "
                        "To edit a bot during a run, measure a copy of it"
                    )
        self._worn_out |= message == WORN_OUT
        return None

    def _replace(self, overdue: tuple[int, int, float] | None = None) -> Result | None:
        """Stop the process, and have a new one go on with its game, without the bot at fault."""
        assert self.fixture is not None
        if self.process.was_told_to_stop:
            # A batch system signals every process. Ours may be next, and then no bot is to blame.
            sleep(_SECONDS_FOR_OUR_SIGNAL)
        stack, result = self.process.stack(), None
        self.process.kill()
        for message in self.process.last_messages():
            result = self._take(message) or result
        self.process.close()
        if result is not None:  # It finished its game at the last moment.
            self._worn_out = True
            return result
        actions = ctypes.string_at(self._slate.actions, self._slate.count)
        self._blame(self.fixture, actions, overdue, stack)
        self._start()
        self.process.send((self.fixture, SoFar(actions, tuple(self._forfeits))))
        return None

    def _blame(
        self, fixture: Fixture, actions: bytes, overdue: tuple[int, int, float] | None, stack: str
    ) -> None:
        slate, plan = self._slate, self._plan
        how = self.process.ending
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
