"""Each player's level in the memory drill."""

import contextlib
from collections.abc import Sequence
from typing import Any

import escale_core as core
from escale_core.play.settings import Player
from escale_core.play.setup import plain
from escale_core.play.shelf import Shelf
from escale_core.play.solo.players import find

TOP_LEVEL = 12
_FORMAT = 2  # Format 1 knew players by name, and this one knows them by id.


def read_levels(data: Any, players: Sequence[Player]) -> dict[str, int]:
    """The good levels in the document, by player's id. Someone not remembered has the id `""`."""
    if not isinstance(data, dict) or not isinstance(data.get("levels"), dict):
        return {}
    levels = {}
    # In format 1 the latest comes last, so a renamed player has their latest level.
    for key, level in data["levels"].items():
        if type(level) is int and 1 <= level <= TOP_LEVEL:
            if data.get("format") == _FORMAT:
                levels[key] = level
            else:
                player = find(players, key)
                levels[plain(key) if player is None else player.id] = level
    return levels


class Levels:
    """The levels on a shelf that every window shares. One that cannot be read is the first."""

    def __init__(self, shelf: Shelf, players: Sequence[Player]) -> None:
        self._shelf, self._players = shelf, players
        self._unsaved: dict[str, int] = {}
        data = shelf.read("levels")
        if isinstance(data, dict) and data.get("format") == 1:
            with contextlib.suppress(core.SaveError):
                self._save()  # At once, before a player's name can change.

    def of(self, player: str) -> int:
        """The level that the player with this id has reached."""
        return self._all(self._shelf.read("levels")).get(player, 1)

    def remember(self, player: str, level: int) -> None:
        """Raises `SaveError` if it cannot be written; the level holds for now all the same."""
        self._unsaved[player] = level
        self._save()

    def _all(self, data: Any) -> dict[str, int]:
        return read_levels(data, self._players) | self._unsaved

    def _save(self) -> None:
        self._shelf.change("levels", lambda data: {"format": _FORMAT, "levels": self._all(data)})
        self._unsaved = {}
