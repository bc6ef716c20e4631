"""Which try at a day's game counts. Once its dice are known, no other try may."""

from collections.abc import Collection, Iterable, Sequence

import attrs

from escale_core.play.settings import Player
from escale_core.play.solo.challenges import day_bots
from escale_core.play.solo.players import who
from escale_core.play.solo.summary import Summary

DayKey = tuple[str, str]  # A date, and a player's id.


@attrs.frozen
class Day:
    """How a player stands with a date's game.

    Attributes:
        counting: The try that counts, or will once it is finished.
        used_up: Whether none can count any more.
    """

    counting: Summary | None = None
    used_up: bool = False

    @property
    def result(self) -> Summary | None:
        """The try that counts, if it is finished."""
        return self.counting if self.counting and self.counting.winner is not None else None

    def is_lost_with(self, removed: Summary) -> bool:
        """Whether removing this record would hide that the dice are known."""
        return self.used_up or (removed == self.counting and removed.begun)


def is_day_game(game: Summary) -> bool:
    """Whether it is a day's game, against that day's opponents."""
    return bool(game.day) and game.seats == ("human", *day_bots(game.day))


def day_key(game: Summary, players: Sequence[Player]) -> DayKey:
    """Whose try it is, at which date. It stays theirs if their seat is given to a bot."""
    return game.day, game.people[0] if game.people else who(game, 0, players)


def days(
    games: Iterable[Summary], players: Sequence[Player], used_up: Collection[DayKey]
) -> dict[DayKey, Day]:
    """Each day that was tried. `games` go from the oldest, and `used_up` is what none can tell."""
    tries: dict[DayKey, list[Summary]] = {}
    for game in games:
        if game.day:
            tries.setdefault(day_key(game, players), []).append(game)
    found = {key: _day(games) for key, games in tries.items()}
    return found | dict.fromkeys(used_up, Day(used_up=True))


def _day(tries: list[Summary]) -> Day:
    fair = [game for game in tries if is_day_game(game) and not game.practice]
    for game in tries:
        if game.timed and (game.begun or game.turn > 1):
            return Day(game) if game in fair else Day(used_up=True)
        if game in fair and game.winner is not None:  # Of older records, the first finished.
            return Day(game)
    return Day(max(fair, key=lambda game: game.begun, default=None))
