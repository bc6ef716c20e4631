"""A bot in a seat: given its generator, blamed for its errors, and timed."""

import secrets
from contextlib import nullcontext
from hashlib import blake2b
from random import Random
from threading import current_thread, main_thread
from time import perf_counter
from traceback import walk_tb

from escale_core._engine.actions import ACTION_NAMES, Action
from escale_core._engine.board import Board
from escale_core._engine.events import Event
from escale_core._engine.position import Position
from escale_core._engine.view import View
from escale_core._errors import (
    BotError,
    IllegalActionError,
    locate,
    message_of,
    phrase,
    their_traceback,
)
from escale_core._hosting.bot import Bot
from escale_core._hosting.outside import ProgramBot, ProgramError, folder_of


class SeatedBot:
    """Every method raises `BotError` if the bot fails.

    Args:
        kind: The bot's class.
        board: The table.
        seat: Where it sits.
        seed: The game's seed, or `None` if the host rolls.

    Attributes:
        seconds: The time that it has spent following and choosing.
        decisions: How often it has had a choice.
        observes: Whether it has an `observe` of its own.
    """

    def __init__(self, kind: type[Bot], board: Board, seat: int, seed: int | None) -> None:
        self.seat = seat
        self.name = board.players[seat]
        self.seconds = 0.0
        self.decisions = 0
        self._failure: BotError | None = None
        self._seed = secrets.randbits(128) if seed is None else seed
        self._rng = Random(self._digest(0))
        self._folder = folder_of(kind)
        try:
            with self._folder or nullcontext():
                self._bot = kind(seat, self._rng)
        except BaseException as error:
            self._pass_on_interrupt(error)
            raise self._blame(
                phrase("could not be seated: {cause}", cause=self._cause(error))
            ) from error
        self.observes = getattr(self._bot.observe, "__func__", None) is not Bot.observe
        # Setting the generator for a choice takes longer than a plain bot's choice itself.
        self._draws = not vars(kind).get("_chooses_without_draws")

    @property
    def bot(self) -> Bot:
        """The bot itself."""
        return self._bot

    def close(self) -> None:
        """Stop the bot's program, if it has one. A game that is won does so by itself."""
        if isinstance(self._bot, ProgramBot):
            self._bot.close()

    def observe(self, event: Event) -> None:
        """Pass on an event. A bot that fails here has missed it, and so plays no more."""
        if self._failure is not None:
            return
        began = perf_counter()
        try:
            if self._folder is None:  # An empty block would cost as much as the call.
                self._bot.observe(event)
            else:
                with self._folder:
                    self._bot.observe(event)
        except BaseException as error:
            self._pass_on_interrupt(error)
            self._failure = self._blame(
                phrase("failed to follow the game: {cause}", cause=self._cause(error))
            )
            raise self._failure from error
        self.seconds += perf_counter() - began

    def choose(self, position: Position) -> Action:
        """The bot's action, which is legal. A forced one is played for it."""
        if self._failure is not None:
            raise self._failure
        actions = position.legal_actions(self.seat)
        return actions[0 if len(actions) == 1 else self.pick(position)]

    def pick(self, position: Position) -> int:
        """The place among the legal actions of the one that the bot chooses."""
        view = position.view(self.seat)
        action = self._ask(view)
        if type(action) not in ACTION_NAMES or action not in view.actions:
            try:
                position.after(self.seat, action)
            except IllegalActionError as error:
                cause = message_of(error)
                raise self._blame(phrase("chose an illegal action: {cause}", cause=cause)) from None
        return view.actions.index(action)

    def _ask(self, view: View) -> Action:
        # A resumed bot observes the game again, but does not choose again. So each choice has
        # draws of its own, and leaves the generator as it found it.
        between_choices = self._rng.getstate() if self._draws and self.observes else None
        if self._draws:
            self._rng.seed(self._digest(view.step))
        began = perf_counter()
        try:
            if self._folder is None:
                action = self._bot.choose(view)
            else:
                with self._folder:
                    action = self._bot.choose(view)
            self.seconds += perf_counter() - began
        except BaseException as error:
            self._pass_on_interrupt(error)
            cause = self._cause(error)
            raise self._blame(phrase("failed to choose: {cause}", cause=cause)) from error
        finally:
            if between_choices is not None:
                self._rng.setstate(between_choices)
        self.decisions += 1
        return action

    def _pass_on_interrupt(self, error: BaseException) -> None:
        """Raise Ctrl-C again, with a note of where the bot was. Quitting a debugger is the same."""
        if _quits_a_debugger(error) and current_thread() is main_thread():
            raise KeyboardInterrupt from None
        if isinstance(error, KeyboardInterrupt):
            where = their_traceback(error).splitlines()[1:-1]
            error.add_note("\n".join([f"the bot {self.name} was still thinking", *where]))
            raise error

    def _cause(self, error: BaseException) -> str:
        """What went wrong. A program has no line of Python to point to."""
        if isinstance(error, ProgramError):
            return message_of(error)
        return self._folder.fault(error) if self._folder else locate(error)

    def _blame(self, what: str) -> BotError:
        return BotError(phrase("the bot {name} {what}", name=self.name, what=what), self.seat)

    def _digest(self, step: int) -> int:
        """A seed for the bot. It is a digest, since a seed can be read back out of `Random`."""
        text = b"bot %d at step %d of %d" % (self.seat, step, self._seed)
        return int.from_bytes(blake2b(text, digest_size=16).digest(), "big")


def _quits_a_debugger(error: BaseException) -> bool:
    """From Python 3.14, `q` at a `breakpoint()` calls `sys.exit`, where it raised `BdbQuit`."""
    if isinstance(error, SystemExit):
        *_, (frame, _line) = walk_tb(error.__traceback__)
        return frame.f_globals.get("__name__") == "pdb"
    return type(error).__name__ == "BdbQuit"
