"""The server's ways of sharing one event loop between tables."""

import asyncio
import importlib
import sys

import pytest

from escale_core.rooms._driver import Driver
from escale_web import Limits
from escale_web.server import thinkers
from escale_web.server.databases.writer import Writer


class Overdue:
    """Asks twice to be ticked at a time that has passed."""

    def __init__(self):
        self.ticks, self.told = 0, 0

    @property
    def wake_at(self):
        return 0.0 if self.ticks < 3 else None

    def tick(self, now):
        self.ticks += 1
        return []

    def tell(self):
        self.told += 1


def test_a_time_that_has_passed_is_kept_under_uvloop():
    loops = asyncio if sys.platform == "win32" else importlib.import_module("uvloop")

    async def run():
        driver = Driver(table := Overdue())
        await asyncio.gather(driver.do(int), driver.do(int))
        await asyncio.sleep(0.01)
        return table

    table = loops.run(run())
    assert table.ticks == table.told == 3


def test_other_work_goes_on_while_a_long_call_breathes():
    async def run():
        writer, order = Writer(lambda writes: [True] * len(writes)), []

        def long():
            order.append("begun")
            writer.breathe()
            order.append("ended")

        asyncio.get_running_loop().call_soon(order.append, "another table")
        await writer.start(long)
        return order

    assert asyncio.run(run()) == ["begun", "another table", "ended"]


def test_tables_of_bots_rest_between_their_moves(monkeypatch):
    rests, sleep = [], asyncio.sleep

    class Clock:
        monotonic = staticmethod(lambda: sum(rests))

    class Job:
        def run(self):
            pass

    async def rest(seconds):
        rests.append(max(seconds, 0))
        await sleep(0)

    async def run(share):
        pool = thinkers.Thinkers(600, share)
        await asyncio.gather(*(pool.run(Job(), for_people=False) for _ in range(11)))

    monkeypatch.setattr(thinkers, "time", Clock)
    monkeypatch.setattr(thinkers.asyncio, "sleep", rest)
    asyncio.run(run(Limits().lifted().bots_share))
    assert sum(rests) == 0
    asyncio.run(run(Limits().bots_share))
    assert sum(rests) == pytest.approx(10 * 4 * thinkers._MOVE_SECONDS)
