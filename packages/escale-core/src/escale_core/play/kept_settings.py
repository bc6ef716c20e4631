"""The settings and the players, on a shelf that other windows share."""

import contextlib
from typing import Any

import attrs

import escale_core as core
from escale_core.play.settings import FORMAT, Settings, merged, parse
from escale_core.play.shelf import Shelf
from escale_core.play.solo.players import from_last_table


class KeptSettings:
    """Writes each change at once, and leaves what other windows have changed.

    Attributes:
        damaged: Whether some or all of them were refused. The old ones are then set aside.
    """

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self._saved = Settings()
        self.now, self.damaged = self._parse(shelf.read("settings"))
        self._saved = self.now
        if self.damaged:
            self.change_quietly()  # Writes the values that were good.

    def change(self, **changes: Any) -> None:
        """Raises `SaveError` if they cannot be written; they hold for this run all the same."""
        both = self.now = attrs.evolve(self.now, **changes)

        def merge(data: Any) -> object:
            nonlocal both
            theirs, damaged = self._parse(data)
            if damaged:
                self.shelf.set_aside("settings")
            both = merged(self._saved, self.now, theirs)
            return {"format": FORMAT} | attrs.asdict(both)

        self.shelf.change("settings", merge)
        self.now = self._saved = _with_people(self.now, both)

    def change_quietly(self, **changes: Any) -> None:
        """As `change`, for what the player did not ask for: a failure is not worth telling."""
        with contextlib.suppress(core.SaveError):
            self.change(**changes)

    def remember_last_table(self) -> None:
        """Make a player of anyone who is named only at the last table."""
        if (known := from_last_table(self.now)) != self.now.players:
            self.change_quietly(players=known, player=self.now.player or known[0].id)

    def refresh(self) -> None:
        """Take in the players as other windows have left them."""
        theirs, _ = self._parse(self.shelf.read("settings"))
        self.now = _with_people(self.now, merged(self._saved, self.now, theirs))
        self._saved = _with_people(self._saved, theirs)

    def _parse(self, data: Any) -> tuple[Settings, bool]:
        return parse(data) if isinstance(data, dict) and data else (self._saved, data is not None)


def _with_people(settings: Settings, other: Settings) -> Settings:
    """A window keeps its own language, size, sound and chosen player while it is open."""
    return attrs.evolve(settings, players=other.players, table=other.table, taught=other.taught)
