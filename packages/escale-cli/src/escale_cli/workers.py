"""Local processes for a tournament, which end when the command does."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

_MAX_JOBS_ON_WINDOWS = 61  # Windows cannot wait on more processes at once.


def count_jobs(wanted: int | None) -> int:
    """How many processes to run: by default one a core, and never more than the system allows."""
    if sys.platform == "linux":
        return wanted or len(os.sched_getaffinity(0))
    jobs = wanted or os.cpu_count() or 1
    return min(jobs, _MAX_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs


@contextlib.contextmanager
def workers(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Open a pool of processes. Even one job gets a pool, so that a bot's crash is reported."""
    # Neither loky nor pebble recovers from a worker that dies while it sends a result.
    # Not forked: the progress bar has a thread, and may hold a lock.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    closing = threading.Event()
    threading.Thread(target=_watch_for_dead_workers, args=(pool, closing), daemon=True).start()
    try:
        yield pool
    except BaseException:
        _kill_workers(pool)  # A bot in an endless loop would hold up the shutdown for ever.
        raise
    finally:
        closing.set()
        pool.shutdown()


def _kill_workers(pool: ProcessPoolExecutor) -> None:
    for worker in multiprocessing.active_children():
        worker.kill()
    # If a worker dies halfway through sending a result, the pool waits for the rest for as long
    # as any end of the pipe is open for writing. It has no public way to close its own.
    with contextlib.suppress(AttributeError, OSError):
        pool._result_queue._writer.close()  # type: ignore[attr-defined]


def _watch_for_dead_workers(pool: ProcessPoolExecutor, closing: threading.Event) -> None:
    """Kill all the workers if one dies. The pool misses a death in the middle of a result."""
    seen: set[object] = set()
    while not closing.wait(0.5):
        alive = set(multiprocessing.active_children())
        if not seen <= alive and not closing.is_set():
            _kill_workers(pool)
            return
        seen |= alive


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    os.dup2(2, 1)  # A bot that prints must not spoil the results.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
