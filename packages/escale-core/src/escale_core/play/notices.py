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
    if news.recapping:
        words = say("The others are still watching the recap.")
        found.append(Notice(words, say("Keep playing"), ("resume",)))
    elif news.paused:
        found.append(Notice(say("The game is paused."), say("Keep playing"), ("resume",)))
    elif any(news.seats[seat].stand_in for seat in news.yours):
        words = say("A bot is playing for you.")
        found.append(Notice(words, say("Take my seat back"), ("take_back",)))
    elif news.missing:
        name = news.seats[seat := news.missing[0]].name
        away, idle = say("{name} is away.", name=name), say("Waiting for {name}.", name=name)
        words = away if news.seats[seat].away else idle
        still_here = not (news.seats[seat].away or news.seats[seat].idle)
        remedy = Notice(words, say("Seat a bot"), ("stand_in", seat))
        found.append(Notice(words) if still_here else remedy)
    for each in news.seats:
        if each.open and news.started:
            words = say("The seat of {name} is free.", name=each.name)
            found.append(Notice(f"{words} {news.link}"))
    return found if has_say(news) else [Notice(notice.words) for notice in found]


def seats_to_offer(news: core.TableNews) -> list[int]:
    """Those whose people have been gone so long that someone else may take them."""
    gone = [number for number, seat in enumerate(news.seats) if seat.may_open and not seat.open]
    return gone if has_say(news) else []
