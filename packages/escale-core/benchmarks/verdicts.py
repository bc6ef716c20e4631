"""Measure how soon `compare` finds a worse bot, and how often it tells equal bots apart.

Exits with 1 if a target is missed. With fewer than 20 runs it checks none.
"""

import argparse
import statistics
from random import Random

from escale_core import Action, Comparison, Phase, View, compare
from escale_core._study.sequential import is_surely_above
from escale_core.bots._plain import Rear

MOST_PAIRS = 1_500


class Slipper(Rear):
    """Plays as `rear`, but now and then makes any legal move. `salt` changes when."""

    share = 0.03
    salt = 0

    def choose(self, view: View) -> Action:
        if view.phase is Phase.MOVE:
            draws = Random(self.rng.getrandbits(64) + self.salt)
            if draws.random() < self.share:
                return draws.choice(view.actions)
        return super().choose(view)


def variance_cut(runs: list[Comparison]) -> float:
    """The variance of a difference between unpaired games, over that within a pair."""
    pairs = sum(run.pairs for run in runs)
    new, old = (sum(getattr(run, side).wins for run in runs) / pairs for side in ("new", "old"))
    paired = sum(run.only_new + run.only_old for run in runs) / pairs - (new - old) ** 2
    return (new * (1 - new) + old * (1 - old)) / max(paired, 1e-9)


def exact_false_verdicts(most: int) -> float:
    """The chance of a verdict between equal bots, within that many pairs with two results."""
    walks, wrong = [1.0], 0.0  # The chance of each number of gains, with no verdict yet.
    low = 0  # The fewest gains among those walks.
    for pairs in range(1, most + 1):
        walks = [(a + b) / 2 for a, b in zip([0.0, *walks], [*walks, 0.0], strict=True)]
        while is_surely_above(0, pairs - low, low, pairs):
            wrong += walks.pop() + walks.pop(0)
            low += 1
    return wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--pairs", type=int, default=MOST_PAIRS)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    count = options.runs

    def runs(old: object, first_seed: int) -> list[Comparison]:
        return [
            compare(Slipper, old, ["rear"] * 2, games=options.pairs, seed=seed, jobs=options.jobs)
            for seed in range(first_seed, first_seed + count)
        ]

    worse = runs("rear", 0)
    found = sum(run.verdict == "worse" for run in worse)
    pairs = [run.pairs for run in worse]
    loss = sum(run.only_old - run.only_new for run in worse) / sum(pairs)
    print(
        f"Slips on 3% of its moves ({100 * loss:.1f} points): found worse in {found} of {count} "
        f"runs, after {statistics.median(pairs):.0f} pairs at the median and {max(pairs)} at most. "
        f"Pairing cuts the variance {variance_cut(worse):.1f} times.",
        flush=True,
    )
    equal = runs(Slipper.with_parameters(salt=1), 1000)
    wrong = sum(run.verdict != "undecided" for run in equal)
    differing = sum(run.only_new + run.only_old for run in equal) / sum(run.pairs for run in equal)
    print(
        f"Equal bots, whose results differ in {differing:.0%} of pairs: "
        f"called different in {wrong} of {count} runs."
    )
    exact = exact_false_verdicts(5_000)
    print(f"Exactly, if all of 5,000 pairs differed, with a look after each: {exact:.1%}.")
    if count >= 20 and (found < count or wrong > 0.05 * count or exact > 0.05):
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
