"""What each message does to its table. Each raises an `EscaleError` if it is refused."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import escale_core as core
from escale_core.play import later
from escale_core.play.session.client import Client
from escale_core.play.session.messages import (
    AboutSeat,
    Act,
    Bare,
    Json,
    Rematch,
    Resign,
    StandIn,
    Start,
)
from escale_core.play.session.refusals import Refusal
from escale_core.play.session.roster import check_bot
from escale_core.play.session.sitting import Sitting
from escale_core.play.setup import HUMAN

if TYPE_CHECKING:
    from escale_core.play.session.session import Session

_LONGEST_JOURNAL = 2000  # Pauses and stand-ins are refused after this many notes.


def act(session: "Session", client: Client, asked: Act) -> None:
    seat = _own_seat(client, asked.seat)
    try:
        action = core.action_from_json(asked.action)
    except core.RecordError as error:
        raise Refusal("bad_message", client.say.explain(error)) from None
    session.sitting.act(seat, action, asked.at, client.tokens, session.clock(), own=asked.own)


def start(session: "Session", client: Client, asked: Start) -> None:
    _need_owner(session, client)
    sitting = session.sitting
    bot = check_bot(asked.bot, sitting.host)
    _note(sitting, lambda: _before_the_game(sitting, {"type": "filled", "bot": bot}))


def leave(session: "Session", client: Client, asked: AboutSeat) -> None:
    """Free a seat before the game starts: one's own, or as the owner anyone's."""
    sitting, seat = session.sitting, _persons_seat(session.sitting, asked.seat)
    _need(not sitting.roster.seats[seat].named)

    def left() -> Json | None:
        # Checked with the change, since the seat may just have gone to someone else.
        if seat not in sitting.seats_of(client.tokens):
            _need_owner(session, client)
            if seat in sitting.roster.makers and not client.made_table:
                raise Refusal("not_owner")
        note = _before_the_game(sitting, {"type": "left", "seat": seat})
        return None if sitting.roster.seats[seat].open else note

    _note(sitting, left)


def open_seat(session: "Session", client: Client, asked: AboutSeat) -> None:
    """Offer the seat of someone who has gone to whoever joins next."""
    _need_a_say(client)
    sitting, seat = session.sitting, _persons_seat(session.sitting, asked.seat)
    sitting.started()
    _need(not (sitting.roster.seats[seat].named or seat in sitting.roster.resigned))

    def opened() -> Json | None:
        if sitting.roster.seats[seat].open:
            return None
        if not session.standings()[seat].may_open:
            raise Refusal("still_here")
        return {"type": "opened", "seat": seat}

    _note(sitting, opened)


def pause_or_resume(session: "Session", client: Client, asked: Bare) -> None:
    _need_a_say(client)
    sitting, pausing = session.sitting, asked.type == "pause"
    sitting.started()
    if pausing:  # A paused game can always go on.
        _need(not sitting.roster.setup.get("turn_seconds"))
        _check_journal(sitting.roster.notes)
    note = {"type": "paused" if pausing else "resumed"}
    roster = sitting.roster
    sitting.note(lambda: None if roster.paused == pausing and not roster.recapping else note)


def recap(session: "Session", client: Client, asked: Bare) -> None:
    _need_owner(session, client)
    _need(not session.sitting.roster.setup.get("turn_seconds"))
    _check_journal(session.sitting.roster.notes)
    session.sitting.recap(session.clock())


def stand_in(session: "Session", client: Client, asked: StandIn) -> None:
    _need_a_say(client)
    sitting, seat = session.sitting, _persons_seat(session.sitting, asked.seat)
    bot, room = check_bot(asked.bot, sitting.host), sitting.started()
    _need(sitting.roster.takes_stand_in(seat))
    _check_journal(len(room.journal))
    own, standing = seat in client.seats, session.standings()[seat]
    if standing.online and not (own or standing.idle or standing.away):
        raise Refusal("still_here")
    if seat in room.people:
        room.stand_in(seat, bot)
    if own:
        _note(sitting, lambda: {"type": "resting", "seat": seat})


def take_back(session: "Session", client: Client, asked: Bare) -> None:
    _need_a_say(client)
    session.sitting.started()
    for seat in client.seats:
        session.sitting.give_back(seat)


def resign(session: "Session", client: Client, asked: Resign) -> None:
    session.sitting.resign(_own_seat(client, asked.seat))


def rematch(session: "Session", client: Client, asked: Rematch) -> None:
    """If two ask at once, the first one's table is kept, and everyone goes there."""
    _need_a_say(client)
    sitting, roster = session.sitting, session.sitting.roster
    _need(session.rematches)
    winner = core.outcome(sitting.finished()).winner
    if roster.next_table is None:
        made = roster.rematch(winner, asked.head_start)
        note = {"type": "rematch", "table": client.store_table(made)}
        sitting.note(lambda: None if roster.next_table else note)


BY_TYPE: dict[str, tuple[Callable[["Session", Client, Any], None], type]] = {
    "act": (act, Act),
    "start": (start, Start),
    "leave": (leave, AboutSeat),
    "open_seat": (open_seat, AboutSeat),
    "pause": (pause_or_resume, Bare),
    "resume": (pause_or_resume, Bare),
    "recap": (recap, Bare),
    "stand_in": (stand_in, StandIn),
    "take_back": (take_back, Bare),
    "resign": (resign, Resign),
    "rematch": (rematch, Rematch),
}


def _own_seat(client: Client, seat: int | None) -> int:
    seat = next(iter(client.seats), None) if seat is None else seat
    if seat is None or seat not in client.seats:
        raise Refusal("not_seated")
    return seat


def _need(offered: bool) -> None:
    if not offered:
        raise Refusal("not_offered")


def _note(sitting: Sitting, make: Callable[[], Json | None]) -> None:
    _check_journal(sitting.roster.notes)
    sitting.note(make)


def _check_journal(notes: int) -> None:
    if notes >= _LONGEST_JOURNAL:
        raise Refusal("too_long")


def _before_the_game(sitting: Sitting, note: Json) -> Json:
    if sitting.roster.full:
        raise Refusal("started")
    return note


def _persons_seat(sitting: Sitting, seat: int) -> int:
    seats = sitting.roster.seats
    if not (0 <= seat < len(seats) and seats[seat].kind == HUMAN):
        raise Refusal("bad_message", later('"seat" must be the seat of a person'))
    return seat


def _need_owner(session: "Session", client: Client) -> None:
    if not session.owns(client):
        raise Refusal("not_owner")


def _need_a_say(client: Client) -> None:
    if not client.has_say:
        raise Refusal("not_seated")
