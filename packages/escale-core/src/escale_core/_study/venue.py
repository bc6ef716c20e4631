"""Where games are played: in this process, in watched workers, or on an executor."""

import contextlib
import logging
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from itertools import islice
from time import perf_counter
from typing import TypeVar

import attrs

from escale_core._errors import SetupError, TournamentError, explain, quote
from escale_core._study.plan import Fixture, Plan, check_count
from escale_core._study.referee import Referee, Result

_T = TypeVar("_T")
_log = logging.getLogger("escale")
# Long enough to hide the cost of sending a batch, short enough for a lively progress bar.
_BATCH_SECONDS = 0.2
_WATCHED_BATCH_SECONDS = 3.0  # Such a batch also starts a process.


@attrs.frozen
class Venue:
    """The arguments of `tournament` and `compare` that say where to play."""

    jobs: int | None
    executor: Executor | None
    in_flight: int
    report: Callable[[str], object]

    def __attrs_post_init__(self) -> None:
        check_count(self.in_flight, "in_flight")
        if self.jobs is not None:
            check_count(self.jobs, "jobs")
            if self.executor is not None:
                raise SetupError("give either jobs or an executor")
        if self.executor is not None and not hasattr(self.executor, "submit"):
            raise SetupError(f"executor must be an Executor, not {quote(self.executor)}")

    @contextlib.contextmanager
    def play(
        self, plan: Plan, fixtures: Iterator[Fixture], games: int
    ) -> Iterator[Iterator[Result]]:
        """Give the result of each of the `games` fixtures, in any order, until the block ends."""
        with contextlib.closing(self._results(plan, fixtures, games)) as results:
            try:
                yield results
            except KeyboardInterrupt as interrupt:
                results.throw(interrupt)  # So that it can say who is still thinking.

    def _results(
        self, plan: Plan, fixtures: Iterator[Fixture], games: int
    ) -> Generator[Result, None, None]:
        if self.executor is not None:
            return _on_executor(plan, fixtures, games, self.executor, self.in_flight)
        if self.jobs is None and plan.move_time is None:
            return _in_this_process(plan, fixtures)
        from escale_core._study.watch import watched_results  # On use: it is slow to import.

        return watched_results(plan, fixtures, self.jobs or 1, self.report)


def _in_this_process(plan: Plan, fixtures: Iterator[Fixture]) -> Generator[Result, None, None]:
    with plan.bots() as kinds:
        for fixture in fixtures:
            yield Referee(plan, kinds, fixture).play()


def _play_batch(plan: Plan, fixtures: list[Fixture]) -> tuple[list[Result], float]:
    """An executor's task. Returns the results, and the seconds for a game after the first."""
    results, times = [], [perf_counter()]
    with Venue(None, None, 1, _log.warning).play(plan, iter(fixtures), len(fixtures)) as played:
        for result in played:
            results.append(result)
            times.append(perf_counter())
    times = times[1:] if len(times) > 2 else times  # The first game also loads the bots.
    return results, (times[-1] - times[0]) / (len(times) - 1)


def _on_executor(
    plan: Plan, fixtures: Iterator[Fixture], games: int, executor: Executor, in_flight: int
) -> Generator[Result, None, None]:
    """Hand out the games a few at a time, so that memory does not grow with their number."""
    seconds = _BATCH_SECONDS if plan.move_time is None else _WATCHED_BATCH_SECONDS
    least = 1 if plan.move_time is None else 8
    left, size, played = games, least, 0
    pending: set[Future[tuple[list[Result], float]]] = set()
    lost: BaseException | None = None
    try:
        while pending or (left and not lost):
            while left and not lost and len(pending) < in_flight:
                share = max(min(size, left // in_flight + 1), least)  # Smaller near the end.
                batch = list(islice(fixtures, share))
                left -= len(batch)
                try:
                    pending.add(executor.submit(_play_batch, plan, batch))
                except Exception as error:
                    lost = error
            # With a time limit, since wait() never hears of a future that an executor cancels.
            wait(pending, timeout=1, return_when=FIRST_COMPLETED)
            for future in [future for future in pending if future.done()]:
                pending.remove(future)
                if failure := CancelledError() if future.cancelled() else future.exception():
                    lost = lost or failure
                    continue
                results, per_game = future.result()
                played += len(results)
                size = max(int(seconds / max(per_game, 1e-4)), 2)
                yield from results
    finally:
        for future in pending:
            future.cancel()
    if lost:
        raise TournamentError(
            f"a worker failed, and {games - played:,} of {games:,} games were not played: "
            + explain(lost)
        ) from lost


@contextlib.contextmanager
def bulletins(progress: Callable[[_T], object] | None) -> Iterator[Callable[[_T], None]]:
    """Give a function that passes news on: the first, then a few a second, and always the last."""
    untold: list[_T] = []
    due = 0.0

    def post(news: _T) -> None:
        nonlocal due
        untold[:] = [news]
        if progress is not None and perf_counter() >= due:
            due = perf_counter() + _BATCH_SECONDS
            progress(untold.pop())

    try:
        yield post
    finally:
        if progress is not None and untold:
            progress(untold.pop())
