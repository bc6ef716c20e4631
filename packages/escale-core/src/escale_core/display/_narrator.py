"""Events, told in sentences."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import attrs

from escale_core._engine import events as ev
from escale_core._engine.position import Position
from escale_core.display._language import Language, as_language


@attrs.frozen
class Moment:
    """An event, with the positions before and after it, and a sentence that tells it.

    Attributes:
        event: What happened.
        before: The position before it; for the first event, the same as `after`.
        after: The position after it. It has every colour: draw `after.view(seat)`.
        sentence: The event in words.
    """

    event: ev.Event
    before: Position
    after: Position
    sentence: str

    @property
    def notable(self) -> bool:
        """Whether it is worth telling: not a turn's start, an allowed move or a skipped peek."""
        return not isinstance(self.event, ev.TurnStarted | ev.MoveAllowed | ev.PeekSkipped)

    def track(self, seat: int | None = None) -> dict[int, int | None]:
        """As `after.view(seat).track`, plus the disc that a challenge has just shown to all."""
        track = self.after.view(seat).track
        if isinstance(self.event, ev.MoveChallenged) and self.after.travel is not None:
            track[self.after.travel.space] = self.event.owner
        return track


class Narrator:
    """Follows a log or a seat's stream, and tells no more than the events hold.

    Args:
        language: A `Language` or its code; by default English.
    """

    def __init__(self, language: Language | str | None = None) -> None:
        self._language = as_language(language)
        self._position: Position | None = None

    def tell(self, event: ev.Event) -> Moment:
        """Take in the next event. `GameStarted` begins anew."""
        if self._position is None or isinstance(event, ev.GameStarted):
            before = after = Position.from_events([event])
        else:
            before, after = self._position, self._position.apply(event)
        self._position = after
        return Moment(event, before, after, _sentence(event, before, self._language))


def by_turn(moments: Iterable[Moment]) -> list[list[Moment]]:
    """A game's moments in groups: the set-up, then each turn."""
    return [list(group) for _, group in groupby(moments, lambda moment: moment.after.turn)]


def _starting_discs(start: Position, say: Language) -> Iterator[str]:
    """Sentences that say which discs start where. There are none if all are in reserve."""
    for seat, name in enumerate(start.board.players):
        if spaces := [str(space) for space, owner in start.track.items() if owner == seat]:
            yield say.plural(
                "{name} has a disc on {spaces}.", "{name} has discs on {spaces}.",
                len(spaces), name=name, spaces=", ".join(spaces),
            )  # fmt: skip
        if start.centre[seat]:
            yield say.plural(
                "{name} has {count} disc in the centre.", "{name} has {count} discs in the centre.",
                start.centre[seat], name=name,
            )  # fmt: skip
        if seat in start.skips:
            yield say("{name} will miss a turn.", name=name)


def _sentence(event: ev.Event, before: Position, say: Language) -> str:
    names, entries = before.board.players, before.board.entries
    mover = names[before.mover]
    match event:
        case ev.GameStarted():
            seats = ", ".join(f"{name} ({say.colour(seat)})" for seat, name in enumerate(names))
            table = say("At the table: {seats}. {name} starts.", seats=seats, name=mover)
            return " ".join([table, *_starting_discs(before, say)])
        case ev.TurnStarted() if before.extra_turn:
            return say("{name} plays again.", name=mover)
        case ev.TurnStarted():
            return say("It is {name}'s turn.", name=names[event.seat])
        case ev.DieRolled():
            return say("{name} rolls a {value}.", name=mover, value=event.value)
        case ev.DiscPeeked(owner=int(owner)):
            return say(
                "{name} peeks at the disc on {space}: it is {owner}'s.",
                name=mover, space=event.space, owner=names[owner],
            )  # fmt: skip
        case ev.DiscPeeked():
            return say("{name} peeks at the disc on {space}.", name=mover, space=event.space)
        case ev.PeekSkipped():
            return say("{name} does not peek.", name=mover)
        case ev.DiscMoved(home=True):
            return say("{name} takes the disc on {origin} home.", name=mover, origin=event.origin)
        case ev.DiscEntered() | ev.DiscMoved():
            if isinstance(event, ev.DiscEntered):
                text = say("{name} enters a disc on {to}.", name=mover, to=event.to)
            else:
                text = say(
                    "{name} moves a disc from {origin} to {to}.",
                    name=mover, origin=event.origin, to=event.to,
                )  # fmt: skip
            return f"{text} {say('That is an entry: roll again.')}" if event.to in entries else text
        case ev.MoveAllowed():
            return say("{name} allows the move.", name=names[event.seat])
        case ev.MoveChallenged():
            cry = say('{name}: "Stop! That\'s not yours!"', name=names[event.seat])
            if event.owner == before.mover:
                return f"{cry} " + say("But it is, so {name} gets an extra turn.", name=mover)
            return f"{cry} " + say("Right: it is {owner}'s.", owner=names[event.owner])
        case ev.DiscReturned():
            return say("The disc goes back to {to}.", to=event.to)
        case ev.DiscArrived():
            return say("The disc reaches the centre: it is {owner}'s.", owner=names[event.owner])
        case ev.TurnSkipped():
            return say("{name} misses a turn.", name=names[event.seat])
        case ev.GameWon():
            return say("{name} wins!", name=names[event.seat])
