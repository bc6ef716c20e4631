"""Wins, the ladder, the day's result and the evening's score, all worked out from the records."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from itertools import count

from escale_core.display import Language
from escale_core.play import head_starts
from escale_core.play.settings import Player
from escale_core.play.setup import plain
from escale_core.play.solo.challenges import STEPS
from escale_core.play.solo.day_tries import Day, DayKey, day_key, days
from escale_core.play.solo.players import who
from escale_core.play.solo.summary import Summary

EVENING_GAP_SECONDS = 4 * 3600  # A longer time between two games' starts begins a new evening.


class Scores:
    """Answers from the games that count: finished, not for practice, and not a day's second try."""

    def __init__(
        self,
        summaries: Iterable[Summary],
        players: Sequence[Player],
        used_up: Collection[DayKey] = (),
    ) -> None:
        self._players = players
        # A practice game has the time of the game that it was copied from.
        games = sorted(summaries, key=lambda game: (game.started, game.practice, game.record))
        self._days = days(games, players, used_up)
        self._games = [game for game in games if self._counts(game)]

    def games(self, player: str) -> list[tuple[Summary, int]]:
        """The games of the player with this id, each with their seat, from the oldest."""
        return [
            (game, seat)
            for game in self._games
            for seat in range(len(game.seats))
            if player and who(game, seat, self._players) == player
        ]

    def wins(self, player: str) -> int:
        return sum(game.won_by(seat) for game, seat in self.games(player))

    def memory(self, player: str) -> list[float]:
        """Their share of right discs in each game, from the oldest."""
        shares = (game.memory(seat) for game, seat in self.games(player))
        return [share for share in shares if share is not None]

    def climbed(self, player: str) -> int:
        """The highest step of the ladder that they have won, or 0."""
        won = (game.opens for game, seat in self.games(player) if game.won_by(seat))
        return max(won, default=0)

    def next_step(self, player: str) -> int:
        """The step that quick play sets, from 1. At the top, it stays the last."""
        return min(self.climbed(player) + 1, len(STEPS))

    def day(self, player: str, day: str) -> Day:
        """How they stand with a date's game."""
        return self._days.get((day, player), Day())

    def day_of(self, game: Summary) -> Day:
        """The same, for the player and the date of a try."""
        return self._days.get(day_key(game, self._players), Day())

    def streak(self, player: str, today: str) -> int:
        """The days in a row whose game they have finished. Until today's is, it ends yesterday."""

        def played(day: date) -> bool:
            return self.day(player, day.isoformat()).result is not None

        last = date.fromisoformat(today)
        last -= timedelta(not played(last))
        return next(days for days in count() if not played(last - timedelta(days)))

    def household(self, day: str) -> list[tuple[Player, Summary]]:
        """The players who have finished a date's game, the best result first."""
        results = ((player, self.day(player.id, day).result) for player in self._players)
        return sorted(
            ((player, game) for player, game in results if game is not None),
            key=lambda each: (-each[1].won_by(0), -each[1].home[0], each[1].turn),
        )

    def run(self, player: str, last: Summary) -> int:
        """Their wins in a row up to `last`, or their losses as a negative, with its head start."""
        run, given = 0, None
        for game, seat in self.games(player):
            if game.started <= last.started and not (game.ladder or game.day):
                run = head_starts.run_after(
                    run * (given == game.head_start[seat]), game.won_by(seat)
                )
                given = game.head_start[seat]
        return run

    def evening(self, last: Summary) -> list[int]:
        """The wins by seat, over the run of games at the same table that ends with `last`."""
        table, since = self._table(last), last.started
        wins = [0] * len(table)
        for game in reversed(self._games):
            if since - game.started > EVENING_GAP_SECONDS:
                break
            if game.started <= last.started and sorted(seated := self._table(game)) == sorted(
                table
            ):
                assert game.winner is not None
                wins[table.index(seated[game.winner])] += game.own_win
                since = game.started
        return wins

    def _counts(self, game: Summary) -> bool:
        if game.winner is None or game.practice:
            return False
        return not game.day or self.day_of(game).counting is game

    def _table(self, game: Summary) -> list[str]:
        names = enumerate(game.players)
        return [who(game, seat, self._players) or plain(name) for seat, name in names]


def climbs(game: Summary) -> bool:
    """Whether the game leads to the ladder's next step."""
    return 0 < game.ladder < len(STEPS) and game.won_by(0) and not game.practice


def day_outcome(game: Summary, say: Language) -> str:
    """How a day's game ended, in a few words."""
    if game.won_by(0):
        return say("Won on turn {turn}", turn=game.turn)
    if game.winner == 0:
        return say("Finished by a bot")
    return say("{home} of {discs} home", home=game.home[0], discs=game.discs)


def day_line(game: Summary, say: Language) -> str:
    """A day's result, to send to friends. It gives away no roll."""
    discs = "●" * game.home[0] + "○" * (game.discs - game.home[0])
    parts = [f"Escale {game.day} {discs}", day_outcome(game, say)]
    if (memory := game.memory(0)) is not None:
        parts.append(say("Memory: {percent}%", percent=round(100 * memory)))
    return " · ".join(parts)


def day_news(scores: Scores, player: str, day: str, say: Language) -> list[str]:
    """A player's streak, and how the others at home did on that date."""
    lines = [
        f"{other.name} · {day_outcome(game, say)}"
        for other, game in scores.household(day)
        if other.id != player
    ]
    return (
        [streak_words(streak, say), *lines] if (streak := scores.streak(player, day)) > 1 else lines
    )


def streak_words(days: int, say: Language) -> str:
    return say("{count} days in a row", count=days)
