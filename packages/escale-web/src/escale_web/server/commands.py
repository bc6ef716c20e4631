"""What each message on a socket does to its table."""

from collections.abc import Awaitable, Callable
from functools import partial

import attrs

import escale_core as core
from escale_core.play import later
from escale_web.server.client import Client
from escale_web.server.hall import Hall
from escale_web.server.limits import Visitor
from escale_web.server.live_table import LiveTable
from escale_web.server.messages import Json, field, not_one_of, step_in
from escale_web.server.refusals import Refusal
from escale_web.server.roster import HUMAN, check_bot

_LONGEST_JOURNAL = 2000  # Pauses and stand-ins are refused after this many notes.


@attrs.frozen
class Commands:
    """Each raises an `EscaleError` if it is refused."""

    hall: Hall
    live: LiveTable
    client: Client
    visitor: Visitor

    async def run(self, message: Json) -> None:
        """Carry out a message, by its type."""
        command = _BY_TYPE.get(field(message, "type", str))
        if command is None:
            raise not_one_of("type", _BY_TYPE)
        await command(self, message)

    async def act(self, message: Json) -> None:
        seats = self.client.seats
        seat = field(message, "seat", int, seats[0] if seats else None)
        if seat not in seats:
            raise Refusal("not_seated")
        try:
            action = core.action_from_json(field(message, "action", dict))
        except core.RecordError as error:
            raise Refusal("bad_message", self.client.say.explain(error)) from None
        at = field(message, "at", int)
        await self.live.do(partial(self.live.table.act, seat, action, at, self.client.tokens))

    async def shown(self, message: Json) -> None:
        self.client.shown = step_in(message, "step")
        if self.live.count_clients():
            await self.live.do(lambda: None)

    async def ping(self, message: Json) -> None:
        self.client.send({"type": "heartbeat", "step": self.client.sent or 0})

    async def start(self, message: Json) -> None:
        self._need_owner()
        bot = check_bot(field(message, "bot", str, "easy"), self.hall.host)
        await self._note(lambda: self._before_the_game({"type": "filled", "bot": bot}))

    async def leave(self, message: Json) -> None:
        """Free a seat before the game starts: one's own, or as the owner anyone's."""
        table, seat = self.live.table, self._persons_seat(message)
        owner = self.live.owns(self.client)

        def left() -> Json | None:
            # Checked with the change, since the seat may just have gone to someone else.
            if not (owner or seat in table.seats_of(self.client.tokens)):
                raise Refusal("not_owner")
            note = self._before_the_game({"type": "left", "seat": seat})
            return None if table.roster.seats[seat].open else note

        await self._note(left)

    async def pause(self, message: Json) -> None:
        await self._set_paused(True)

    async def resume(self, message: Json) -> None:
        await self._set_paused(False)

    async def recap(self, message: Json) -> None:
        self._need_owner()
        self.live.table.started()
        await self._note(lambda: {"type": "recap"})

    async def stand_in(self, message: Json) -> None:
        self._need_a_say()
        table, seat = self.live.table, self._persons_seat(message)
        bot = check_bot(field(message, "bot", str, "easy"), self.hall.host)
        away = seat in self.client.seats or seat not in self.live.presence.everywhere.seats

        def replace() -> None:
            room = table.started()
            self._check_journal(len(room.journal))
            if not away and seat not in table.idle_seats():
                raise Refusal("still_here")
            if seat in room.people:
                room.stand_in(seat, bot)

        await self.live.do(replace)

    async def take_back(self, message: Json) -> None:
        self._need_a_say()
        room, seats = self.live.table.started(), self.client.seats

        def give_back() -> None:
            for seat in seats:
                room.give_back(seat)

        await self.live.do(give_back)

    async def rematch(self, message: Json) -> None:
        """If two ask at once, the first one's table is kept, and everyone goes there."""
        self._need_a_say()
        table = self.live.table
        await self.live.do(table.finished, refresh=True)
        async with self.live.rematching:
            if table.roster.next_table is None:
                new = await self.hall.create(table.roster.rematch(), self.visitor)
                note = {"type": "rematch", "table": new.table.code}
                await self.live.do(
                    partial(table.note, lambda: None if table.roster.next_table else note)
                )

    async def _set_paused(self, paused: bool) -> None:
        self._need_a_say()
        table, note = self.live.table, {"type": "paused" if paused else "resumed"}
        table.started()
        if paused:  # A paused game can always go on.
            self._check_journal(table.roster.notes)
        change = partial(table.note, lambda: None if table.roster.paused == paused else note)
        await self.live.do(change, refresh=True)

    async def _note(self, make: Callable[[], Json | None]) -> None:
        table = self.live.table
        self._check_journal(table.roster.notes)
        await self.live.do(partial(table.note, make), refresh=True)

    def _check_journal(self, notes: int) -> None:
        if notes >= _LONGEST_JOURNAL:
            raise Refusal("too_long")

    def _before_the_game(self, note: Json) -> Json:
        if self.live.table.roster.full:
            raise Refusal("started")
        return note

    def _persons_seat(self, message: Json) -> int:
        seats, seat = self.live.table.roster.seats, field(message, "seat", int)
        if not (0 <= seat < len(seats) and seats[seat].kind == HUMAN):
            raise Refusal("bad_message", later('"seat" must be the seat of a person'))
        return int(seat)

    def _need_owner(self) -> None:
        if not self.live.owns(self.client):
            raise Refusal("not_owner")

    def _need_a_say(self) -> None:
        if not (self.client.seats or self.client.made_table):
            raise Refusal("not_seated")


_BY_TYPE: dict[str, Callable[[Commands, Json], Awaitable[None]]] = {
    command.__name__: command
    for command in (
        Commands.act,
        Commands.shown,
        Commands.ping,
        Commands.start,
        Commands.leave,
        Commands.pause,
        Commands.resume,
        Commands.recap,
        Commands.stand_in,
        Commands.take_back,
        Commands.rematch,
    )
}
