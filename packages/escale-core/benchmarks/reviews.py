"""`escale analyse FOLDER` beside the last release, on the same records. It needs Linux or macOS."""

import json
import os
import subprocess
import sys
import tempfile

from earlier import Sides, medians, run
from releases import release

RELEASE = "18b6153"
TABLES = "easy hard", "easy medium hard", "easy medium hard expert"
GAMES = 48  # Of each table.


def chances(words: list[str], environment: dict[str, str]) -> list[float]:
    out = subprocess.check_output([sys.executable, *words], env=environment)
    return [c for line in out.splitlines() for turn in json.loads(line)["chances"] for c in turn]


def main(sides: Sides, folder: str) -> None:
    words = ["-m", "escale_cli", "analyse", "--json"]
    for number, table in enumerate(TABLES):
        words.append(records := f"{folder}/{number}")
        bots = ["-m", "escale_cli", "tournament", *table.split(), "--seed=1"]
        run([*bots, f"--games={GAMES}", "--records", records], sides[1])
    old, new = (chances(words, side) for side in sides)
    most = max(abs(a - b) for a, b in zip(old, new, strict=True))
    (old_cpu, old_time), (cpu, time) = medians(words, sides, runs=3)
    count = GAMES * len(TABLES)
    print(f"Reviewing {count} records of two to four players, beside {RELEASE} (lower is better)")
    print(f"  the {len(new):,} chances differ by at most {most:.0e}")
    print(
        f"  CPU time of all processes: {1000 * cpu / count:.0f} ms a record, "
        f"was {1000 * old_cpu / count:.0f}: {cpu / old_cpu:.2f} times"
    )
    print(f"  elapsed, on {os.cpu_count()} cores: {time / old_time:.2f} times")


if __name__ == "__main__":
    with release(RELEASE) as old, release(None) as new, tempfile.TemporaryDirectory() as scratch:
        main((old, new), scratch)
