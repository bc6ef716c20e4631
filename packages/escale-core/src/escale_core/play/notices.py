"""What stands in the way of a game on the network, and what can be done about it."""

from typing import Any

import attrs

import escale_core as core
from escale_core.display import Language


@attrs.frozen
class Notice:
    """A line about the table, and perhaps a button: its label, and its `Visit.ask`."""

    words: str
    label: str = ""
    command: tuple[Any, ...] | None = None


def has_say(news: core.TableNews) -> bool:
    """Whether this screen may pause, seat a bot or ask for a rematch. A spectator may not."""
    return bool(news.yours) or news.owner


def notices(visit: core.Visit, say: Language) -> list[Notice]:
    """What there is to say, with the most pressing first."""
    news = visit.news
    if news.over:
        return []
    if not visit.online:
        return [Notice(say("The link is down. Trying again..."))]
    found = [Notice(visit.refusal)] if visit.refusal else []
    if news.paused:
        found.append(Notice(say("The game is paused."), say("Keep playing"), ("resume",)))
    elif any(news.seats[seat].stand_in for seat in news.yours):
        words = say("A bot is playing for you.")
        found.append(Notice(words, say("Take my seat back"), ("take_back",)))
    elif news.missing:
        name = news.seats[seat := news.missing[0]].name
        away, idle = say("{name} is away.", name=name), say("Waiting for {name}.", name=name)
        words = away if news.seats[seat].away else idle
        found.append(Notice(words, say("Seat a bot"), ("stand_in", seat)))
    return found if has_say(news) else [Notice(notice.words) for notice in found]
