"""The results of a tournament."""

import math
from typing import Any

import attrs

_Z_95 = 1.959963984540054  # The normal quantile for a 95% interval.
_COUNTS = ("wrong_discs", "right_challenges", "false_accusations", "missed_challenges")


@attrs.frozen
class Score:
    """One bot's results. Except for `forfeits`, only games that had a winner are counted.

    Attributes:
        bot: Its name.
        games: The games that ended with a winner.
        wins: Those that it won.
        forfeits: The games in which it raised an error or chose an illegal action.
        wrong_discs: Turns in which it moved another's disc.
        right_challenges: Wrong moves that it caught.
        false_accusations: Right moves that it challenged.
        missed_challenges: Wrong moves that it allowed.
        decisions: How many choices it made.
        seconds: The time that it spent observing and choosing. `==` ignores it.
    """

    bot: str
    games: int = 0
    wins: int = 0
    forfeits: int = 0
    wrong_discs: int = 0
    right_challenges: int = 0
    false_accusations: int = 0
    missed_challenges: int = 0
    decisions: int = 0
    seconds: float = attrs.field(default=0.0, eq=False)

    @property
    def rate(self) -> float:
        """The share of games won."""
        return self.wins / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of `rate`."""
        if not self.games:
            return 0.0, 1.0
        rate, spread = self.rate, _Z_95 * _Z_95 / self.games
        middle = (rate + spread / 2) / (1 + spread)
        margin = _Z_95 * math.sqrt((rate * (1 - rate) + spread / 4) / self.games) / (1 + spread)
        low = middle - margin if self.wins else 0.0
        return low, middle + margin if self.wins < self.games else 1.0


@attrs.frozen
class Forfeit:
    """A game in which a bot failed. `Table.new(seats, seed=seed)` with its options repeats it.

    Attributes:
        game: Its number, from 1.
        seed: Its seed.
        seats: The bots, by seat.
        seat: The seat of the bot at fault.
        cause: What went wrong.
        record: The game up to that point, as `dumps` gives it.
    """

    game: int
    seed: int
    seats: tuple[str, ...]
    seat: int
    cause: str
    record: str = attrs.field(repr=False)


@attrs.frozen
class Standings:
    """A tournament's results so far.

    Attributes:
        seed: The seed that repeats it.
        games: The games played, including those forfeited or capped.
        scores: One for each bot, in the order given.
        capped: The games that were stopped at `max_turns`.
        forfeits: The first ten forfeits. The scores count them all.
    """

    seed: int
    games: int
    scores: tuple[Score, ...]
    capped: int = 0
    forfeits: tuple[Forfeit, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Return the results as plain data: what `escale tournament --json` prints.

        Times are left out, so that a seed always gives the same data.
        """
        results = [
            {
                "bot": score.bot,
                "wins": score.wins,
                "rate": score.rate,
                "low": score.interval[0],
                "high": score.interval[1],
                "forfeits": score.forfeits,
            }
            | {count: getattr(score, count) for count in _COUNTS}
            for score in self.scores
        ]
        return {
            "games": self.games,
            "finished": self.scores[0].games,
            "capped": self.capped,
            "seed": self.seed,
            "results": results,
            "forfeits": [
                {
                    "game": f.game,
                    "seed": f.seed,
                    "seats": list(f.seats),
                    "seat": f.seat,
                    "cause": f.cause,
                }
                for f in self.forfeits
            ],
        }


_MAX_FORFEITS_KEPT = 10


def combine(one: Standings, other: Standings) -> Standings:
    """Add up the standings of two sets of games. Their order makes no difference."""
    scores = tuple(
        Score(
            a.bot, *(x + y for x, y in zip(attrs.astuple(a)[1:], attrs.astuple(b)[1:], strict=True))
        )
        for a, b in zip(one.scores, other.scores, strict=True)
    )
    forfeits = sorted(one.forfeits + other.forfeits, key=lambda forfeit: forfeit.game)
    games, capped = one.games + other.games, one.capped + other.capped
    return Standings(one.seed, games, scores, capped, tuple(forfeits[:_MAX_FORFEITS_KEPT]))
