"""A test of paired games that stays valid however often it is looked at.

Each pair scores 1 if only the new bot won, -1 if only the old one did, and else 0. Think of a
gambler who stakes a share of their wealth, at each pair, on the mean score being above some
value. If it is not, the bet is at best fair, and the chance that their wealth ever grows
forty-fold is at most 1 in 40 (Ville's inequality). So a value is ruled out once it has. A second
gambler bets on "below", which makes 5% in all. The values not ruled out are the interval.
"""

import math

# The wealth is split between these shares: the small ones find small differences, and the large
# ones find large differences soon.
_SHARES = (0.05, 0.1, 0.2, 0.35, 0.55, 0.8)
_ENOUGH = 40
_HALVINGS = 40


def is_surely_above(mean: float, gains: int, losses: int, pairs: int) -> bool:
    """Whether the true mean score is surely above `mean`, which is above -1."""
    counts = {1: gains, -1: losses, 0: pairs - gains - losses}
    wealths = [
        sum(n * math.log1p(share * (score - mean) / (1 + mean)) for score, n in counts.items())
        for share in _SHARES
    ]
    best = max(wealths)  # These are logarithms, which could overflow if they were not.
    total = best + math.log(sum(math.exp(wealth - best) for wealth in wealths) / len(wealths))
    return total >= math.log(_ENOUGH)


def lower_bound(gains: int, losses: int, pairs: int) -> float:
    """The highest mean that the true one is surely above."""
    low, high = -1.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (
            (middle, high) if is_surely_above(middle, gains, losses, pairs) else (low, middle)
        )
    return low
