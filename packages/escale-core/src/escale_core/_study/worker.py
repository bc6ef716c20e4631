"""The inside of a worker: a process that plays games while its parent watches."""

import contextlib
import ctypes
import faulthandler
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from multiprocessing.connection import Connection
from time import monotonic, process_time, sleep
from typing import Any

from escale_core._errors import EscaleError, SetupError, explain
from escale_core._hosting.outside import ProgramError, checksums
from escale_core._study.plan import Plan
from escale_core._study.referee import Referee, Witness
from escale_core._study.standings import Forfeit

NOBODY = -1
# Messages to the parent. The others are a `Forfeit`, a `Result`, an `EscaleError`, and, once the
# bots are loaded, the checksums of their files.
WORN_OUT, INTERRUPTED = "worn out", "interrupted"
_MOST_ACTIONS = 1 << 20
_MOST_THREADS = 500
_PAUSE_SECONDS = 0.002


class Slate(ctypes.Structure):
    """What a worker is doing, in memory that its parent can read even when it hangs or dies."""

    _fields_ = (
        ("loading", ctypes.c_int),  # The entrant that is being imported, or NOBODY.
        ("seat", ctypes.c_int),  # The bot that is being called, or NOBODY.
        ("task", ctypes.c_int),
        ("since", ctypes.c_double),
        ("limit", ctypes.c_double),
        ("debugging", ctypes.c_bool),
        ("count", ctypes.c_int),
        ("actions", ctypes.c_ubyte * _MOST_ACTIONS),
    )


class _SlateWriter(Witness):
    def __init__(self, slate: Slate, parent: Connection) -> None:
        self._slate, self._actions, self._parent = slate, slate.actions, parent

    def loading(self, entrant: int) -> None:
        self._slate.since, self._slate.loading = monotonic(), entrant

    def calling(self, seat: int, task: int, limit: float) -> None:
        slate = self._slate
        slate.since, slate.task, slate.limit = monotonic(), task, limit
        slate.seat = seat  # Last, so that the parent never pairs it with an earlier call's time.

    def returned(self) -> float:
        slate = self._slate
        slate.seat = NOBODY
        return 0.0 if slate.debugging else monotonic() - slate.since

    def played(self, place: int) -> None:
        if (count := self._slate.count) < _MOST_ACTIONS:
            self._actions[count] = place
            self._slate.count = count + 1

    def forfeited(self, forfeit: Forfeit) -> None:
        self._parent.send(forfeit)


def work(parent: Connection, stacks: Connection, slate: Slate, plan: bytes, alone: bool) -> None:
    """Play the games that the parent sends, until it sends `None`.

    Args:
        parent: The pipe to the parent.
        stacks: Where to write the Python stack on a crash, or when the parent asks.
        slate: Kept up to date.
        plan: The pickled plan.
        alone: Whether there is no other worker, so that a debugger may have the keyboard.
    """
    _set_up(parent, stacks)
    _allow_debugger(slate, alone)
    writer = _SlateWriter(slate, parent)
    with contextlib.suppress(EOFError, ConnectionError):  # The parent has gone.
        try:
            _play(_unpickle(plan), parent, writer)
        except EscaleError as error:
            _ = error.traceback  # Worked out now, since its cause is not pickled.
            parent.send(error)
        except KeyboardInterrupt:
            parent.send(INTERRUPTED)


def _unpickle(plan: bytes) -> Plan:
    try:
        loaded: Plan = pickle.loads(plan)
    except Exception as error:
        raise SetupError(
            f"a worker cannot import a bot ({explain(error)}): put its class at the top of a file"
        ) from error
    return loaded


def _play(plan: Plan, parent: Connection, writer: _SlateWriter) -> None:
    with plan.bots(writer.loading) as kinds:
        writer.loading(NOBODY)
        threads = threading.active_count()
        parent.send(checksums)
        while (order := parent.recv()) is not None:
            fixture, so_far = order
            result = Referee(plan, kinds, fixture, so_far, writer).play()
            if threading.active_count() > threads and _threads_are_a_burden():
                parent.send(WORN_OUT)
            parent.send(result)


def _threads_are_a_burden() -> bool:
    """Whether the threads that bots have left behind would slow the next game's bots."""
    if all(thread.name.startswith("escale") for thread in threading.enumerate()[1:]):
        return False
    before = process_time()
    sleep(_PAUSE_SECONDS)
    return process_time() - before > _PAUSE_SECONDS / 2 or threading.active_count() > _MOST_THREADS


def _set_up(parent: Connection, stacks: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if sys.platform != "win32":
        from escale_core._hosting.process_group import start_guard

        os.setsid()  # So that all that a bot starts can be killed with us.
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        owner = multiprocessing.parent_process()
        assert owner is not None
        _guards.append(start_guard(owner.sentinel))
        os.register_at_fork(after_in_child=parent.close)
        faulthandler.enable(stacks.fileno(), all_threads=False)
        faulthandler.register(signal.SIGUSR1, stacks.fileno(), all_threads=False)
    # A bot that starts processes gets the system's usual way, as it does anywhere else.
    multiprocessing.set_start_method(None, force=True)
    with contextlib.suppress(OSError):
        os.dup2(2, 1)  # A bot that prints must not spoil the results.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # Its last words matter most.


_guards: list[object] = []  # Kept, or Python would warn that a process is still running.


def _allow_debugger(slate: Slate, alone: bool) -> None:
    """Give a debugger the keyboard, and stop the clock, when a bot opens one."""

    def on_event(event: str, _: Any) -> None:
        if event != "pdb.Pdb":
            return
        if not alone:
            raise ProgramError("breakpoint() needs a single job: add --jobs 1")
        if not slate.debugging:
            slate.debugging = True
            sys.stdin = open(os.dup(0))  # noqa: SIM115, PTH123 - multiprocessing has closed it
            print()  # Below the progress bar.

    sys.addaudithook(on_event)
