"""The interface of a bot."""

import abc
import inspect
from random import Random
from typing import Any, Self

from escale_core._engine.actions import Action
from escale_core._engine.events import Event
from escale_core._engine.view import View
from escale_core._errors import SetupError, phrase, quote
from escale_core._hosting.parameters import with_parameters

HUMAN = "human"  # What a seat is called when no bot plays it.


class Bot(abc.ABC):
    """A player made of code. A new one is made for each seat of each game.

    The first line of a subclass's docstring is shown to people who choose an opponent.

    Attributes:
        seat: Where it sits.
        rng: Its own generator, which tells nothing of the dice. A seeded game repeats, and goes
            on the same when resumed, if the bot draws from no other and learns only in `observe`.
    """

    def __init__(self, seat: int, rng: Random) -> None:
        self.seat = seat
        self.rng = rng

    @classmethod
    def with_parameters(cls, /, **values: Any) -> type[Self]:
        """The same bot with other settings: `Mine.with_parameters(depth=3)`.

        A parameter is a class attribute, or an argument of the constructor after `seat` and `rng`.

        Raises:
            SetupError: The bot has no such parameter.
        """
        return with_parameters(cls, values)

    def observe(self, event: Event) -> None:  # noqa: B027
        """Take in the next event of this seat's stream. A resumed game is told from its start."""

    @abc.abstractmethod
    def choose(self, view: View) -> Action:
        """Pick one of `view.actions`. It is called only when there are at least two."""


def runs_later(function: object) -> bool:
    """Whether a call would only make a coroutine or a generator, and run none of the code."""
    kinds = inspect.iscoroutinefunction, inspect.isasyncgenfunction, inspect.isgeneratorfunction
    return any(is_kind(f) for is_kind in kinds for f in (function, type(function).__call__))


def check_bot(offered: Any, name: str) -> type[Bot]:
    """The class, if it can take a seat."""
    if not (isinstance(offered, type) and issubclass(offered, Bot)):
        raise SetupError(
            phrase(
                "{name} must be a subclass of escale_core.Bot, not {value}",
                name=name,
                value=quote(offered),
            )
        )
    if inspect.isabstract(offered):
        raise SetupError(phrase("{name} must define choose(self, view)", name=name))
    if runs_later(offered.choose) or runs_later(offered.observe):
        raise SetupError(
            phrase("{name} must have plain methods: choose and observe cannot be async", name=name)
        )
    return offered
