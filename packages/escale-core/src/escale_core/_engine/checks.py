"""Checks an event from outside by making the event that the rules would have made."""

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
    quote,
)

_ALLOW, _ROLL = Allow(), Roll()


def check_types(event: object) -> None:
    """Refuse what Python lets an event hold, such as `True` for 1, but a record does not."""
    if not isinstance(event, ev.Event) or type(event) not in ev.EVENT_NAMES:
        raise MalformedError(f"{quote(event)} is not an event")
    if isinstance(event, ev.GameStarted):
        notes = {"meta": thaw(event.meta)}
        check_limits(json.dumps(notes, ensure_ascii=False, separators=(",", ":")))
        return
    for name, value in attrs.asdict(event, recurse=False).items():
        if name == "home":
            if type(value) is not bool:
                raise MalformedError(f'"home" must be true or false, not {quote(value)}')
        elif type(value) is not int and not (_is_unseen_peek(event) and name == "owner"):
            raise MalformedError(f'"{name}" must be a whole number, not {quote(value)}')


def check_view(view: View) -> None:
    """Refuse a view from outside whose parts do not fit together."""
    board, travel, discs = view.board, view.travel, view.board.rules.discs
    seats = {view.seat, view.mover, view.winner, *view.waiting_for, *view.skips}
    seats |= {disc.owner for disc in view.shown}
    held = {view.peeked, travel and travel.space, *(disc.space for disc in view.shown)}
    counts = list(zip(view.reserve, view.centre, strict=False))
    faults = {
        "a seat is not at the table": not seats <= {None, *board.seats},
        "the occupied spaces must be on the ring, in order": list(view.occupied)
        != [space for space in range(board.size) if space in view.occupied],
        "a disc is not on an occupied space": not held <= {None, *view.occupied},
        "the discs do not add up": {len(view.reserve), len(view.centre)} != {len(board.players)}
        or any(min(pair) < 0 or sum(pair) > discs for pair in counts)
        or len(view.occupied) != sum(discs - sum(pair) for pair in counts),
        "the phase lacks its die or its disc": (view.phase in (PEEK, MOVE) and not view.die)
        or (view.phase is CHALLENGE and (travel is None or travel.start is None)),
    }
    for cause, found in faults.items():
        if found:
            raise MalformedError(f"in the view, {cause}")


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
        raise MalformedError("there are no events")
    return state


def follow(state: State | None, event: ev.Event, *, redacted: bool = False) -> State:
    """The state after `event`, if it could have happened. Only a stream may be `redacted`."""
    if state is None:
        if not isinstance(event, ev.GameStarted):
            raise IllegalEventError(f"a game begins with game_started, not {_name(event)}")
        try:
            return begin(event)
        except SetupError as error:
            raise IllegalEventError(str(error)) from None
    if state.phase is OVER:
        raise IllegalEventError(f"{_name(event)} comes after the game was won")
    expected = state.due or _made_by_the_rules(state, event)
    if event != expected:
        if not _is_unseen_peek(event) or state.due:
            raise IllegalEventError(_mismatch(state, event, expected))
        if not redacted:
            raise MalformedError(
                '"owner" must be a whole number, not null: only a seat\'s stream hides a peek'
            )
    return evolve(state, expected)


def _is_unseen_peek(event: ev.Event) -> bool:
    return isinstance(event, ev.DiscPeeked) and event.owner is None


def _made_by_the_rules(state: State, event: ev.Event) -> ev.Event:
    action: Action
    die = None
    match event:
        case ev.MoveAllowed():
            action = _ALLOW
        case ev.DieRolled():
            action, die = _ROLL, event.value
        case ev.DiscMoved():
            action = Move(event.origin, event.home)
        case ev.MoveChallenged():
            action = Challenge()
        case ev.DiscEntered():
            action = Enter()
        case ev.DiscPeeked():
            action = Peek(event.space)
        case ev.PeekSkipped():
            action = SkipPeek()
        case _:
            raise IllegalEventError(f"{_name(event)} cannot come here: {awaited(state)}")
    try:
        return decide(state, event.seat, action, die)
    except IllegalActionError as error:
        raise IllegalEventError(str(error)) from None


def _mismatch(state: State, event: ev.Event, expected: ev.Event) -> str:
    players = state.board.players
    found = "" if type(event) is type(expected) else f": {_name(event)} cannot come here"
    match expected:
        case ev.DiscMoved(home=True):
            truth = f"a disc taken home stops on the mover's entry, {expected.to}"
        case ev.DiscMoved() | ev.DiscEntered():
            truth = f"with a {state.die}, the disc lands on {expected.to}"
        case ev.DiscPeeked(owner=int(owner)) | ev.MoveChallenged(owner=owner):
            truth = f"that disc is {players[owner]}'s (seat {owner})"
        case ev.DiscArrived():
            truth = f"the disc taken home arrives for {players[expected.owner]}"
        case ev.DiscReturned():
            truth = f"the challenged disc goes back to {expected.to}"
        case ev.TurnSkipped():
            truth = f"{players[expected.seat]} must miss this turn"
        case ev.TurnStarted():
            truth = f"{players[expected.seat]}'s turn starts now"
        case _:
            assert isinstance(expected, ev.GameWon)
            truth = f"{players[expected.seat]} has won"
    if found:
        return f"{truth} ({_name(expected)}){found}"
    told, true = attrs.asdict(event), attrs.asdict(expected)
    key = next(key for key in true if told[key] != true[key])
    return f'{truth}, so "{key}" must be {true[key]}, not {quote(told[key])}'


def _name(event: ev.Event) -> str:
    return ev.EVENT_NAMES[type(event)]
