"""The results of a tournament."""

import math
from collections.abc import Iterable
from operator import add, attrgetter
from typing import Any, Literal

import attrs

ForfeitKind = Literal["error", "time", "crash"]
_Z_95 = 1.959963984540054  # The normal quantile for a 95% interval.
_MAX_FORFEITS_KEPT = 10
_COUNTS = ("wrong_discs", "right_challenges", "false_accusations", "missed_challenges")


@attrs.frozen
class Score:
    """One bot's results. Only games that had a winner are counted, and a forfeit is a loss.

    Attributes:
        bot: Its name.
        games: The games that ended with a winner.
        wins: Those that it won.
        forfeits: The games in which it failed: see `Forfeit`.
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
    """A bot's failure, which loses it the game.

    `tournament(seats, 1, game_seed=seed)` with the same options repeats it.

    Attributes:
        game: Its number, from 1.
        seed: Its seed.
        seats: The bots, by seat.
        seat: The seat of the bot at fault.
        cause: What went wrong.
        record: The game up to that point, as `dumps` gives it.
        kind: `"error"` if it raised, chose an illegal action or broke the protocol; `"time"` if it
            took too long; `"crash"` if it took its process down.
        traceback: Where its code was, as Python prints it, if that is known.
    """

    game: int
    seed: int
    seats: tuple[str, ...]
    seat: int
    cause: str
    record: str = attrs.field(repr=False)
    kind: ForfeitKind = "error"
    traceback: str = attrs.field(default="", repr=False, eq=False)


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
            "forfeits": [forfeit_to_json(forfeit) for forfeit in self.forfeits],
        }


def forfeit_to_json(forfeit: Forfeit) -> dict[str, Any]:
    """A forfeit as `--json` prints it."""
    return {
        "game": forfeit.game,
        "seed": forfeit.seed,
        "seats": list(forfeit.seats),
        "seat": forfeit.seat,
        "cause": forfeit.cause,
    }


def add_scores(one: Score, other: Score) -> Score:
    """One bot's results over two sets of games."""
    return Score(one.bot, *map(add, _figures(one), _figures(other)))


def first_forfeits(forfeits: Iterable[Forfeit]) -> tuple[Forfeit, ...]:
    """Those of the earliest games. Not all are kept, since each holds a record."""
    return tuple(sorted(forfeits, key=attrgetter("game"))[:_MAX_FORFEITS_KEPT])


_figures = attrgetter(*(field.name for field in attrs.fields(Score)[1:]))
