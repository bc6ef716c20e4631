"""Plays some of a tournament's games, in a worker."""

from collections import Counter
from hashlib import blake2b
from time import perf_counter

import attrs

from escale_core._engine.board import Rules
from escale_core._engine.dice import SEED_BITS
from escale_core._engine.events import MoveChallenged
from escale_core._engine.game import Game
from escale_core._errors import BotError, TurnLimitError
from escale_core._hosting.host import Host
from escale_core._hosting.seating import SeatSpec, default_names, find_bot
from escale_core._hosting.table import Table, time_spent
from escale_core._records.text import dumps
from escale_core._study.slips import find_slips
from escale_core._study.standings import Forfeit, Score, Standings, combine


@attrs.frozen
class Plan:
    """What a worker needs to play. It is pickled, so a bot from a file is given by its path."""

    bots: tuple[SeatSpec, ...]
    labels: tuple[str, ...]
    rules: Rules
    seed: int
    max_turns: int
    keep_records: bool

    def empty_standings(self) -> Standings:
        return Standings(self.seed, 0, tuple(map(Score, self.labels)))


@attrs.frozen
class Batch:
    """What a worker sends back."""

    standings: Standings
    records: dict[int, str]
    seconds: float


def play_batch(plan: Plan, numbers: range) -> Batch:
    """Play the games with these numbers."""
    began, host = perf_counter(), Host(installed=False)
    finder = Host() if any(isinstance(bot, str) for bot in plan.bots) else host
    plan = attrs.evolve(plan, bots=tuple(find_bot(bot, finder) for bot in plan.bots))
    standings, records = plan.empty_standings(), {}
    for number in numbers:
        game, result = _play(plan, number, host)
        standings = combine(standings, result)
        if plan.keep_records:
            records[number] = dumps(game)
    return Batch(standings, records, perf_counter() - began)


def _play(plan: Plan, number: int, host: Host) -> tuple[Game, Standings]:
    """Play one game, and return it with its standings. Its number fixes its seed and seats."""
    digest = blake2b(b"game %d of %d" % (number, plan.seed), digest_size=8).digest()
    seed = int.from_bytes(digest, "big") >> (64 - SEED_BITS)
    count = len(plan.bots)
    entrants = [(seat + number - 1) % count for seat in range(count)]
    labels = [plan.labels[entrant] for entrant in entrants]
    game = Game.new(
        default_names(labels), seed=seed, meta={"seats": labels}, **attrs.asdict(plan.rules)
    )
    scores = list(map(Score, plan.labels))
    try:
        table = Table(game, [plan.bots[entrant] for entrant in entrants], host=host)
        table.play(plan.max_turns)
    except TurnLimitError:
        return game, Standings(plan.seed, 1, tuple(scores), capped=1)
    except BotError as error:
        scores[entrants[error.seat]] = Score(labels[error.seat], forfeits=1)
        forfeit = Forfeit(number, seed, tuple(labels), error.seat, str(error), dumps(game))
        return game, Standings(plan.seed, 1, tuple(scores), forfeits=(forfeit,))
    events = game.events
    slips = Counter((slip.seat, slip.kind) for slip in find_slips(events))
    challenges = Counter(event.seat for event in events if type(event) is MoveChallenged)
    for seat, entrant in enumerate(entrants):
        decisions, seconds = time_spent(table, seat)
        scores[entrant] = Score(
            labels[seat],
            games=1,
            wins=int(game.winner == seat),
            wrong_discs=slips[seat, "wrong_disc"],
            right_challenges=challenges[seat] - slips[seat, "false_accusation"],
            false_accusations=slips[seat, "false_accusation"],
            missed_challenges=slips[seat, "missed_challenge"],
            decisions=decisions,
            seconds=seconds,
        )
    return game, Standings(plan.seed, 1, tuple(scores))
