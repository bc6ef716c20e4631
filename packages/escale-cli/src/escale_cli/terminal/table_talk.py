"""What the terminal says of a table on the network, and the keys for its commands."""

from collections.abc import Callable
from functools import partial

import escale_core as core
from escale_core.display import Language
from escale_core.play.notices import notices, seats_to_offer


class TableTalk:
    """`keys` says whether commands can be typed, as on a full screen with a keyboard."""

    def __init__(self, visit: core.Visit, say: Language, *, keys: bool) -> None:
        self._visit, self._say, self._keys = visit, say, keys
        self._recaps = visit.news.recaps
        self._told: list[str] = []

    def notes(self) -> list[str]:
        """What stands in the game's way just now."""
        say, typed = self._say, bool(self.commands())
        hints = {
            "resume": say("To go on, type p and Enter."),
            "take_back": say("To take your seat back, type b and Enter."),
            "stand_in": say("To seat a bot, type b and Enter."),
        }
        offers = [
            say(
                "To offer the seat of {name}, type f and Enter.",
                name=self._visit.news.seats[seat].name,
            )
            for seat in seats_to_offer(self._visit.news)[: int(typed)]
        ]
        notes = [
            f"{notice.words} {hints[notice.command[0]]}"
            if typed and notice.command
            else notice.words
            for notice in notices(self._visit, say)
        ]
        return notes + offers

    def new_notes(self) -> list[str]:
        """The notes that were not there at the last call, for a game that is told line by line."""
        before, self._told = self._told, self.notes()
        new = [note for note in self._told if note not in before]
        return [self._say("The game goes on.")] if before and not self._told else new

    def commands(self) -> dict[str | None, Callable[[], None]]:
        """What each key does now."""
        ask, news = self._visit.ask, self._visit.news
        if not (self._keys and news.yours):
            return {}
        commands: dict[str | None, Callable[[], None]] = {
            "p": partial(ask, "resume" if news.paused else "pause")
        }
        for notice in notices(self._visit, self._say):
            if notice.command and notice.command != ("resume",):
                commands["b"] = partial(ask, *notice.command)
        for seat in seats_to_offer(news)[:1]:
            commands["f"] = partial(ask, "open_seat", seat)
        return commands

    def recap_is_due(self) -> bool:
        """Whether the owner has run a recap since the last call."""
        before, self._recaps = self._recaps, self._visit.news.recaps
        return self._recaps > before
