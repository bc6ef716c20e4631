"""Checks an event from outside, by comparing it with the event that the rules would make."""

import json
from collections.abc import Iterable

import attrs

from escale_core._engine import events as ev
from escale_core._engine.actions import Action, Allow, Challenge, Enter, Move, Peek, Roll, SkipPeek
from escale_core._engine.limits import check_limits
from escale_core._engine.meta import thaw
from escale_core._engine.rules import awaited, decide
from escale_core._engine.state import CHALLENGE, MOVE, OVER, PEEK, State, begin, evolve
from escale_core._engine.view import View
from escale_core._errors import (
    IllegalActionError,
    IllegalEventError,
    MalformedError,
    RecordError,
    SetupError,
    message_of,
    phrase,
    quote,
)

_ALLOW, _ROLL = Allow(), Roll()


def check_types(event: object) -> None:
    """Refuse what Python lets an event hold, such as `True` for 1, but a record does not."""
    if not isinstance(event, ev.Event) or type(event) not in ev.EVENT_NAMES:
        raise MalformedError(phrase("{value} is not an event", value=quote(event)))
    if isinstance(event, ev.GameStarted):
        notes = {"meta": thaw(event.meta)}
        check_limits(json.dumps(notes, ensure_ascii=False, separators=(",", ":")))
        if event.position is not None and not _is_well_typed(event.position):
            raise MalformedError(phrase('"position" must be a StartPosition of whole numbers'))
        return
    for name, value in attrs.asdict(event, recurse=False).items():
        if name == "home":
            if type(value) is not bool:
                raise MalformedError(
                    about_key("home", must_be(phrase("true or false"), quote(value)))
                )
        elif type(value) is not int and not (_is_unseen_peek(event) and name == "owner"):
            raise MalformedError(about_key(name, must_be(phrase("a whole number"), quote(value))))


def must_be(wanted: str, value: str) -> str:
    """The part of a message that says what a value should have been."""
    return phrase("must be {wanted}, not {value}", wanted=wanted, value=value)


def about_key(key: str, fault: str) -> str:
    """A message that names a key, then its fault."""
    return phrase('"{key}" {fault}', key=key, fault=fault)


def _is_well_typed(position: object) -> bool:
    if not isinstance(position, ev.StartPosition):
        return False
    track, centre, skips = position.track, position.centre, position.skips
    if {type(track), type(centre), type(skips)} != {tuple} or set(map(type, track)) - {ev.Disc}:
        return False
    numbers = [*centre, *skips, *(number for d in track for number in (d.space, d.owner))]
    return all(type(number) is int for number in numbers)


def check_view(view: View) -> None:
    """Refuse a view from outside whose parts do not fit together."""
    board, travel, discs = view.board, view.travel, view.board.rules.discs
    seats = {view.seat, view.mover, view.winner, *view.waiting_for, *view.skips}
    seats |= {disc.owner for disc in view.shown}
    held = {view.peeked, travel and travel.space, *(disc.space for disc in view.shown)}
    counts = list(zip(view.reserve, view.centre, strict=False))
    faults = {
        phrase("a seat is not at the table"): not seats <= {None, *board.seats},
        phrase("the occupied spaces must be on the ring, in order"): list(view.occupied)
        != [space for space in range(board.size) if space in view.occupied],
        phrase("a disc is not on an occupied space"): not held <= {None, *view.occupied},
        phrase("the discs do not add up"): {len(view.reserve), len(view.centre)}
        != {len(board.players)}
        or any(min(pair) < 0 or sum(pair) > discs for pair in counts)
        or len(view.occupied) != sum(discs - sum(pair) for pair in counts),
        phrase("the phase lacks its die or its disc"): (view.phase in (PEEK, MOVE) and not view.die)
        or (view.phase is CHALLENGE and (travel is None or travel.start is None)),
    }
    for cause, found in faults.items():
        if found:
            raise MalformedError(phrase("in {what}, {cause}", what=phrase("the view"), cause=cause))


def fold(
    events: Iterable[ev.Event], state: State | None = None, *, redacted: bool = False
) -> State:
    """The state after these events, each of which is checked. An error has the event's number."""
    for number, event in enumerate(events, 1 if state is None else state.step + 1):
        try:
            check_types(event)
            state = follow(state, event, redacted=redacted)
        except RecordError as error:
            raise error._at("<events>", number) from None
    if state is None:
        raise MalformedError(phrase("there are no events"))
    return state


def follow(state: State | None, event: ev.Event, *, redacted: bool = False) -> State:
    """The state after `event`, if it could have happened. Only a stream may be `redacted`."""
    if state is None:
        if not isinstance(event, ev.GameStarted):
            raise IllegalEventError(
                phrase("a game begins with game_started, not {event}", event=_name(event))
            )
        try:
            return begin(event)
        except SetupError as error:
            raise IllegalEventError(message_of(error)) from None
    if state.phase is OVER:
        raise IllegalEventError(phrase("{event} comes after the game was won", event=_name(event)))
    expected = state.due or _made_by_the_rules(state, event)
    if not event == expected:  # noqa: SIM201 (attrs makes `!=` much slower)
        if not _is_unseen_peek(event) or state.due:
            raise IllegalEventError(_mismatch(state, event, expected))
        if not redacted:
            raise MalformedError(
                phrase(
                    '"owner" must be a whole number, not null: only a seat\'s stream hides a peek'
                )
            )
    return evolve(state, expected)


def _is_unseen_peek(event: ev.Event) -> bool:
    return isinstance(event, ev.DiscPeeked) and event.owner is None


def _made_by_the_rules(state: State, event: ev.Event) -> ev.Event:
    action: Action
    die = None
    if isinstance(event, ev.MoveAllowed):  # `match` is much slower, and every event comes here.
        action = _ALLOW
    elif isinstance(event, ev.DieRolled):
        action, die = _ROLL, event.value
    elif isinstance(event, ev.DiscMoved):
        action = Move(event.origin, event.home)
    elif isinstance(event, ev.MoveChallenged):
        action = Challenge()
    elif isinstance(event, ev.DiscEntered):
        action = Enter()
    elif isinstance(event, ev.DiscPeeked):
        action = Peek(event.space)
    elif isinstance(event, ev.PeekSkipped):
        action = SkipPeek()
    else:
        raise IllegalEventError(
            phrase(
                "{event} cannot come here: {awaited}", event=_name(event), awaited=awaited(state)
            )
        )
    try:
        return decide(state, event.seat, action, die)
    except IllegalActionError as error:
        raise IllegalEventError(message_of(error)) from None


def _mismatch(state: State, event: ev.Event, expected: ev.Event) -> str:
    """Why `event` is refused, where the rules make `expected`."""
    truth = _what_happens(state, expected)
    if type(event) is not type(expected):
        return phrase(
            "{truth} ({expected}): {event} cannot come here",
            truth=truth, expected=_name(expected), event=_name(event),
        )  # fmt: skip
    told, true = attrs.asdict(event), attrs.asdict(expected)
    key = next(key for key in true if told[key] != true[key])
    fault = about_key(key, must_be(str(true[key]), quote(told[key])))
    return phrase("{truth}, so {fault}", truth=truth, fault=fault)


def _what_happens(state: State, event: ev.Event) -> str:
    players = state.board.players
    match event:
        case ev.DiscMoved(home=True):
            return phrase("a disc taken home stops on the mover's entry, {to}", to=event.to)
        case ev.DiscMoved() | ev.DiscEntered():
            return phrase("with a {die}, the disc lands on {to}", die=state.die, to=event.to)
        case ev.DiscPeeked(owner=int(owner)) | ev.MoveChallenged(owner=owner):
            return phrase("that disc is {name}'s (seat {seat})", name=players[owner], seat=owner)
        case ev.DiscArrived():
            return phrase("the disc taken home arrives for {name}", name=players[event.owner])
        case ev.DiscReturned():
            return phrase("the challenged disc goes back to {to}", to=event.to)
        case ev.TurnSkipped():
            return phrase("{name} must miss this turn", name=players[event.seat])
        case ev.TurnStarted():
            return phrase("{name}'s turn starts now", name=players[event.seat])
        case _:
            assert isinstance(event, ev.GameWon)
            return phrase("{name} has won", name=players[event.seat])


def _name(event: ev.Event) -> str:
    return ev.EVENT_NAMES[type(event)]
