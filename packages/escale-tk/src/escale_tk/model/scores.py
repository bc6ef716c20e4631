"""Wins, the ladder, the day's result and the evening's score, all worked out from the records."""

from collections.abc import Iterable, Sequence

from escale_core.display import Language
from escale_tk.model.challenges import STEPS, day_bots
from escale_tk.model.players import who
from escale_tk.model.settings import Player, plain
from escale_tk.model.summary import Summary

EVENING_GAP_SECONDS = 4 * 3600  # A longer break between two games begins a new evening.


class Scores:
    """Answers from the games that count: finished, not for practice, and not a day's second try."""

    def __init__(self, summaries: Iterable[Summary], players: Sequence[Player]) -> None:
        self._players = players
        self._games: list[Summary] = []
        self._days: dict[tuple[str, str], Summary] = {}
        for game in sorted(summaries, key=lambda game: game.played):
            if game.winner is None or game.practice:
                continue
            if is_day_game(game):
                first_try = self._days.setdefault((game.day, who(game, 0, players)), game)
                if first_try is not game:
                    continue
            self._games.append(game)

    def games(self, player: str) -> list[tuple[Summary, int]]:
        """The games of the player with this id, each with their seat, from the oldest."""
        return [
            (game, seat)
            for game in self._games
            for seat in range(len(game.seats))
            if player and who(game, seat, self._players) == player
        ]

    def wins(self, player: str) -> int:
        return sum(game.winner == seat for game, seat in self.games(player))

    def memory(self, player: str) -> list[float]:
        """Their share of right discs in each game, from the oldest."""
        shares = (game.memory(seat) for game, seat in self.games(player))
        return [share for share in shares if share is not None]

    def climbed(self, player: str) -> int:
        """The highest step of the ladder that they have won, or 0."""
        won = (ladder_step(game) for game, seat in self.games(player) if game.winner == seat)
        return max(won, default=0)

    def next_step(self, player: str) -> int:
        """The step that quick play sets, from 1. At the top, it stays the last."""
        return min(self.climbed(player) + 1, len(STEPS))

    def day_result(self, player: str, day: str) -> Summary | None:
        """Their first finished try at a date's game."""
        return self._days.get((day, player))

    def evening(self, last: Summary) -> list[int]:
        """The wins by seat, over the run of games at the same table that ends with `last`."""
        table, since = self._table(last), last.played
        wins = [0] * len(table)
        for game in reversed(self._games):
            if since - game.played > EVENING_GAP_SECONDS:
                break
            if game.played <= last.played and sorted(seated := self._table(game)) == sorted(table):
                assert game.winner is not None
                wins[table.index(seated[game.winner])] += 1
                since = game.played
        return wins

    def _table(self, game: Summary) -> list[str]:
        names = enumerate(game.players)
        return [who(game, seat, self._players) or plain(name) for seat, name in names]


def ladder_step(game: Summary) -> int:
    """The game's step of the ladder, or 0. It has none once a seat is given to someone else."""
    known = 1 <= game.ladder <= len(STEPS)
    return game.ladder if known and game.seats == ("human", *STEPS[game.ladder - 1].bots) else 0


def is_day_game(game: Summary) -> bool:
    """Whether it is a day's game, against that day's opponents."""
    return bool(game.day) and game.seats == ("human", *day_bots(game.day))


def day_outcome(game: Summary, say: Language) -> str:
    """How a day's game ended, in a few words."""
    if game.winner == 0:
        return say("Won on turn {turn}", turn=game.turn)
    return say("{home} of {discs} home", home=game.home[0], discs=game.discs)


def day_line(game: Summary, say: Language) -> str:
    """A day's result, to send to friends. It gives away no roll."""
    discs = "●" * game.home[0] + "○" * (game.discs - game.home[0])
    parts = [f"Escale {game.day} {discs}", day_outcome(game, say)]
    if (memory := game.memory(0)) is not None:
        parts.append(say("Memory: {percent}%", percent=round(100 * memory)))
    return " · ".join(parts)
