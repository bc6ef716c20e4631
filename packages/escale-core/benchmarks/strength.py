"""Measure the bots against each other, and check the review's estimates against real results.

Exits with 1 if a target is missed. `--scale` shrinks every run, and then checks no target.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from typing import Any

import escale_core
from escale_core import Action, Allow, Game, Host, Score, SkipPeek, Table, View
from escale_core._study.slips import find_slips
from escale_core.bots import Forgetting
from escale_core.bots._plain import Easy
from escale_core.bots._strong import Expert

UNUSUAL_TABLES = [
    (2, 4, 1, "lose_turn"), (2, 5, 2, "skip_next"), (2, 8, 5, "lose_turn"),
    (2, 20, 2, "lose_turn"), (2, 20, 5, "skip_next"), (3, 3, 1, "lose_turn"),
    (3, 7, 3, "skip_next"), (3, 5, 3, "lose_turn"), (3, 14, 4, "lose_turn"),
    (4, 3, 2, "lose_turn"), (4, 6, 5, "skip_next"), (4, 20, 5, "lose_turn"),
]  # fmt: skip
own_host = cache(partial(Host, installed=False))


class HonestExpert(Expert):
    """The expert, with its bluffs turned off."""

    bluffs = False


class Distracted(Easy):
    """A stand-in for a child: forgets twice as fast as easy, and never peeks or challenges."""

    forgetting = Forgetting(time=0.07, jump=0.24, crowd=0.2)

    def peek(self, view: View) -> Action:
        return SkipPeek()

    def answer(self, view: View) -> Action:
        return Allow()


class Run:
    def __init__(self, pool: Executor, scale: float) -> None:
        self.pool, self.scale, self.missed = pool, scale, []

    def games(self, count: int) -> int:
        return max(round(count * self.scale), 6)

    def match(self, bots: Sequence[Any], games: int, target: float = 0, **options: Any) -> Score:
        games = self.games(games)
        result = escale_core.tournament(bots, games, seed=1, executor=self.pool, **options)
        score, (low, high) = result.scores[0], result.scores[0].interval
        title = " ".join(
            [*(s.bot for s in result.scores), *(f"{k}={v}" for k, v in options.items())]
        )
        print(
            f"{title}: {score.rate:.1%} ({low:.1%} to {high:.1%}) of {games:,}; per game "
            f"{score.wrong_discs / games:.2f} wrong, {score.right_challenges / games:.2f} right "
            f"and {score.false_accusations / games:.2f} false challenges",
            flush=True,
        )
        self.expect(score.rate >= target and score.games == games, title)
        return score

    def expect(self, holds: bool, what: str) -> None:
        if not holds and self.scale >= 1:
            self.missed.append(what)

    def each_seed(self, job: Callable[[int], Any], count: int) -> list[Any]:
        return list(self.pool.map(job, range(self.games(count)), chunksize=50))


def ladder(run: Run) -> None:
    for level, below in (("easy", "random"), ("medium", "easy"), ("hard", "medium")):
        run.match([level, below, below], 5000, 0.42)
    run.match(["expert", "hard", "hard"], 5000, 0.42)
    for level in ("easy", "medium", "hard"):
        run.match([level] * 3, 3000)
    timid = run.match(["easy", "rear", "rear"], 3000)
    run.expect(timid.false_accusations <= 0.5 * timid.games, "easy's false accusations")
    run.match([Distracted, "easy"], 3000)


def _choice_times(players: int, seed: int) -> list[float]:
    table, times = Table.new(["expert"] * players, seed=seed, host=own_host()), []
    while table.game.winner is None:
        view = table.game.view(table.game.mover)
        began = time.perf_counter()
        table.step()
        if view.phase == "move" and view.travel is None and len(view.actions) > 1:
            times.append(time.perf_counter() - began)
    return times


def expert(run: Run) -> None:
    for players, target in ((3, 0.445), (4, 0.39)):
        run.match(["expert"] + ["rear"] * (players - 1), 50_000, target)
        times = [t for game in run.each_seed(partial(_choice_times, players), 300) for t in game]
        print(f"  {1000 * statistics.mean(times):.2f} ms for each choice of disc")
        run.expect(statistics.mean(times) <= 0.005, "time for a choice")


def tables(run: Run) -> None:
    for players, gap, discs, penalty in UNUSUAL_TABLES:
        bots, games = ["expert"] + ["rear"] * (players - 1), 1000 if gap * discs > 50 else 4000
        score = run.match(bots, games, gap=gap, discs=discs, penalty=penalty)
        run.expect(score.interval[1] >= 1 / players, f"expert at {players, gap, discs}")


def _bluffing_gain(seed: int) -> tuple[int, int]:
    seat = seed % 3

    def play(bot: type[Expert]) -> Game:
        seats = [bot if place == seat else "medium" for place in range(3)]
        table = Table.new(seats, seed=seed, host=own_host())
        table.play()
        return table.game

    game = play(Expert)
    bluffed = any(s.seat == seat and s.kind == "wrong_disc" for s in find_slips(game.events))
    honest = play(HonestExpert) if bluffed else game  # With no bluff it is the same game.
    return int(game.winner == seat), int(honest.winner == seat)


def bluffs(run: Run) -> None:
    """The same seeds for both, so that a game differs only from the first bluff on."""
    pairs = run.each_seed(_bluffing_gain, 40_000)
    gains = [bluffing - honest for bluffing, honest in pairs]
    gain, reach = statistics.mean(gains), 1.96 * statistics.stdev(gains) / len(gains) ** 0.5
    bluffing, honest = (statistics.mean(column) for column in zip(*pairs, strict=True))
    print(
        f"against two medium, over {len(pairs):,} seeds: bluffing {bluffing:.2%}, honest "
        f"{honest:.2%}, a gain of {100 * gain:.2f} ± {100 * reach:.2f} points"
    )
    run.expect(gain > reach, "bluffing")


def _reviewed(options: dict[str, int], seed: int) -> tuple[list[tuple[float, bool]], float]:
    table = Table.new(["expert"] * (2 + seed % 3), seed=seed, host=own_host(), **options)
    winner, review = table.play(), escale_core.analyse(table.game)
    rated = [(c, seat == winner) for row in review.chances[:-1] for seat, c in enumerate(row)]
    return rated, review.players[0].luck


def calibration(run: Run) -> None:
    for options in ({}, {"gap": 9, "discs": 2}):
        games = run.each_seed(partial(_reviewed, options), 12_000)
        rated = [pair for pairs, _ in games for pair in pairs]
        print(f"{len(games):,} games of expert self-play, {options or 'usual tables'}")
        for tenth in range(11):
            band = [(chance, won) for chance, won in rated if round(chance * 10) == tenth]
            if band:
                said, won = (statistics.mean(column) for column in zip(*band, strict=True))
                print(f"  rated {said:.1%}, won {won:.1%}, of {len(band):,}")
                run.expect(bool(options) or abs(said - won) < 0.03, f"calibration at {said:.0%}")
        luck = [luck for _, luck in games]
        mean, reach = statistics.mean(luck), 1.96 * statistics.stdev(luck) / len(luck) ** 0.5
        print(f"  the first player's mean luck: {100 * mean:+.2f} ± {100 * reach:.2f} points")
        run.expect(abs(mean) < 1.5 * reach, "luck")


def main() -> None:
    parts = {part.__name__: part for part in (ladder, expert, tables, bluffs, calibration)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--scale", type=float, default=1.0)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        run = Run(pool, options.scale)
        for name in options.parts or parts:
            parts[name](run)
    if run.missed:
        raise SystemExit(f"missed: {'; '.join(run.missed)}")


if __name__ == "__main__":
    main()
