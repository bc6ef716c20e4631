"""Events, told in sentences."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import attrs

from escale_core._engine import events as ev
from escale_core._engine.position import Position
from escale_core._study.outcome import Outcome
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
        outcome: The game's `outcome`. With it, the story tells when a stand-in comes and goes,
            and crowns neither a stand-in nor a seat that forfeited.
    """

    def __init__(
        self, language: Language | str | None = None, outcome: Outcome | None = None
    ) -> None:
        self._outcome = outcome
        self._away: frozenset[int] = frozenset()
        self._language = as_language(language)
        self._position: Position | None = None

    def tell(self, event: ev.Event) -> Moment:
        """Take in the next event. `GameStarted` begins anew."""
        if self._position is None or isinstance(event, ev.GameStarted):
            before = after = Position.from_events([event])
        else:
            before, after = self._position, self._position.apply(event)
        self._position = after
        sentence = in_words(event, before, self._language)
        if self._outcome is not None:
            sentence = self._with_stand_ins(sentence, event, before, self._outcome)
        return Moment(event, before, after, sentence)

    def _with_stand_ins(self, words: str, event: ev.Event, before: Position, found: Outcome) -> str:
        say, names = self._language, before.board.players
        match event:
            case ev.GameStarted():
                self._away = frozenset()
            case ev.GameWon(seat) if seat != found.winner or not found.own_win:
                return say("All of {name}'s discs are home.", name=names[seat])
            case ev.DieRolled(seat) | ev.DiscMoved(seat) | ev.MoveChallenged(seat):
                is_away = before.step in found.by_stand_in[seat]
                if is_away != (seat in self._away) and not found.estimated:
                    self._away ^= {seat}
                    comes = say("A stand-in takes over for {name}.", name=names[seat])
                    goes = say("{name} is back.", name=names[seat])
                    return f"{comes if is_away else goes} {words}"
        return words


def narrator_at(position: Position | None, language: Language) -> Narrator:
    """One that goes on from a position, as if it had told the events before it."""
    narrator = Narrator(language)
    narrator._position = position
    return narrator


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


def in_words(event: ev.Event, before: Position, say: Language) -> str:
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
