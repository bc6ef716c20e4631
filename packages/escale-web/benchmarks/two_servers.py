"""What a second server on PostgreSQL adds to an action's CPU time, and what idle bots take.

With two, seat 1 of every table is at the other server. It needs PostgreSQL's programs.
"""

import asyncio
import shutil
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from load import Server, escale, flat_out, percentiles, running
from tables import EscaleTable
from websockets.asyncio.client import ClientConnection

sys.path += [str(Path(__file__).parents[2] / f"escale-{name}/tests") for name in ("web", "core")]
from cluster import running_cluster


async def race(one: Server, two: Server) -> None:
    class Split(EscaleTable):
        async def connect(self, path: str) -> ClientConnection:
            self.site = two.site if len(self.sockets) == 1 else one.site
            return await super().connect(path)

    class Both(Server):
        cpu: Any = property(lambda _: one.cpu + two.cpu)

    both = Both(one.site, one.process, Split)
    rounds = [[await flat_out(server, 60, 20) for server in (one, both)] for _ in range(4)][1:]
    for name, runs in zip(("One server", "Two"), zip(*rounds, strict=True), strict=True):
        speed, waits = statistics.median(run[0] for run in runs), [w for r in runs for w in r[1]]
        print(f"{name}: {speed:,.0f} actions per second of CPU; {percentiles(waits)}")
    print(f"Two beside one: {statistics.median(a[0] / b[0] for a, b in rounds):.2f} times the CPU")


async def unwatched(server: Server) -> None:
    for _ in range(40):
        body = {"seats": ["expert", "hard", "easy", "random"], "pace": 0, "gap": 20, "discs": 5}
        await EscaleTable(server.site).post("api/tables", body)
    before, start = server.cpu, time.perf_counter()
    await asyncio.sleep(4)
    print(
        f"40 tables of bots: {(server.cpu - before) / (time.perf_counter() - start):.2f} of a core"
    )


def main() -> None:
    with running_cluster(lambda *names: next(filter(None, map(shutil.which, names)))) as cluster:
        with escale(url := cluster.new_database()) as one, escale(url) as two:
            asyncio.run(race(one, two))
        command = [sys.executable, "-m", "escale_cli", "serve", "--port", "0", "--database", url]
        with running(command, EscaleTable) as server:
            asyncio.run(unwatched(server))


if __name__ == "__main__":
    main()
