"""Lets plain code wait on the event loop, as a room does in `Store.append`.

A thread for each waiting table would do the same, but handing over to it costs more than a move.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

import greenlet  # type: ignore[import-untyped]

_T = TypeVar("_T")


async def run(work: Callable[[], _T]) -> _T:
    """Run `work` in this thread. Each time that it calls `wait_for`, other tasks go on."""
    worker = greenlet.greenlet(work)
    outcome: Any = worker.switch()
    while not worker.dead:
        try:
            result = await outcome
        except BaseException as error:
            outcome = worker.throw(error)
        else:
            outcome = worker.switch(result)
    done: _T = outcome
    return done


def wait_for(future: "asyncio.Future[_T]") -> _T:
    """The future's result, once it has one. Only for work that is inside `run`."""
    loop = greenlet.getcurrent().parent
    assert loop is not None, "the database is written only inside Database.call"
    result: _T = loop.switch(future)
    return result
