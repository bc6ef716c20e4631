"""Games at chosen points, and a connection that holds only some of a room's seats."""

import functools
import itertools

from games import played

import escale_core as core
from escale_core.rooms import Connection, Status


def face_up(scene):
    """The discs on the ring whose colour shows."""
    return [p for p in scene.pieces if p.owner is not None and abs(complex(p.x, p.y)) > 0.8]


def moving(players, *, reroll=False):
    """A game in which seat 0 chooses a disc, and an honest move. It may end on an entry."""
    names = ["Ada", "Basile", "Chloé", "Dan"][:players]
    for seed in itertools.count():
        table = core.Table.new(["rear"] * players, names=names, seed=seed)
        game = table.game
        while game.turn <= 3 * players or game.phase is not core.Phase.MOVE:
            table.step()
        view = game.view(0)
        if game.mover != 0 or view.peeked is not None or any(m.home for m in view.actions):
            continue
        for move in view.actions:
            on_entry = view.route(move)[-1] in game.board.entries
            if game.position.track[move.origin] == 0 and on_entry == reroll:
                return game.fork(meta={"seats": ["human"] * players}), move
    raise AssertionError


def from_a_position():
    """A game for two that starts with six discs on the ring."""
    table = core.Table.new(["rear"] * 2, names=["Ada", "Basile"], seed=1)
    while table.game.turn < 7:
        table.step()
    return core.Game.from_position(table.game.position, seed=1)


class Elsewhere(Connection):
    """Holds `seats`. The test plays the others on the room itself. A refusal is raised."""

    def __init__(self, room, seats):
        super().__init__()
        self.room, self.seats, self.sent, self._answered = room, seats, [], 0

    def close(self):
        self.room.shown(self, None)

    def _transmit(self, message):
        self.sent.append(message)
        action = core.action_from_json(message["action"])
        self.room.act(message["seat"], action, now=self.now, at=message["at"])
        self._answered += 1

    def _report_shown(self, step):
        self.room.shown(self, step)

    def _exchange(self):
        room = self.room
        room.tick(self.now)
        status = Status(
            seats=self.seats, context=room.context, countdown=room.timing.countdown,
            deadline=room.deadline, answered=room.answered,
        )  # fmt: skip
        events = room.game.events_for(self.seats[0], self.log.step if self.log else 0)
        self._receive(events, status, self._answered)
        self._answered = 0


@functools.cache
def long_game(events):
    """A game in which nobody ever goes home."""
    game = core.Game.new(["Ada", "Basile"], seed=1, meta={"seats": ["human", "human"]})
    while game.step < events or game.phase is not core.Phase.ROLL:
        seat = game.waiting_for[0]
        calm = (a for a in game.legal_actions(seat) if not isinstance(a, core.Challenge))
        game.act(seat, next(a for a in calm if not getattr(a, "home", False)))
    return game


def slippery():
    """A finished game with every kind of slip, in which seat 0 is a person."""
    game = played("random", "random", "random", seed=2)
    return game.fork(meta={"seats": ["human", "human", "medium"]})
