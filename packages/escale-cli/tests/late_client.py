"""Runs a session for one seat of three, on a connection that hears everything late."""

from collections import deque

import escale_core as core
from escale_cli.terminal.console import Console
from escale_cli.terminal.screen import Screen
from escale_cli.terminal.session import Session
from escale_core.display import Language
from escale_core.rooms import Connection, Room, Status


class LateConnection(Connection):
    """Basile's seat. Elsewhere, Ada moves his disc, and Chloe challenges while he is asked."""

    def __init__(self):
        super().__init__()
        position = core.Position.from_text("10/2/18 0 names=Ada,Basile,Chloe discs=1")
        self.room = Room(core.Game.from_position(position, core.Dice.HOST), ["human"] * 3)
        self.elsewhere = deque(
            [(0, core.Roll(), 1), (0, core.Move(2), None), (2, core.Challenge(), None)]
        )
        self.updates, self.sent, self.next_at = deque(), 0, None
        self.publish()

    def publish(self, answered=0):
        events, self.sent = self.room.game.events_for(1, self.sent), self.room.game.step
        status = Status(seats=(1,), context=self.room.context)
        self.updates.append((self.now + 0.1, events, status, answered))

    def close(self):
        pass

    def _transmit(self, message):
        action = core.action_from_json(message["action"])
        self.room.act(1, action, now=self.now, at=message["at"], die=1)
        self.publish(answered=1)

    def _report_shown(self, step):
        self.next_at = self.now + 0.2

    def _exchange(self):
        if self.elsewhere and self.next_at is not None and self.next_at <= self.now:
            seat, action, die = self.elsewhere.popleft()
            self.room.act(seat, action, now=self.now, die=die)
            self.next_at = None
            self.publish()
        while self.updates and self.updates[0][0] <= self.now:
            self._receive(*self.updates.popleft()[1:])


if __name__ == "__main__":
    screen = Screen(Console(), Language("en"), full_screen=True)
    with screen.open():
        Session(LateConnection(), screen, pace=0).play()
