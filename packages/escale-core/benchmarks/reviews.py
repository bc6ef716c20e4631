"""`escale analyse FOLDER` beside the last release, on the same records. It needs Linux or macOS."""

import json
import os
import subprocess
import sys
import tempfile
from statistics import median

from earlier import Sides, run
from releases import release

RELEASE = "18b6153"
TABLES = "easy hard", "easy medium hard", "easy medium hard expert"
RUNS = 5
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
    commands = (words, sides[0]), ([*words, "--jobs=1"], sides[1]), (words, sides[1])
    rounds = [[run(*command) for command in commands] for _ in range(RUNS)]
    count = GAMES * len(TABLES)
    print(f"Reviewing {count} records of two to four players, beside {RELEASE} (lower is better)")
    print(f"  the {len(new):,} chances differ by at most {most:.0e}")
    print(
        f"  that release: {1000 * median(r[0][0] for r in rounds) / count:.0f} ms of CPU a record"
    )
    for place, name in (1, "one core"), (2, f"{os.cpu_count()} cores"):
        cpu, clock = (sorted(r[place][time] / r[0][time] for r in rounds) for time in (0, 1))
        print(
            f"  {name}: CPU time {median(cpu):.2f} times ({cpu[0]:.2f} to {cpu[-1]:.2f}); "
            f"by the clock, {median(clock):.2f} times"
        )


if __name__ == "__main__":
    with release(RELEASE) as old, release(None) as new, tempfile.TemporaryDirectory() as scratch:
        main((old, new), scratch)
