"""Who sits where, and under what name."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from time import perf_counter

from escale_core._engine.actions import Action
from escale_core._engine.events import Event
from escale_core._engine.game import Game
from escale_core._errors import BotError, SetupError, locate, pass_on_interrupt, quote
from escale_core._hosting.bot import Bot
from escale_core._hosting.bot_files import check_bot, names_a_file
from escale_core._hosting.host import HUMAN, Host

Sitter = str | type[Bot]


def is_person(sitter: Sitter) -> bool:
    """Whether it is `human` or `human:Name`."""
    return isinstance(sitter, str) and sitter.partition(":")[0] == HUMAN


def label(sitter: Sitter) -> str:
    """The sitter as `meta.seats` has it."""
    if isinstance(sitter, str):
        return HUMAN if is_person(sitter) else sitter
    return check_bot(sitter, "a seat that is not a name").__name__


def find_bot(sitter: Sitter, host: Host) -> type[Bot]:
    """The class that a bot's seat stands for."""
    return host.bot(sitter) if isinstance(sitter, str) else check_bot(sitter, "a bot")


def default_names(sitters: Sequence[Sitter], translate: Callable[[str], str] = str) -> list[str]:
    """Names as given, else "Player" or the bot's own, numbered where there are twins."""
    if isinstance(sitters, str):
        raise SetupError(f"the seats must be a list, not {quote(sitters)}")
    given = [str(s).partition(":")[2] if is_person(s) and s != HUMAN else None for s in sitters]
    stems = []
    for sitter, name in zip(sitters, given, strict=True):
        stem = "Player" if sitter == HUMAN else label(sitter)
        stem = stem.rpartition(":")[2] if names_a_file(stem) else stem
        stems.append(translate(stem[:1].upper() + stem[1:38]) if name is None else name)
    total, seen = Counter(stems), Counter[str]()
    names = []
    for stem, name in zip(stems, given, strict=True):
        seen[stem] += 1
        names.append(f"{stem} {seen[stem]}" if name is None and total[stem] > 1 else stem)
    return names


class SeatedBot:
    """A bot at a table: blamed for its errors, and timed."""

    def __init__(self, kind: type[Bot], game: Game, seat: int) -> None:
        self.seat = seat
        self.name = game.board.players[seat]
        self.seconds = 0.0
        self.decisions = 0
        self._failure: BotError | None = None
        self._seed = secrets.randbits(128) if game.seed is None else game.seed
        self._rng = Random(self._digest(0))
        try:
            self._bot = kind(seat, self._rng)
        except BaseException as error:
            pass_on_interrupt(error)
            raise self.blame(f"could not be seated: {locate(error)}") from error

    def blame(self, what: str) -> BotError:
        """The error that tells of this bot's fault."""
        return BotError(f"the bot {self.name} {what}", self.seat)

    def observe(self, event: Event) -> None:
        """Pass on an event. A bot that fails here has lost the thread, and plays no more."""
        if self._failure is not None:
            return
        began = perf_counter()
        try:
            self._bot.observe(event)
        except BaseException as error:
            pass_on_interrupt(error)
            self._failure = self.blame(f"failed to follow the game: {locate(error)}")
            raise self._failure from error
        self.seconds += perf_counter() - began

    def choose(self, game: Game) -> Action:
        """The bot's action. A forced one is played for it."""
        if self._failure is not None:
            raise self._failure
        actions = game.legal_actions(self.seat)
        if len(actions) == 1:
            return actions[0]
        view = game.view(self.seat)
        # A resumed bot observes the game again, but does not choose again. So each choice has
        # draws of its own, and leaves the generator as it found it.
        between_choices = self._rng.getstate()
        self._rng.seed(self._digest(view.step))
        began = perf_counter()
        try:
            action = self._bot.choose(view)
        except BaseException as error:
            pass_on_interrupt(error)
            raise self.blame(f"failed to choose: {locate(error)}") from error
        else:
            self.seconds += perf_counter() - began
        finally:
            self._rng.setstate(between_choices)
        self.decisions += 1
        return action

    def _digest(self, step: int) -> int:
        """A seed for the bot. It is a digest, since a seed can be read back out of `Random`."""
        text = b"bot %d at step %d of %d" % (self.seat, step, self._seed)
        return int.from_bytes(blake2b(text, digest_size=16).digest(), "big")
