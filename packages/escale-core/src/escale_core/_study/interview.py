"""Seats a bot as its game did, tells it that game, and notes what it picks and believes."""

import contextlib
import copy
import io
import sys
from collections.abc import Iterator, Sequence
from time import perf_counter

from escale_core._engine.actions import Action
from escale_core._engine.events import Event, redact
from escale_core._engine.game import Game
from escale_core._engine.log import live_events
from escale_core._engine.position import Position
from escale_core._errors import BotError
from escale_core._hosting.bot import Bot
from escale_core._hosting.outside import ProgramError
from escale_core._hosting.seated_bot import SeatedBot
from escale_core._study.answers import Answer
from escale_core.bots._memory import Memory
from escale_core.bots._outlook import Outlook


class Interview:
    """Puts choices to a bot. Its first failure is kept, and it is asked nothing after that.

    Attributes:
        answers: One for each call of `ask`.
        error: The failure, if there was one.
    """

    def __init__(self, kind: type[Bot], seat: int, seed: int) -> None:
        self.answers: list[Answer] = []
        self.error: BotError | None = None
        self._kind, self._seat, self._seed = kind, seat, seed
        self._seated: SeatedBot | None = None
        self._events: Sequence[Event] = ()
        self._heard = 0

    @contextlib.contextmanager
    def seated(self, game: Game, earlier: Sequence[Position]) -> Iterator[None]:
        """Seat a new bot for the block, and first put the game's `earlier` choices to it."""
        self._events, self._heard = live_events(game), 0
        if self.error is None:
            with self._keeping_failure():
                self._seated = SeatedBot(self._kind, game.board, self._seat, self._seed)
        try:
            for position in earlier:
                self._put_earlier(position)
            yield
        finally:
            if self._seated is not None:
                self._seated.close()
            self._seated = None

    def tell(self, step: int) -> None:
        """Tell the bot its seat's stream, up to that step."""
        if self._seated is not None:
            for event in self._events[self._heard : step]:
                with self._keeping_failure():
                    self._seated.observe(redact(event, self._seat))
        self._heard = step

    def ask(
        self, position: Position, played: Action | None = None, before_roll: Position | None = None
    ) -> Action | None:
        """Put a position of the game to the bot, note its answer, and return its action."""
        self.tell(position.step)
        ratings, memory, picked, seconds = _rate(position, self._seat), None, None, 0.0
        if self._seated is not None:
            memory = _beliefs(self._seated.bot, position)
            if self.error is None:
                began = perf_counter()
                with self._keeping_failure():
                    picked = self._seated.choose(position)
                seconds = perf_counter() - began
        self.answers.append(Answer(position, ratings, picked, played, seconds, memory, before_roll))
        return picked

    def _put_earlier(self, position: Position) -> None:
        """Put a choice that is not asked about. A failure is passed over, if the bot can go on."""
        self.tell(position.step)
        if self._seated is None or self.error is not None:
            return
        try:
            with _quietly():
                self._seated.choose(position)
        except BotError as error:
            if isinstance(error.__cause__, ProgramError):  # Its program has been stopped.
                self.error = BotError(f"earlier, in turn {position.turn}, {error}", error.seat)

    @contextlib.contextmanager
    def _keeping_failure(self) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            self.error = self.error or error


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """Drop what is printed, and pass over `breakpoint()`."""
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook


def _rate(position: Position, seat: int) -> tuple[Answer.Rating, ...]:
    chances = {
        action: Outlook().chances(position.after(seat, action))[seat]
        for action in position.legal_actions(seat)
    }
    best = max(chances.values())
    return tuple(Answer.Rating(action, chance, best - chance) for action, chance in chances.items())


def _beliefs(bot: Bot, position: Position) -> tuple[Answer.Belief, ...] | None:
    """What the bot believes of each disc, if it has a `Memory` that can be read."""
    try:
        memory = getattr(bot, "memory", None)
        if not isinstance(memory, Memory):
            return None
        memory = copy.deepcopy(memory)  # A subclass may draw from the bot's generator when read.
        believed = memory.likeliest()
        return tuple(
            Answer.Belief(space, owner, believed[space], memory.belief(space))
            if space in believed
            else Answer.Belief(space, owner, None, None)
            for space, owner in position.track.items()
        )
    except Exception:  # The memory is the bot's own code, and must not hide its answer.
        return None
