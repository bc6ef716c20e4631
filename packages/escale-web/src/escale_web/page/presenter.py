"""Adds to a page's messages what it needs to show them. `game/messages.js` gives the shapes."""

from collections.abc import Iterable, Iterator

import escale_core as core
from escale_core.display import Language, Moment, Narrator, reaction
from escale_core.rooms import may_stop
from escale_web.page.clips import Choreography
from escale_web.page.frames import Angle
from escale_web.page.questions import ask
from escale_web.server.client import Client
from escale_web.server.messages import Json
from escale_web.server.roster import HUMAN

_MOST_MOMENTS = 600  # In one message, so that a long game cannot hold up the server.
_OPENING_SPEED = 1.5  # Discs that enter are face up and hold no choice.
_PASSING = core.DieRolled | core.DiscPeeked | core.PeekSkipped | core.MoveAllowed


class Presenter:
    """Dresses the messages of one socket.

    It reads only the spectators' stream, the client's own view, and who may call "Stop!".
    """

    def __init__(self) -> None:
        self._teller: _Teller | None = None
        self._bots: list[str | None] = []
        self._recaps: int | None = None
        self._newcomer = False

    def __call__(self, message: Json, client: Client, game: core.Game | None) -> Json:
        """The message, with a `page` for an update, or a `recap` for a table that has a new one."""
        if message["type"] == "table":
            return self._table(message, client, game)
        if message["type"] == "update" and game is not None:
            return message | {"page": self._update(message["since"], client, game)}
        return message

    def _table(self, table: Json, client: Client, game: core.Game | None) -> Json:
        self._bots[:] = (None if seat["kind"] == HUMAN else seat["kind"] for seat in table["seats"])
        before, self._recaps = self._recaps, table["recaps"]
        if before is None:
            self._newcomer = game is not None and not client.since and client.shown is None
        elif game is not None and table["recaps"] > before:
            teller = self._new_teller(client, game)
            *earlier, last = teller.tell(game.events_for(None), game.step - _MOST_MOMENTS)
            return table | {"recap": [*(m for m in earlier if not m["passing"]), last]}
        return table

    def _update(self, since: int, client: Client, game: core.Game) -> Json:
        view, page = game.view(_seat(client)), {}
        if self._teller is None:
            self._teller = self._new_teller(client, game)
            page["board"] = self._teller.angle.printed(view)
        teller = self._teller
        seen = game.step if self._newcomer else max(since, game.step - _MOST_MOMENTS)
        self._newcomer = False
        stopping = view.seat in may_stop(view)
        return page | {
            "moments": list(teller.tell(game.events_for(None, teller.step), seen)),
            "question": ask(view, teller.angle, client.say),
            "stop": core.to_json(core.Challenge()) if stopping else None,
        }

    def _new_teller(self, client: Client, game: core.Game) -> "_Teller":
        return _Teller(game.board, _seat(client), client.say, self._bots)


class _Teller:
    """Turns the spectators' stream into moments for the page."""

    def __init__(
        self, board: core.Board, seat: int | None, say: Language, bots: list[str | None]
    ) -> None:
        self.angle = Angle(board, seat or 0)
        self.step = 0
        self._seat = seat
        self._say = say
        self._bots = bots
        self._narrator = Narrator(say)
        self._previous: core.Event | None = None

    def tell(self, events: Iterable[core.Event], seen: int) -> Iterator[Json]:
        """The moments after step `seen`. That step's own is a still, to start from."""
        for event in events:
            moment = self._narrator.tell(event)
            acting = Choreography(moment, self._previous, self.angle, self._say)
            self.step, self._previous = self.step + 1, event
            if self.step == seen:
                yield self._still(acting)
            elif self.step > seen:
                yield self._still(acting) | self._action(acting)

    def _still(self, acting: Choreography) -> Json:
        after = acting.moment.after
        return {
            "step": after.step,
            "turn": after.turn,
            "mover": after.mover,
            "home": after.centre,
            "skips": after.skips,
            "set_off": after.travel is not None and after.travel.start is not None,
            "won": after.winner is not None,
            "status": self._status(acting.moment),
            "scene": acting.rest(),
            "passing": isinstance(acting.moment.event, _PASSING),
        }

    def _action(self, acting: Choreography) -> Json:
        moment = acting.moment
        felt = (reaction(moment, seat, bot, self._say) for seat, bot in enumerate(self._bots))
        return {
            "clips": list(acting.clips()),
            "speed": _OPENING_SPEED if _is_opening(moment) else 1,
            "entered": isinstance(moment.event, core.DiscEntered),
            "sentence": moment.sentence if moment.notable else "",
            "reactions": [each and {"mood": each.mood, "words": each.words} for each in felt],
        }

    def _status(self, moment: Moment) -> str:
        name = moment.after.board.players[moment.after.mover]
        if isinstance(moment.event, core.GameWon | core.TurnSkipped):
            return moment.sentence
        if moment.after.mover == self._seat:
            return self._say("It is your turn. Watch the discs!")
        if isinstance(moment.event, core.DiscPeeked):
            return self._say("{name} looks under a disc.", name=name)
        return self._say("{name} is playing. Watch the discs!", name=name)


def _seat(client: Client) -> int | None:
    """A page plays one seat, or watches."""
    return client.seats[0] if client.seats else None


def _is_opening(moment: Moment) -> bool:
    """Whether this is a roll or a move of a turn in which a disc enters."""
    before = moment.before
    entering = before.travel.start is None if before.travel else before.reserve[before.mover] > 0
    return entering and isinstance(moment.event, core.DieRolled | core.DiscEntered | core.DiscMoved)
