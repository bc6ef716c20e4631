"""The people who are remembered: their names, and which seats of a record were theirs."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import attrs

from escale_core.display import FACES, Language
from escale_core.play.settings import Player, Settings, TableChoice
from escale_core.play.setup import plain
from escale_core.play.solo.summary import Summary


def find(players: Sequence[Player], name: str) -> Player | None:
    """The player who has this name, or else the one who had it first."""
    named = (player for player in players if plain(player.name) == plain(name))
    return next(named, None) or with_id(players, plain(name))


def with_id(players: Sequence[Player], wanted: str) -> Player | None:
    """The player with this id, if they are still remembered."""
    return next((player for player in players if player.id == wanted), None)


def current(settings: Settings) -> Player | None:
    """The player whose ladder and day's game the home screen shows."""
    return with_id(settings.players, settings.player) or next(iter(settings.players), None)


def alone(settings: Settings, say: Language) -> Player | None:
    """Who plays alone: a new, plain player if all were removed, and `None` for a newcomer."""
    if settings.player and not settings.players:
        return new_player(say.name_seats(["human"])[0], settings)
    return current(settings)


def who(summary: Summary, seat: int, players: Sequence[Player]) -> str:
    """The id of the person in a seat, or `""` for a guest or a bot."""
    if summary.seats[seat] != "human":
        return ""
    if summary.people is not None:
        return summary.people[seat]
    name = summary.players[seat]
    player = with_id(players, plain(name)) or find(players, name)
    return plain(name) if player is None else player.id


def ids_at(seats: Sequence[str], players: Sequence[Player]) -> list[str]:
    """The ids for a new table, whose seats are as a `Room` takes them."""
    ids = {f"human:{plain(player.name)}": player.id for player in players}
    return [ids.get(plain(seat), "") for seat in seats]


def new_player(name: str, settings: Settings) -> Player:
    """A player with an id of their own and, while any is left, a face of their own."""
    ids = {player.id for player in settings.players}
    tries = (plain(name) + (f" {number}" if number > 1 else "") for number in count(1))
    return Player(
        name, free_face(settings), settings.fading_colours, next(i for i in tries if i not in ids)
    )


def free_face(settings: Settings) -> str:
    """The face that the fewest players have."""
    return min(FACES, key=[player.face for player in settings.players].count)


def with_player(settings: Settings, player: Player) -> dict[str, Any]:
    """The changes to the settings that add a player, or replace the one with the same id."""
    old = with_id(settings.players, player.id)
    if old is None:
        return {"players": (*settings.players, player), "player": settings.player or player.id}
    seat = {f"human:{old.name}": f"human:{player.name}"}
    return {
        "players": tuple(player if other == old else other for other in settings.players),
        "table": _reseated(settings.table, seat),
    }


def without_player(settings: Settings, player: Player) -> dict[str, Any]:
    """The changes to the settings that forget a player. A guest takes their seat."""
    return {
        "players": tuple(other for other in settings.players if other.id != player.id),
        "table": _reseated(settings.table, {f"human:{player.name}": "human"}),
    }


def from_last_table(settings: Settings) -> tuple[Player, ...]:
    """The players, with anyone else who is named at the last table, as the first release did."""
    for seat in settings.table.seats:
        name = seat.removeprefix("human:")
        if name != seat and plain(name) not in ("", *(plain(p.name) for p in settings.players)):
            settings = attrs.evolve(
                settings, players=(*settings.players, new_player(name, settings))
            )
    return settings.players


def _reseated(table: TableChoice, changes: dict[str, str]) -> TableChoice:
    return attrs.evolve(table, seats=tuple(changes.get(seat, seat) for seat in table.seats))
