"""Tells each client what has changed since it was last told."""

import math
from typing import TYPE_CHECKING

from escale_core.play.session.client import BROKEN, Client
from escale_core.play.session.messages import encode
from escale_core.play.session.presenter import Story, page_update
from escale_core.play.session.refusals import log
from escale_core.play.session.sitting import Sitting
from escale_core.play.session.updates import Updates
from escale_core.play.setup import HUMAN
from escale_core.rooms import Room

if TYPE_CHECKING:
    from escale_core.play.session.session import Session


class Herald:
    """What is the same for many clients is made once."""

    def __init__(self) -> None:
        self._stories: dict[tuple[str, tuple[int, ...]], Story] = {}  # By language and aid.

    def tell(self, session: "Session", now: float) -> None:
        """Send the table, then the game."""
        sitting, room, attendance = session.sitting, session.sitting.room, session.attendance
        playing = room and (room.seats, room.game.winner)
        version = sitting.roster.changes, playing, attendance.standings, session.stalled
        if room is not None:
            updates, answered, step = Updates(room.game), room.answered, room.game.step
        turn_ends, clock = sitting.clock.ends, ""
        if turn_ends < math.inf:
            clock = f',"turn_seconds_left":{max(turn_ends - now, 0):.3f}'
        for client in session.clients:
            try:
                if _is_new(client, "table", (version, owner := session.owns(client))):
                    own = {"yours": client.seats, "owner": owner, "stalled": session.stalled}
                    table = encode({"type": "table"} | own | sitting.describe(attendance.standings))
                    client.send(self._with_recap(table, client, sitting))
                if room is not None:
                    deadline = attendance.deadline_for(client, room)
                    held = [seat for seat in answered if seat in client.seats] if answered else []
                    changed = _is_new(client, "status", (deadline, held, turn_ends))
                    if not changed and client.sent == step:
                        continue
                    left = "null" if deadline is None else round(max(deadline - now, 0), 3)
                    status = f'{{"seconds_left":{left},"answered":{held}{clock}}}'
                    if client.sent != step:
                        self._update(client, sitting, room, updates, status)
                    else:
                        client.send(f'{{"type":"status","status":{status}}}')
            except Exception:  # The table's other clients must still be told.
                log.exception("a message could not be prepared")
                client.hang_up(BROKEN, "the server failed: connect again")
                self._stories.clear()
        for story in self._stories.values():
            story.forget()

    def prepare_recaps(self, session: "Session") -> None:
        """Write the recaps that the next `tell` will send, since that may take a while."""
        sitting = session.sitting
        for client in session.clients:
            if client.page and client.told.get("recaps", client.recaps) != sitting.roster.recaps:
                self._story(client, sitting).recap(sitting.started().game, session.breathe)

    def _with_recap(self, table: str, client: Client, sitting: Sitting) -> str:
        roster = sitting.roster
        before, client.told["recaps"] = client.told.get("recaps", client.recaps), roster.recaps
        if not (client.page and roster.recapping) or before == roster.recaps:
            return table
        recap = self._story(client, sitting).recap(sitting.started().game)
        return f'{table[:-1]},"recap":{recap}}}'

    def _update(
        self, client: Client, sitting: Sitting, room: Room, updates: Updates, status: str
    ) -> None:
        if client.page:
            client.send(page_update(room.game, self._story(client, sitting), client, status))
        else:
            since = client.since if client.sent is None else client.sent
            client.send(updates.text(client.seats, since, status))
        client.sent = room.game.step

    def _story(self, client: Client, sitting: Sitting) -> Story:
        seats = sitting.roster.seats
        aided = client.seats[:1] if client.seats and seats[client.seats[0]].aid else ()
        if (key := (client.say.code, aided)) not in self._stories:
            bots = [None if seat.kind == HUMAN else seat.kind for seat in seats]
            self._stories[key] = Story(client.say, bots, aided)
        return self._stories[key]


def _is_new(client: Client, kind: str, version: object) -> bool:
    before, client.told[kind] = client.told.get(kind), version
    return before != version
