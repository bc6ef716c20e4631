"""What the terminal says of a table on the network, and the keys for its commands."""

from collections.abc import Callable
from functools import partial

import escale_core as core
from escale_core.display import Language


class TableTalk:
    """`keys` says whether commands can be typed, as on a full screen with a keyboard."""

    def __init__(self, visit: core.Visit, say: Language, *, keys: bool) -> None:
        self._visit, self._say, self._keys = visit, say, keys
        self._recaps = visit.news.recaps
        self._told: list[str] = []

    def notes(self) -> list[str]:
        """What stands in the game's way just now."""
        visit, news, say = self._visit, self._visit.news, self._say
        if news.over:
            return []
        if not visit.online:
            return [say("The link is down. Trying again...")]
        notes = [visit.refusal] if visit.refusal else []
        commands = self.commands()
        if news.paused:
            hint = say("To go on, type p and Enter.") if "p" in commands else ""
            notes.append(f"{say('The game is paused.')} {hint}".strip())
        elif self._replaced():
            hint = say("To take your seat back, type b and Enter.") if "b" in commands else ""
            notes.append(f"{say('A bot is playing for you.')} {hint}".strip())
        elif news.missing:
            name = news.seats[news.missing[0]].name
            hint = say("To seat a bot, type b and Enter.") if "b" in commands else ""
            notes.append(f"{say('Waiting for {name}.', name=name)} {hint}".strip())
        return notes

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
        if self._replaced():
            commands["b"] = partial(ask, "take_back")
        elif news.missing:
            commands["b"] = partial(ask, "stand_in", news.missing[0])
        return commands

    def recap_is_due(self) -> bool:
        """Whether the owner has run a recap since the last call."""
        before, self._recaps = self._recaps, self._visit.news.recaps
        return self._recaps > before

    def _replaced(self) -> bool:
        news = self._visit.news
        return any(news.seats[seat].stand_in for seat in news.yours)
