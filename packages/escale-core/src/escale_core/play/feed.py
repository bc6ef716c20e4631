"""Takes a connection's events to the stage, and recalls the game so far for a returning player."""

from collections import deque
from collections.abc import Callable
from itertools import islice

import escale_core as core
from escale_core.display import Language, Moment, Narrator
from escale_core.play import prompts
from escale_core.play.prompts import Prompt
from escale_core.play.stage import Stage

_EVENTS_PER_FRAME = 2000  # A long record is read over many frames, so that none is held up.
_RECAP_EVENTS = 1000  # A recap goes back no further than this.


class Inbox:
    """A plugin that collects a spectator's events."""

    def __init__(self) -> None:
        self.events: deque[core.Event] = deque()

    @core.hookimpl
    def escale_subscribe(self) -> list[core.Subscription]:
        return [core.Subscription(self.events.append)]


class Feed:
    """Skips the events from before this screen joined, and has the stage act out the later ones.

    Attributes:
        inbox: The plugin to attach to the connection.
    """

    def __init__(self, stage: Stage) -> None:
        self.inbox = Inbox()
        self._greet: Callable[[Language], Prompt] | None = None
        self._stage = stage
        self._narrator = Narrator()
        self._history: deque[Moment] = deque(maxlen=_RECAP_EVENTS)
        self._history_left: int | None = None  # Events still to skip; unknown until some come.
        self._learning = False

    @property
    def greeting(self) -> Prompt | None:
        """What the people are asked before they join in: to watch a recap, or to learn discs."""
        return None if self._greet is None else self._greet(self._stage.say)

    @property
    def up_to_date(self) -> bool:
        """Whether everything that has arrived has been shown."""
        waiting = self.inbox.events or self._stage.busy or self.greeting
        return self._history_left == 0 and not waiting

    def read(self, *, people: bool) -> list[core.Event]:
        """Take in the events that have arrived, and return those that are new to the game."""
        events, new = self.inbox.events, []
        if events and self._history and isinstance(events[0], core.GameStarted):
            self._history.clear()  # The game has gone back, and is told again.
            self._history_left = None
        if self._history_left is None and events:
            self._history_left = len(events)
        for _ in range(min(len(events), _EVENTS_PER_FRAME)):
            moment = self._narrator.tell(events.popleft())
            if self._history_left:
                self._history.append(moment)
                self._history_left -= 1
                if not self._history_left:
                    self._join(people)
                continue
            if self.greeting and not self._stage.brisk:  # The others have not waited.
                self.answer("ready" if self._learning else "play_on")
            self._stage.add(moment)
            self._history.append(moment)
            new.append(moment.event)
        if self._stage.brisk and not self._stage.busy:
            self._stage.brisk, self._greet = False, None
        return new

    def recap(self) -> None:
        """Show the game so far again, unasked."""
        if self._history_left == 0:
            self.answer("recap")

    def answer(self, name: str) -> None:
        """Act on one of the greeting's buttons."""
        self._greet = None
        if name == "play_on":
            self._stage.brisk = False
            self._stage.finish()
        elif name == "recap" and self._starts_face_up():
            self._ask_to_learn()
        else:
            self._learning = False
            self._replay_history()
            if self._has_moves():
                self._stage.brisk, self._greet = True, prompts.during_recap

    def _join(self, people: bool) -> None:
        if self._starts_face_up() and not self._has_moves():
            (self._ask_to_learn if people else self._replay_history)()
            return
        for moment in self._history:
            self._stage.add(moment)
        self._stage.finish()
        first_turn = self._history[-1].after.turn <= 1 and not self._starts_face_up()
        if people and not first_turn:
            self._greet = prompts.offer_recap

    def _ask_to_learn(self) -> None:
        self._stage.cut_to(self._history[0])
        self._stage.time_to_learn = False  # The people take as long as they like instead.
        self._learning, self._greet = True, prompts.ask_to_learn

    def _replay_history(self) -> None:
        self._stage.cut_to(self._history[0])
        for moment in islice(self._history, 1, None):
            self._stage.add(moment)

    def _starts_face_up(self) -> bool:
        """Whether the history begins with a position whose discs are shown to everyone."""
        first = self._history[0]
        return isinstance(first.event, core.GameStarted) and bool(first.after.track)

    def _has_moves(self) -> bool:
        return any(isinstance(moment.event, core.DieRolled) for moment in self._history)
