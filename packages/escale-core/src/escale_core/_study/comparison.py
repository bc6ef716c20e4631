"""Tells whether one bot is better than another, from games played in pairs."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, Literal

import attrs

from escale_core._engine.board import Board, Penalty
from escale_core._engine.dice import choose_seed
from escale_core._engine.ranges import whole
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.host import Host, reporter
from escale_core._hosting.seating import default_names
from escale_core._hosting.table import MAX_TURNS
from escale_core._study.plan import Fixture, check_games, make_plan, orders, seed_of_game
from escale_core._study.referee import Result
from escale_core._study.sequential import is_surely_above, lower_bound
from escale_core._study.standings import Forfeit, Score, add_scores, first_forfeits, forfeit_to_json
from escale_core._study.venue import Venue, bulletins

_NEW, _OLD = 0, 1  # Their places among the entrants. The opponents follow.


@attrs.frozen
class Comparison:
    """What `compare` has found so far.

    Attributes:
        seed: The seed that repeats it.
        new: The new bot's results.
        old: The old bot's, on the same dice.
        against: The opponents' results, over the games of both.
        pairs: The pairs of games played.
        only_new: The pairs in which the new bot won and the old one did not.
        only_old: The reverse.
        capped: The games that were stopped at `max_turns`, and so won by nobody.
        forfeits: The first ten forfeits. The scores count them all.
    """

    seed: int
    new: Score
    old: Score
    against: tuple[Score, ...]
    pairs: int = 0
    only_new: int = 0
    only_old: int = 0
    capped: int = 0
    forfeits: tuple[Forfeit, ...] = ()

    @property
    def difference(self) -> float:
        """The share of its games that the new bot won, less the old one's."""
        return (self.only_new - self.only_old) / max(self.pairs, 1)

    @property
    def low(self) -> float:
        """The low end of a 95% interval for `difference`, which holds wherever the run stops."""
        return lower_bound(self.only_new, self.only_old, self.pairs)

    @property
    def high(self) -> float:
        """The high end of that interval."""
        return -lower_bound(self.only_old, self.only_new, self.pairs)

    @property
    def verdict(self) -> Literal["better", "worse", "undecided"]:
        """What the new bot is. It is undecided while the interval holds 0."""
        if is_surely_above(0, self.only_new, self.only_old, self.pairs):
            return "better"
        is_worse = is_surely_above(0, self.only_old, self.only_new, self.pairs)
        return "worse" if is_worse else "undecided"

    def to_json(self) -> dict[str, Any]:
        """Return the result as plain data: what `escale compare --json` prints."""

        def side(score: Score) -> dict[str, Any]:
            rate = score.wins / max(self.pairs, 1)
            return {"bot": score.bot, "wins": score.wins, "rate": rate, "forfeits": score.forfeits}

        keys = "verdict", "pairs", "difference", "low", "high", "only_new", "only_old", "seed"
        return {key: getattr(self, key) for key in keys} | {
            "new": side(self.new),
            "old": side(self.old),
            "against": [{"bot": score.bot, "forfeits": score.forfeits} for score in self.against],
            "capped": self.capped,
            "forfeits": [forfeit_to_json(forfeit) for forfeit in self.forfeits],
        }


def compare(
    new: str | type[Bot],
    old: str | type[Bot],
    against: Sequence[str | type[Bot]] = (),
    *,
    games: int = 5_000,
    seed: int | None = None,
    gap: int | None = None,
    discs: int = 3,
    penalty: Penalty = "lose_turn",
    max_turns: int = MAX_TURNS,
    move_time: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    in_flight: int = 32,
    progress: Callable[[Comparison], object] | None = None,
    host: Host | None = None,
    patience: float | None = None,
) -> Comparison:
    """Tell whether `new` wins more often than `old`: `compare("hard", "medium").verdict`.

    In each pair of games the two have the same seat, dice and opponents, and the opponents make
    the same draws. It stops as soon as it is sure. Equal bots are called different in at most 5%
    of runs. The result depends on the seed, and not on where the games are played.

    Args:
        new: A bot, as for `tournament`.
        old: The bot to measure it by.
        against: One to three opponents. By default, two of `old`.
        games: The most pairs to play.
        seed: Fixes every game. A fresh one is drawn by default.
        gap: As for `Game.new`.
        discs: As for `Game.new`.
        penalty: As for `Game.new`.
        max_turns: As for `tournament`.
        move_time: As for `tournament`.
        jobs: As for `tournament`.
        executor: As for `tournament`.
        in_flight: As for `tournament`.
        progress: Called with the comparison as it grows.
        host: As for `tournament`.
        patience: As for `tournament`.

    Raises:
        SetupError: A bot or an option is refused.
        TournamentError: The executor lost games.
    """
    if isinstance(against, str) or not isinstance(against, Sequence) or len(against) > 3:
        raise SetupError(f"against must be a list of one to three bots, not {quote(against)}")
    opponents = against or (old, old)
    board = Board.new(default_names([new, *opponents]), gap=gap, discs=discs, penalty=penalty)
    pairs, host = check_games(games), host or Host()
    venue = Venue(jobs, executor, in_flight, reporter(host))
    bots = new, old, *opponents
    plan = make_plan(
        bots, host, board.rules, max_turns, move_time, patience=patience, load_files=jobs is None
    )
    chosen = whole(choose_seed(seed), "the seed")
    seatings = orders(len(board.players))
    scores = [Score(entrant.label) for entrant in plan.entrants]
    found = Comparison(chosen, scores[_NEW], scores[_OLD], tuple(scores[2:]))
    fixtures = _fixtures(pairs, chosen, seatings)
    with bulletins(progress) as post, venue.play(plan, fixtures, 2 * pairs) as results:
        for pair in _in_pairs(results):
            found = _with_pair(found, pair)
            post(found)
            # Seats differ, so the test is exact only after a whole round of the seatings.
            if found.pairs % len(seatings) == 0 and found.verdict != "undecided":
                break
    return found


def _fixtures(pairs: int, seed: int, seatings: Sequence[tuple[int, ...]]) -> Iterator[Fixture]:
    """The new bot plays the odd games. In a seating, 0 is the bot on trial."""
    for pair in range(pairs):
        dice, seating = seed_of_game(pair + 1, seed), seatings[pair % len(seatings)]
        for side in (_NEW, _OLD):
            entrants = tuple(place + 1 if place else side for place in seating)
            yield Fixture(2 * pair + side + 1, dice, entrants)


def _in_pairs(results: Iterator[Result]) -> Iterator[tuple[Result, Result]]:
    """The pairs in their own order: taking the quickest first would bias the test."""
    early: dict[int, Result] = {}
    number = 1
    for result in results:
        early[result.fixture.number] = result
        while number in early and number + 1 in early:
            yield early.pop(number), early.pop(number + 1)
            number += 2


def _with_pair(found: Comparison, pair: tuple[Result, Result]) -> Comparison:
    scores = [found.new, found.old, *found.against]
    for result in pair:
        for entrant, score in zip(result.fixture.entrants, result.scores, strict=True):
            scores[entrant] = add_scores(scores[entrant], score)
    lead = (scores[_NEW].wins - found.new.wins) - (scores[_OLD].wins - found.old.wins)
    return Comparison(
        found.seed,
        scores[_NEW],
        scores[_OLD],
        tuple(scores[2:]),
        pairs=found.pairs + 1,
        only_new=found.only_new + (lead > 0),
        only_old=found.only_old + (lead < 0),
        capped=found.capped + sum(result.winner is None for result in pair),
        forfeits=first_forfeits(found.forfeits + pair[0].forfeits + pair[1].forfeits),
    )
