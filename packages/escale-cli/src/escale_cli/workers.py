"""Local processes for a tournament, which end when the command does."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

_MOST_ON_WINDOWS = 61  # It can wait on no more processes.


def count_jobs(wanted: int | None) -> int:
    """How many processes to run: by default one a core, and never more than the system allows."""
    if sys.platform == "linux":
        return wanted or len(os.sched_getaffinity(0))
    jobs = wanted or os.cpu_count() or 1
    return min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs


@contextlib.contextmanager
def workers(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """A pool, even of one, so that a bot which takes its process down is still reported."""
    # Not forked: the progress bar has a thread, and may hold a lock.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _settle_in)
    over = threading.Event()
    threading.Thread(target=_watch, args=(pool, over), daemon=True).start()
    try:
        yield pool
    except BaseException:
        _abandon(pool)  # A bot in an endless loop would hold up the shutdown for ever.
        raise
    finally:
        over.set()
        pool.shutdown()


def _abandon(pool: ProcessPoolExecutor) -> None:
    for worker in multiprocessing.active_children():
        worker.kill()
    # If a worker dies halfway through sending a result, the pool waits for the rest for as long
    # as any end of the pipe is open for writing. It has no public way to close its own.
    with contextlib.suppress(AttributeError, OSError):
        pool._result_queue._writer.close()  # type: ignore[attr-defined]


def _watch(pool: ProcessPoolExecutor, over: threading.Event) -> None:
    """Give up on the pool when a worker dies, in case it cannot tell."""
    seen: set[object] = set()
    while not over.wait(0.5):
        alive = set(multiprocessing.active_children())
        if not seen <= alive and not over.is_set():
            _abandon(pool)
            return
        seen |= alive


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    os.dup2(2, 1)  # A bot that prints must not spoil the results.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
