"""Finds records, and reviews them on every core."""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import attrs

import escale_core
from escale_cli import options
from escale_core.display import Language, seat_labels

_FILES_FOR_A_WORKER = 8  # Starting one costs about as much as reviewing a few.
_AHEAD = 8  # Files in hand for each worker. Results wait for their turn, so this bounds memory.
_MOST_ON_WINDOWS = 61


@attrs.frozen
class Reviewed:
    """One file, with its review and its seats' labels, or else an error."""

    file: str
    review: escale_core.Review | None = None
    labels: tuple[str, ...] = ()
    error: str = ""
    warnings: tuple[str, ...] = ()


def is_folder(path: str) -> bool:
    return path != "-" and os.path.isdir(path)  # noqa: PTH112 - Path.is_dir() can raise


def find_records(paths: Sequence[str]) -> list[str]:
    """The files named, and the records in the folders named, each once.

    A folder without records stays in the list, to be reported like a bad file.
    """
    found: dict[str, str] = {}
    for path in paths:
        inside = sorted(map(str, Path(path).glob("[!.]*.jsonl"))) if is_folder(path) else []
        for file in inside or [path]:
            found.setdefault(os.path.normcase(os.path.realpath(file)), file)
    return list(found.values())


def review_all(files: Sequence[str], jobs: int, say: Language) -> Generator[Reviewed, None, None]:
    """Each file's review, in order. Close the iterator to stop the workers."""
    jobs = min(jobs, len(files) // _FILES_FOR_A_WORKER)
    if jobs < 2:
        yield from (_review(file, say.code) for file in files)
        return
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _serve)
    waiting: deque[Future[Reviewed]] = deque()
    try:
        for file in files:
            if os.path.isfile(file) and not file.startswith(("-", "/dev/")):  # noqa: PTH113
                waiting.append(pool.submit(_review, file, say.code))
            else:  # It may be a pipe that only this process has.
                waiting.append(Future())
                waiting[-1].set_result(_review(file, say.code))
            if len(waiting) > jobs * _AHEAD:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenProcessPool as error:
        cause = say("a process that was reviewing the games has died: try --jobs 1")
        raise escale_core.EscaleError(cause) from error
    finally:
        for worker in multiprocessing.active_children():  # A long record must not delay Ctrl-C.
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _serve() -> None:
    """Leave Ctrl-C to the command, and end if that is killed."""

    def follow() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _review(file: str, language: str) -> Reviewed:
    say = Language(language)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", escale_core.TruncatedRecordWarning)
        try:
            if is_folder(file):
                cause = say("this is a folder with no record (*.jsonl) in it")
                raise escale_core.RecordError(cause, file)
            game = options.read_game(file)
            review = escale_core.analyse(game)
        except escale_core.EscaleError as error:
            return Reviewed(file, error=say.explain(error))
    told = (say.explain(w.message) for w in caught if isinstance(w.message, Warning))
    return Reviewed(file, review, seat_labels(game), warnings=tuple(told))
