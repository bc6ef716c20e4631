"""The server's speed beside boardgame.io, and the cost of a crowd. It needs Node and npm.

An action counts when it has been accepted and all three clients of its table have received it.
Its latency runs from sending until then. CPU time is the server process's, user and system.
"""

import argparse
import asyncio
import contextlib
import json
import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import psutil
from tables import EscaleTable, PageTable, RivalTable, Table
from websockets.asyncio.client import ClientConnection

from escale_web.server.serving import allow_more_sockets

RIVAL = "boardgame.io@0.50.2"
PAGES = "Escale, with pages"
TABLES = 40
TURN_SECONDS = 2


class Server(NamedTuple):
    site: str
    process: psutil.Process
    kind: type[Table]

    @property
    def cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextlib.contextmanager
def running(command: list[str], kind: type[Table], **more: str) -> Iterator[Server]:
    env = os.environ | more
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            (site,) = (word for word in process.stdout.readline().split() if "://" in word)
            yield Server(site, psutil.Process(process.pid), kind)
        finally:
            process.kill()


def escale(database: str) -> contextlib.AbstractContextManager[Server]:
    flags = ["--port", "0", "--unlimited", "--database", database]
    return running([sys.executable, "-m", "escale_cli", "serve", *flags], EscaleTable)


def rival(folder: str) -> contextlib.AbstractContextManager[Server]:
    if not (npm := shutil.which("npm")):
        sys.exit("boardgame.io needs Node and npm, which are not installed")
    flags = ["--silent", "--no-audit", "--no-package-lock", "--ignore-scripts", "--prefix", folder]
    subprocess.run([npm, "install", *flags, RIVAL], check=True)
    script, modules = Path(__file__).with_name("rival.cjs"), Path(folder, "node_modules")
    return running(["node", str(script)], RivalTable, NODE_PATH=str(modules), NODE_ENV="production")


@contextlib.asynccontextmanager
async def seated(server: Server, number: int) -> AsyncIterator[list[Table]]:
    tables = [server.kind(server.site) for _ in range(number)]
    for first in range(0, number, 10):
        await asyncio.gather(*(table.open() for table in tables[first : first + 10]))
    yield tables
    await asyncio.gather(*(table.close() for table in tables))


async def play(table: Table, actions: int, start: float = 0, every: float = 0) -> list[float]:
    """Make so many actions, on a timetable or without a pause. Returns their latencies."""
    latencies = []
    for number in range(actions):
        await asyncio.sleep(start + number * every - time.perf_counter())
        sent = time.perf_counter()
        if not await table.act():
            break
        latencies.append(time.perf_counter() - sent)
    return latencies


async def flat_out(server: Server, actions: int, number: int = TABLES) -> tuple[float, list[float]]:
    """The actions per second of CPU, and their latencies."""
    async with seated(server, number) as tables:
        before = server.cpu
        played = await asyncio.gather(*(play(table, actions) for table in tables))
        latencies = [latency for table in played for latency in table]
        return len(latencies) / max(server.cpu - before, 0.01), latencies


def percentiles(latencies: list[float]) -> str:
    cuts = statistics.quantiles(latencies, n=100)
    return f"median {cuts[49] * 1000:.1f} ms, 99th percentile {cuts[98] * 1000:.1f} ms"


async def race(servers: dict[str, Server], rounds: int, actions: int) -> None:
    """The servers take turns. A first round is not counted, so that Node has compiled its code."""
    runs = {name: [] for name in servers}
    for _ in range(rounds + 1):
        for name, server in servers.items():
            runs[name].append(await flat_out(server, actions))
    print(f"{TABLES} tables of three, flat out; {rounds} rounds of {actions} actions at each table")
    for name, (_, *counted) in runs.items():
        speed = statistics.median(speed for speed, _ in counted)
        latencies = [latency for _, some in counted for latency in some]
        print(f"  {name}: {speed:,.0f} actions per second of CPU; {percentiles(latencies)}")
        print(f"    one table alone: {percentiles((await flat_out(servers[name], 200, 1))[1])}")
    for name, other in ("Escale", RIVAL), ("Escale", PAGES):
        pairs = zip(runs[name][1:], runs[other][1:], strict=True)
        low, *_, high = ratios = sorted([a[0] / b[0] for a, b in pairs] * 2)
        print(f"  {name} beside {other}: {statistics.median(ratios):.2f} ({low:.2f} to {high:.2f})")


async def recap(server: Server, events: int = 600, pages: int = 30) -> None:
    """How long a recap takes to reach every page, and the longest that another table waits."""
    async with seated(server, 1) as (table,):
        while table._views[0]["step"] < events:
            await table.act()
        sockets = [await table.connect(f"{table.path}/socket") for _ in range(pages)]
        for socket in sockets:
            await socket.send(json.dumps({"type": "hello", "token": table.owner, "page": True}))
            while "moments" not in await socket.recv():
                pass

        async def arrival(socket: ClientConnection) -> None:
            while '"recap":' not in await socket.recv():
                pass

        # In a process, so that its actions do not wait for this one to read the recaps.
        here, there = multiprocessing.Pipe()
        beside = multiprocessing.Process(target=other_table, args=(server.site, there))
        beside.start()
        here.recv()
        start = time.perf_counter()
        await sockets[0].send(json.dumps({"type": "recap"}))
        await asyncio.gather(*map(arrival, sockets))
        took = time.perf_counter() - start
        here.send("stop")
        print(f"A recap of {events} events for {pages} pages: {took * 1000:.0f} ms")
        print(f"  another table waits at most {here.recv() * 1000:.0f} ms")
        beside.join()


def other_table(site: str, pipe: Connection) -> None:
    """Act every 5 ms until told to stop, and answer with the longest wait."""

    async def run() -> None:
        table = PageTable(site)
        await table.open()
        pipe.send("ready")
        waits = await play(table, 1)
        while not pipe.poll(0.005):
            waits += await play(table, 1)
        pipe.send(max(waits))
        await table.close()

    asyncio.run(run())


async def crowd(server: Server, number: int, seconds: int) -> None:
    async with seated(server, number) as tables:
        start, before, actions = time.perf_counter(), server.cpu, seconds // TURN_SECONDS
        starts = (start + TURN_SECONDS * place / number for place in range(number))
        games = (play(t, actions, at, TURN_SECONDS) for t, at in zip(tables, starts, strict=True))
        latencies = [latency for table in await asyncio.gather(*games) for latency in table]
        spent, memory = time.perf_counter() - start, server.process.memory_info().rss / 2**20
        print(f"{number:,} tables, {3 * number:,} pages: {len(latencies):,} actions, {spent:.1f} s")
        # By the timetable and not the clock, so that falling behind cannot make it look cheaper.
        share = (server.cpu - before) / (len(latencies) * TURN_SECONDS / number)
        print(f"  {share:.2f} of a core, {memory:.0f} MiB resident")
        print(f"  {percentiles(latencies)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="of the race; 0 skips it")
    parser.add_argument("--actions", type=int, default=150, help="at each table, in a round")
    parser.add_argument("--crowd", type=int, default=1000, help="its tables; 0 skips it")
    parser.add_argument("--seconds", type=int, default=60, help="for which the crowd plays")
    parser.add_argument("--database", help="a scratch one; by default a new SQLite file")
    options = parser.parse_args()
    allow_more_sockets()
    multiprocessing.set_start_method("spawn")
    with tempfile.TemporaryDirectory() as folder:
        database = options.database or f"{folder}/tables.sqlite"
        if options.rounds:
            with escale(database) as ours, rival(folder) as theirs:
                servers = {"Escale": ours, PAGES: ours._replace(kind=PageTable), RIVAL: theirs}
                asyncio.run(race(servers, options.rounds, options.actions))
                for events in (200, 600):
                    asyncio.run(recap(servers[PAGES], events))
        if options.crowd:
            with escale(database) as ours:
                asyncio.run(crowd(ours._replace(kind=PageTable), options.crowd, options.seconds))


if __name__ == "__main__":
    main()
