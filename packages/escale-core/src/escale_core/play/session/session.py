"""A table and its clients: reads what they send, does what is due, and tells them."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import escale_core as core
from escale_core.play import later
from escale_core.play.session import commands
from escale_core.play.session.attendance import Attendance
from escale_core.play.session.client import REFUSED, REPLACED, TRY_LATER, Client
from escale_core.play.session.herald import Herald
from escale_core.play.session.limits import TableLimits
from escale_core.play.session.messages import (
    Envelope,
    Hello,
    Json,
    Shown,
    check_range,
    encode,
    not_one_of,
    parse,
    read,
)
from escale_core.play.session.presence import Present, Standing
from escale_core.play.session.refusals import PASSING, Refusal, describe, language
from escale_core.play.session.sitting import Sitting
from escale_core.play.session.tokens import hashed
from escale_core.rooms import BotJob, Store
from escale_core.rooms._room import read_events

_T = TypeVar("_T")
Change = Callable[[], object]
_TYPES = *commands.BY_TYPE, "shown", "ping"


class Session:
    """Give each message to `receive`, and call `settle` when `wake_at` says so.

    A host whose store or bots are slow takes the steps itself: `read` a message; make its change
    and `tick`, one at a time and in any thread; then `tell`. Only `read` and `tell` send anything.

    Attributes:
        wake_at: When `tick` is next needed, if ever.
        stale: Set it when another server may have stored something.
        rematches: Whether one may be asked for.
        stalled: Whether the store is failing.
        breathe: Called now and then in a long tick. A host may do other work in it.
    """

    def __init__(
        self,
        code: str,
        store: Store,
        host: core.Host,
        limits: TableLimits | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.limits, self.clock = limits or TableLimits(), clock
        self.sitting = Sitting(code, store, host, self.limits, clock())
        self.clients: list[Client] = []
        self.attendance = Attendance(self.sitting, self.limits, clock())
        self.wake_at: float | None = None
        self.stale = self.stalled = False
        self.rematches = True
        self.breathe: Callable[[], None] = _nothing
        self._herald = Herald()
        self._roster_changes = self.sitting.roster.changes
        self._afterwards: list[Change] = []  # Answers, which follow what a message has caused.

    def receive(self, client: Client, data: str | bytes) -> None:
        """Carry out a message, and all that follows from it."""
        if (change := self.read(client, data)) is not None:
            change()
            self.settle()

    def settle(self) -> None:
        """Do what is due, with the bots in this thread, and tell the clients."""
        try:
            while jobs := self.tick(self.clock()):
                self.tell()
                for job in jobs:
                    job.run()
                    self.sitting.finish(job)
        finally:
            self.tell()

    def read(self, client: Client, data: str | bytes, *, allowed: bool = True) -> Change | None:
        """The change that a message asks for, unless it can be answered at once."""
        reply: Json = {}
        now = self.clock()
        awaited, client.heard = client.is_lost(now) or now >= self.attendance.due, now
        try:
            message = parse(data, self.limits.message_bytes)
            if "id" in message or "language" in message:
                envelope = read(message, Envelope)
                reply = {} if envelope.id is None else {"id": envelope.id}
                client.say = language(envelope.language) if envelope.language else client.say
            if not allowed:
                raise Refusal("too_fast")
            change = self._change_for(client, message)
        except core.EscaleError as error:
            self._answer(client, reply, error)
            return None
        if change is None and not awaited:
            self._answer(client, reply)
            return None
        return partial(self._carry_out, change or _nothing, client, reply)

    def change(self, work: Callable[[], _T]) -> _T:
        """Run anything that reads or changes the sitting."""
        with contextlib.suppress(core.EscaleError):  # The next tick tries again, and says so.
            self._refresh()
        if self.sitting.roster.closed:
            raise Refusal("closed")
        return work()

    def tick(self, now: float) -> list[BotJob]:
        """Do what is due, and return the jobs for the bots. Raises the store's errors."""
        sitting, attendance, jobs = self.sitting, self.attendance, []
        self.stalled = True
        try:
            self._refresh()
            self._follow_roster()
            present = attendance.count(self.clients, now)
            self._end_recap(present)
            resumed = sitting.prepare(present, bool(self.clients))
            if sitting.running:
                attendance.hold(sitting.started(), self.clients, now, resumed=resumed)
                jobs = sitting.tick(now)
            self.stalled = False
        finally:
            self.stale |= self.stalled
            if self.stalled:
                attendance.count(self.clients, now)
            room_at = sitting.started().wake_at if sitting.running else None
            if sitting.clock.ends < math.inf:  # If it has passed, the next tick is at once.
                room_at = min(sitting.clock.ends, math.inf if room_at is None else room_at)
            at = attendance.review(self.clients, now)
            self.wake_at = room_at if at is None else at if room_at is None else min(at, room_at)
        if sitting.roster.recapping:
            self._herald.prepare_recaps(self)
        return jobs

    def tell(self) -> None:
        """Send each client what it lacks."""
        if self.sitting.roster.closed:
            for client in self.clients:
                self._answer(client, {}, Refusal("closed"))
            self.clients = []
        self._herald.tell(self, self.clock())
        answers, self._afterwards = self._afterwards, []
        for answer in answers:
            answer()

    def describe(self) -> Json:
        """The table as anyone may see it, at this very moment."""
        return self.sitting.describe(self.standings())

    def standings(self) -> tuple[Standing, ...]:
        """How each seat's person stands at this very moment."""
        self.attendance.count(self.clients, now := self.clock())
        self.attendance.review(self.clients, now)
        return self.attendance.standings

    def leave(self, client: Client) -> None:
        """Let a client go. Its seat is kept."""
        self.clients = [other for other in self.clients if other is not client]

    def read_moves(self) -> None:
        """Take in events that another server has stored. It costs less than `stale` does."""
        try:
            read_events(self.sitting.started())
        except core.EscaleError:  # The tick reads everything, and tells of any failure.
            self.stale = True

    def rewind(self) -> None:
        """The store has lost what was told. Have every client come back, and start again."""
        for client in self.clients:
            client.send(encode({"type": "rewound"}))
            client.hang_up(TRY_LATER, "rewound")
        self.clients = []

    def hear(self, server: str, present: Present, seconds: float) -> bool:
        """Count another server's screens, for so long. Returns whether that server is new."""
        return self.attendance.presence.hear(server, present, self.clock() + seconds)

    def beat(self) -> None:
        """Send each client a heartbeat, and have the next tick look in the store."""
        for client in self.clients:
            self._beat(client)
        self.stale = True

    def owns(self, client: Client) -> bool:
        """Whether a client has the owner's rights."""
        return client.made_table or self.attendance.heir in client.seats

    def _change_for(self, client: Client, message: Json) -> Change | None:
        if not client.admitted:
            if message.get("type") != "hello":
                raise Refusal("bad_message", later('the first one must be a "hello"'))
            hello, self.stale = read(message, Hello), True
            return partial(self._admit, client, hello)
        if not isinstance(kind := message.get("type"), str) or kind not in _TYPES:
            raise not_one_of("type", _TYPES)
        if kind == "shown":
            return self._note_shown(client, read(message, Shown))
        if kind == "ping":
            self._beat(client)
            return None
        command, shape = commands.BY_TYPE[kind]
        self.stale |= kind != "act"  # A room finds out by itself that an action is stale.
        return partial(command, self, client, read(message, shape))

    def _note_shown(self, client: Client, shown: Shown) -> Change | None:
        before, step = client.shown, shown.step
        same = (client.hidden, client.recaps) == (shown.hidden, shown.recaps)
        client.shown, client.hidden, client.recaps = step, shown.hidden, shown.recaps
        client.advanced = client.heard if step != before or not same else client.advanced
        forward = before is not None and step is not None and before <= step
        return (
            None
            if same and forward and self.attendance.still_waits(self.clients, client.heard)
            else _nothing
        )

    def _carry_out(self, change: Change, client: Client, reply: Json) -> None:
        try:
            self.change(change)
        except core.EscaleError as error:
            self._afterwards.append(partial(self._answer, client, reply, error))
        else:
            self._afterwards.append(partial(self._answer, client, reply))

    def _answer(self, client: Client, reply: Json, error: core.EscaleError | None = None) -> None:
        if error is not None:
            refusal = describe(error, client.say)
            client.send(encode({"type": "refused", **refusal, **reply}))
            if refusal["code"] in PASSING and not client.admitted:
                client.hang_up(TRY_LATER, refusal["code"])
            elif refusal["code"] == "closed":
                client.hang_up(REFUSED, "closed")
        elif reply:
            client.send(encode({"type": "done", **reply}))

    def _admit(self, client: Client, hello: Hello) -> None:
        """Let a client in, and give it its seats back from any bot that it did not ask for."""
        sitting, roster = self.sitting, self.sitting.roster
        tokens = hello.tokens if hello.token is None else [hello.token, *hello.tokens]
        if not all(isinstance(token, str) for token in tokens):
            raise Refusal("bad_token")
        hashes = frozenset(map(hashed, tokens))
        sitting.check_tokens(hashes)
        check_range("since", hello.since, sitting.step)
        spectators = sum(not other.has_say for other in self.clients)
        if not tokens and spectators >= self.limits.spectators_per_table:
            raise Refusal("too_many")
        seats, made_table = sitting.seats_of(hashes), roster.setup["owner"] in hashes
        expected = [seat for seat in seats if roster.is_expected(seat)]
        with contextlib.suppress(core.SaveError):  # They can watch, and take it back later.
            if made_table and not roster.makers.issuperset(seats):
                sitting.note(lambda: {"type": "made", "seats": sorted({*roster.makers, *seats})})
            if expected:
                sitting.note(lambda: {"type": "arrived", "seats": expected})
            for seat in set(seats) - roster.resting if sitting.room else ():
                sitting.give_back(seat)
        twins = [other for other in self.clients if other.tokens & hashes]
        if len(twins) >= self.limits.sockets_per_token:
            self.leave(twins[0])
            reason = "this seat is open in too many places"
            self._afterwards.append(partial(twins[0].hang_up, REPLACED, reason))
        client.tokens, client.seats, client.made_table = hashes, seats, made_table
        client.since, client.shown, client.page = hello.since, hello.shown, hello.page
        if expected and hello.page and hello.shown is None:  # It is shown every move so far.
            client.shown = 0
        client.beats, client.hidden, client.recaps = hello.beats, hello.hidden, hello.recaps
        client.admitted, client.advanced = True, client.heard
        self.clients = [*self.clients, client]
        self.attendance.welcome(client)

    def _beat(self, client: Client) -> None:
        client.send(encode({"type": "heartbeat", "step": client.sent or 0}))

    def _refresh(self) -> None:
        if self.stale:
            self.stale = False
            try:
                self.sitting.refresh()
            except core.EscaleError:
                self.stale = True
                raise

    def _follow_roster(self) -> None:
        if self._roster_changes != self.sitting.roster.changes:
            self._roster_changes = self.sitting.roster.changes
            for client in self.clients:  # One may have lost its seat.
                client.seats = self.sitting.seats_of(client.tokens)

    def _end_recap(self, present: Present) -> None:
        """Go on once every screen has seen it. If none says so, someone must resume."""
        roster = self.sitting.roster
        if roster.recapping and not present.recapping:
            recaps = [client.recaps for client in self.clients if client.has_say]
            if roster.recaps in recaps:
                self.sitting.note(lambda: {"type": "resumed"} if roster.recapping else None)


def _nothing() -> None:
    """A change that only leads to a tick."""
