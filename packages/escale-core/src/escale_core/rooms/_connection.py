"""A front-end's side of a room."""

import abc
from collections.abc import Sequence
from typing import Any

import attrs

from escale_core._engine.actions import Action, Allow, Challenge
from escale_core._engine.events import Event
from escale_core._engine.log import Log, live_events
from escale_core._engine.state import Phase
from escale_core._errors import SetupError
from escale_core._hosting.audience import Audience
from escale_core._hosting.hooks import Context
from escale_core._hosting.host import warn
from escale_core._hosting.subscribing import followers_of
from escale_core._records.codec import to_json
from escale_core.rooms._question import Question, question
from escale_core.rooms._timing import step_to_show
from escale_core.rooms._window import may_stop


@attrs.frozen(kw_only=True)
class Status:
    """What a room tells a connection, beside the events.

    Attributes:
        seats: The seats that are played from here.
        context: What plugins are told of the game.
        countdown: The seconds that people have to challenge a move; 0 if it is untimed.
        deadline: When the running countdown ends, on the connection's own clock.
        answered: The seats here whose answer to this move is being held.
        thinking: The seats of the bots that are thinking.
        real_dice: Whether each roll, a bot's too, must be sent with its `die`.
    """

    seats: tuple[int, ...]
    context: Context
    countdown: float = 0
    deadline: float | None = None
    answered: tuple[int, ...] = ()
    thinking: tuple[int, ...] = ()
    real_dice: bool = False


class Connection(abc.ABC):
    """The seats that are played at one screen. It holds their streams, but no `Game` or seed.

    A front-end attaches a subscriber, and then repeats three things: it calls `poll`; it shows
    what the subscriber heard, and calls `shown`; it puts `questions` to the people, and `send`s
    their answers. Forced moves are sent for them.

    Attributes:
        log: The events so far, with the peeks of the seats here. `None` until the first arrive.
        status: The room's latest word. `None` likewise.
        error: What has gone wrong, such as a `SaveError` or a `BotError`. Set it to `None` to try
            again. An action that came too late is no error: `questions` has simply moved on.
        now: The connection's clock: the sum of the seconds that `poll` has been given.
    """

    def __init__(self) -> None:
        self.log: Log | None = None
        self.status: Status | None = None
        self.error: BaseException | None = None
        self.now = 0.0
        self._audience = Audience(warn)
        self._joining: list[object] = []
        self._attached: list[object] = []
        self._shown = 0
        self._unanswered = 0  # Actions that were sent, and that the room has yet to answer.

    @property
    def questions(self) -> tuple[Question, ...]:
        """What the people here are asked now: nothing, until the last action has been shown."""
        log, status = self.log, self.status
        if log is None or status is None or self._unanswered:
            return ()
        if self._shown < step_to_show(live_events(log)):
            return ()
        held = status.answered if log.phase is Phase.CHALLENGE else ()
        seats = [seat for seat in log.waiting_for if seat in status.seats and seat not in held]
        if status.real_dice and log.phase is Phase.ROLL:
            seats = [log.mover]
        return tuple(filter(None, (question(log.view(seat)) for seat in seats)))

    @property
    def may_stop(self) -> tuple[int, ...]:
        """The seats here that can call "Stop!" now, even if the disc is still moving."""
        if self.log is None or self.status is None:
            return ()
        held = () if self.log.phase is Phase.CHALLENGE else self.status.answered
        return tuple(
            s for s in may_stop(self.log.position) if s in self.status.seats and s not in held
        )

    @property
    def may_allow(self) -> bool:
        """Whether `allow` would shorten the wait. A countdown runs out on a move made from here."""
        if not any(asked.phase is Phase.CHALLENGE for asked in self.questions):
            return False
        assert self.log is not None
        assert self.status is not None
        return not (self.status.countdown and self.log.mover in self.status.seats)

    @property
    def seconds_left(self) -> float | None:
        """What remains of the time to challenge, if that is running."""
        deadline = None if self.status is None else self.status.deadline
        return None if deadline is None else max(deadline - self.now, 0.0)

    def attach(self, plugin: object) -> None:
        """Add a plugin or a `Subscription`. From the next `poll` it is told the game so far.

        It may follow a spectator's stream, or that of a seat which is played from here.
        """
        self._joining.append(plugin)
        self._attached.append(plugin)

    def poll(self, seconds: float = 0.0) -> None:
        """Let this much time pass, and tell the subscribers what is new. Pass 0 to pause."""
        self.now += seconds
        self._exchange()
        if self.log is None or self.status is None:
            return
        while self._joining:
            plugin = self._joining.pop(0)
            followers = followers_of(plugin, self.log.board, self.status.context)
            for wanted in (follower.subscription for follower in followers):
                if wanted.unredacted or wanted.seat not in (None, *self.status.seats):
                    raise SetupError("a connection has only the streams of its own seats")
            self._audience.add_once(plugin, followers)
        self._audience.tell(live_events(self.log))

    def shown(self) -> None:
        """Say that all the events so far have been shown. Bots and the countdown wait for this."""
        if self.log is not None and self._shown < self.log.step:
            self._shown = self.log.step
            self._report_shown(self._shown)
        for asked in self.questions if self.error is None else ():
            # After a peek, the player must have time to look.
            if asked.forced and asked.view.peeked is None:
                self.send(asked.seat, asked.options[0].action, at=asked.view.step)

    def send(self, seat: int, action: Action, *, at: int, die: int | None = None) -> None:
        """Send an action that was chosen at step `at`. It is made only when its event arrives."""
        self._send(seat, action, at=at, die=die)

    def stop(self, seat: int) -> None:
        """Call "Stop!" for a seat, if it is in `may_stop`."""
        if self.log is not None and seat in self.may_stop:
            self.send(seat, Challenge(), at=self.log.step)

    def allow(self, seat: int | None = None) -> None:
        """Let the move pass, for all the people here who are asked about it.

        With a `seat`, it is that player's own answer. It then counts at once, even if the mover is
        at this keyboard too.
        """
        for asked in self.questions:
            if asked.phase is Phase.CHALLENGE and seat in (None, asked.seat):
                self._send(asked.seat, Allow(), at=asked.view.step, die=None, own=seat is not None)

    def _send(self, seat: int, action: Action, **more: object) -> None:
        self._unanswered += 1
        self._transmit({"seat": seat, "action": to_json(action), **more})

    @abc.abstractmethod
    def close(self) -> None:
        """Leave the room."""

    @abc.abstractmethod
    def _transmit(self, message: dict[str, Any]) -> None:
        """Carry an action to the room."""

    @abc.abstractmethod
    def _report_shown(self, step: int) -> None:
        """Tell the room how far this screen has got."""

    @abc.abstractmethod
    def _exchange(self) -> None:
        """Call `_receive` with each update that has come, without waiting for any."""

    def _begin_again(self) -> None:
        """The room has lost events, as when a backup is restored. All is told from the start."""
        self.log, self._shown, self._audience = None, 0, Audience(warn)
        self._joining = list(self._attached)

    def _receive(self, events: Sequence[Event] | Log, status: Status, answered: int) -> None:
        """Take in new events and the status after them, which answer so many of our actions."""
        if isinstance(events, Log):
            self.log = events
        elif events:
            self.log = Log(events) if self.log is None else self.log.extended(events)
        self.status = status
        self._unanswered -= answered
