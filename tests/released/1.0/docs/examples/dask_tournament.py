"""A tournament on a Dask cluster. Point `Client` at your scheduler to use a real one.

python dask_tournament.py 1000
"""

import sys

from dask.distributed import Client, LocalCluster

from escale_core import Standings, tournament

BOTS = ["hard", "medium", "easy"]


def on_a_cluster(games: int) -> Standings:
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
    ):
        return tournament(BOTS, games, seed=1, executor=client.get_executor(pure=False))


if __name__ == "__main__":
    for score in on_a_cluster(int(sys.argv[1])).scores:
        print(score.bot, score.wins)
