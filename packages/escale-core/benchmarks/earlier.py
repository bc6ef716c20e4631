"""Starting, and playing tournaments, beside an earlier commit. It needs Linux or macOS.

Each figure is the median of runs that alternate between the two, and times a whole command with
its workers. A seed no longer gives the same games, so a tournament's events are counted too.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from releases import BASELINE, release

STARTS = {
    "import, and a new game": ["-c", "import escale_core; escale_core.Game.new(['A', 'B'])"],
    "import display.Language": ["-c", "from escale_core.display import Language"],
    "import display.svg": ["-c", "from escale_core.display import svg"],
    "escale --help": ["-m", "escale_cli", "--help"],
}
TOURNAMENTS = {"rear rear": 1500, "rear random": 1000, "easy medium": 1000}
Sides = tuple[dict[str, str], dict[str, str]]


def run(words: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """The CPU time and the elapsed time of a Python."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), perf_counter()
    subprocess.run([sys.executable, *words], env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), perf_counter() - began


def medians(words: list[str], sides: Sides, runs: int) -> list[list[float]]:
    """For each side, the median of each of the two times."""
    rounds = [[run(words, side) for side in sides] for _ in range(runs)]
    by_side = zip(*rounds, strict=True)
    return [list(map(statistics.median, zip(*side, strict=True))) for side in by_side]


def events(words: list[str], environment: dict[str, str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        run([*words, "--records", folder], environment)
        return sum(file.read_bytes().count(b"\n") for file in Path(folder).iterdir())


def main(sides: Sides) -> None:
    print(f"CPU time to start, beside {BASELINE} (lower is better)")
    for name, words in STARTS.items():
        (old, _), (new, _) = medians(words, sides, runs=15)
        print(f"  {name:26}{new * 1000:5.0f} ms, was {old * 1000:.0f}: {new / old:.2f} times")
    print(f"Tournament games a second, beside {BASELINE} (higher is better)")
    for bots, games in TOURNAMENTS.items():
        words = ["-m", "escale_cli", "tournament", *bots.split(), f"--games={games}", "--seed=1"]
        old_events, new_events = (events(words, side) for side in sides)
        print(f"  {bots}: {games:,} games, with {new_events / old_events:.3f} times the events")
        for jobs in (1, 2):
            (old_cpu, old), (new_cpu, new) = medians([*words, f"--jobs={jobs}"], sides, runs=5)
            print(
                f"    --jobs {jobs}: {games / new:,.0f} a second, {old / new:.2f} times; "
                f"by CPU time, {old_cpu / new_cpu:.2f} times"
            )


if __name__ == "__main__":
    with release() as earlier, release(None) as today:
        main((earlier, today))
