"""The games on a shelf: which to continue, what they score, and what uses up a day's game."""

from __future__ import annotations

import contextlib
import re
import time
from collections.abc import Sequence
from typing import Any

import attrs

import escale_core as core
from escale_core import rooms
from escale_core.play import Progress, head_starts
from escale_core.play.settings import Player
from escale_core.play.setup import open_room
from escale_core.play.shelf import Shelf
from escale_core.play.solo.day_tries import DayKey, day_key
from escale_core.play.solo.new_games import as_practice
from escale_core.play.solo.players import who, with_id
from escale_core.play.solo.scores import EVENING_GAP_SECONDS, Scores
from escale_core.play.solo.summaries import Summaries
from escale_core.play.solo.summary import DAY, LADDER, RUNG, Summary, start_time, summarise

_GAMES_OF_A_RUN = 60  # No older ones are read to find who keeps losing.

_RECENT = 20
_BIG_BYTES = 500_000
_BATCH = 10


def _unwatched(done: int, total: int) -> None:
    """Takes the progress that nobody shows."""


class Library:
    """Any method may read many records, so call it where it holds up no screen."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.summaries = shelf, Summaries(shelf)

    def room(
        self,
        game: core.Game,
        seats: Sequence[str],
        host: core.Host,
        countdown: int,
        record: str | None = None,
    ) -> rooms.Room:
        """A room that saves each move, in the game's `record` or else in a new one."""
        game = host.note_seats(game, seats)
        store = self.shelf.store(game, record)
        return open_room(game, seats, store, host, rooms.Timing(countdown=countdown))

    def to_continue(self, records: Sequence[str]) -> Summary | None:
        """The latest of the recent games that a person has begun and left unfinished."""
        games = map(self.summaries.of, records[:_RECENT])
        return next((game for game in games if game and game.winner is None and game.begun), None)

    def each(self, records: Sequence[str], progress: Progress = _unwatched) -> list[Summary]:
        """The summaries of those records that can be read."""
        found = []
        try:
            for done, record in enumerate(records):
                progress(done, len(records))
                found.append(self.summaries.of(record))
        finally:
            self.summaries.save()
        return [summary for summary in found if summary is not None]

    def challenges(self, records: Sequence[str], progress: Progress) -> list[Summary]:
        """The games of the ladder and of the day. Of other records, only a line is read."""
        noted = re.compile(f'"({RUNG}|{LADDER}|{DAY})"').search
        likely = [r for r in records if r in self.summaries or noted(self.shelf.first_line(r))]
        return [game for game in self.each(likely, progress) if game.ladder or game.day]

    def scores(self, players: Sequence[Player], progress: Progress = _unwatched) -> Scores:
        """The scores of the ladder and of the days' games."""
        return self.scores_of(self.challenges(self.shelf.records(), progress), players)

    def scores_of(self, games: Sequence[Summary], players: Sequence[Player]) -> Scores:
        """The scores of these games. It reads no record."""
        return Scores(games, players, used_days(self.shelf.read("used_days")))

    def with_neighbours(
        self, game: core.Game | core.Log, record: str | None, progress: Progress = _unwatched
    ) -> list[Summary]:
        """A finished game's summary, and then those of the games that may bear on its score."""
        this = (self.summaries.of(record) if record else None) or summarise(game, time.time())
        records = [other for other in self.shelf.records() if other != record]
        if this.day:
            return [this, *self.challenges(records, progress)]
        games, since = [this], this.started
        for done, name in enumerate([] if this.ladder or this.practice else self.by_start(records)):
            progress(done, len(records))
            if (other := self.summaries.of(name)) is not None:
                if since - other.started > EVENING_GAP_SECONDS:
                    break
                games.append(other)
                since = min(since, other.started)
        return games

    def offers(self, game: Summary, players: Sequence[Player]) -> list[Player]:
        """After this game, each player whose head start should change, with the new one."""
        if game.ladder or game.day or game.practice:
            return []
        recent = self.each(self.shelf.records()[:_GAMES_OF_A_RUN])
        scores, offers = self.scores_of(recent, players), []
        for seat, given in enumerate(game.head_start):
            if (player := with_id(players, who(game, seat, players))) is not None:
                discs = head_starts.advised(given, scores.run(player.id, game), game.discs)
                if given != discs != player.head_start:
                    offers.append(attrs.evolve(player, head_start=discs))
        return offers

    def by_start(self, records: Sequence[str], *, by_name: bool = False) -> list[str]:
        """The latest begun first, with only their first lines read. `by_name` reads nothing."""

        def started(record: str) -> float:
            line = "" if by_name else self.shelf.first_line(record)
            noted, stamp = re.search('"started": *"([ -~]*?)"', line), self.shelf.stamp(record)
            return start_time(noted and noted[1], record, stamp.time / 1e9) if stamp else 0

        return sorted(records, key=started, reverse=True)

    def reading_order(self, records: Sequence[str]) -> list[list[str]]:
        """The records in batches: small ones first, so that a big one holds up no other."""
        small: list[str] = []
        big: list[str] = []
        for record in records:
            stamp = self.shelf.stamp(record)
            (big if stamp and stamp.size > _BIG_BYTES else small).append(record)
        batches = [small[start : start + _BATCH] for start in range(0, len(small), _BATCH)]
        return batches + [[record] for record in big]

    def mark_as_seen(self, game: core.Game, record: str | None) -> core.Game:
        """The game with a note that its colours were seen. Any `record` gets the note too."""
        seen = as_practice(game, "seen")
        if record is not None:
            self.shelf.store(seen, record).close()
        return seen

    def note_practice(
        self, game: core.Game | core.Log, record: str | None, players: Sequence[Player]
    ) -> None:
        """Use up a day's game that is about to be shown, unless it has a result or is the try."""
        shown = summarise(game, 0)
        day = self.scores(players).day_of(shown)
        if (
            shown.day
            and day.result is None
            and not (day.counting and day.counting.record == record)
        ):
            # Where nothing can be saved, the game must still be able to go on in a copy.
            with contextlib.suppress(core.SaveError):
                self.use_up(day_key(shown, players))

    def remove(self, record: str, players: Sequence[Player]) -> None:
        """Delete a record. Raises `SaveError` if it is in play, or cannot go."""
        with contextlib.suppress(core.RecordError):  # Nobody is playing a damaged record.
            self.shelf.store(self.shelf.load(record).game, record).close()
        game = self.summaries.of(record)
        if game and game.day and self.scores(players).day_of(game).is_lost_with(game):
            self.use_up(day_key(game, players))
        self.shelf.remove(record)

    def use_up(self, key: DayKey) -> None:
        """Note that no try of this player's at this date counts, though no record says so."""
        self.shelf.change(
            "used_days", lambda data: {"format": 1, "used": sorted(used_days(data) | {key})}
        )


def used_days(data: Any) -> set[DayKey]:
    """Those that can be read."""
    match data:
        case {"used": list(entries)}:
            pairs = (entry for entry in entries if isinstance(entry, list) and len(entry) == 2)
            return {(day, who) for day, who in pairs if type(day) is type(who) is str}
    return set()
