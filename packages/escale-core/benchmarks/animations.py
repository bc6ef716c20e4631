"""The size of `escale replay --gif`, and its time and memory. It needs Linux."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import escale_core as core
from escale_core import pictures
from escale_core.display import StoryTurn, story

TABLES = ["easy", "hard"], ["easy", "medium", "hard"], ["easy", "easy", "easy", "medium"]
GAMES = 100  # Of each table.


def played(seats: list[str], seed: int, **options: int) -> core.Game:
    table = core.Table.new(seats, seed=seed, **options)
    table.play()
    return table.game


def measure(name: str, game: core.Game, folder: Path) -> None:
    core.save(game, record := folder / "game.jsonl")
    words = ["-m", "escale_cli", "replay", record, "--reveal", "--lang=fr", "--gif"]
    began = perf_counter()
    command = subprocess.Popen(
        [sys.executable, *words, folder / "a.gif"], stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(command.pid, 0)
    assert status == 0
    print(
        f"  {name:28}{game.turn:5} turns {(folder / 'a.gif').stat().st_size / 1e6:5.1f} MB"
        f"{perf_counter() - began:6.1f} s{usage.ru_maxrss / 1024:5.0f} MiB"
    )


def events(turn: StoryTurn) -> int:
    return sum(moment.notable for moment in turn.moments)


def main(folder: Path) -> None:
    print(f"A whole game, in French with --reveal: the median and the longest of {GAMES}")
    games = []
    for seats in TABLES:
        games += sorted((played(seats, seed) for seed in range(GAMES)), key=lambda g: g.step)
        measure(f"{len(seats)} players, median", games[-GAMES // 2], folder)
        measure(f"{len(seats)} players, longest", games[-1], folder)
    measure("the largest table", played(TABLES[-1], 0, gap=20, discs=5), folder)
    turns = [(events(turn), turn.number, game) for game in games for turn in story(game)]
    busiest = sorted(turns, key=lambda turn: turn[0])[-10:]
    most = max(len(pictures.gif(game, n, reveal=True, language="fr")) for _, n, game in busiest)
    print(f"One turn: at most {most / 1000:.0f} kB, for the 10 busiest of {len(turns):,}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
