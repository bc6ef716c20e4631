"""Bots that play by rules of thumb: random, rear, easy and medium."""

from typing import Any, ClassVar

from escale_core._engine.actions import Action, Allow, Challenge, Move, Peek, SkipPeek
from escale_core._engine.state import CHALLENGE, PEEK
from escale_core._engine.view import View
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import Bot
from escale_core.bots._memory import Forgetting, RememberingBot

_ALLOW = Allow()
_HIGHEST = {"trust": 10**9, "sure_enough": 1}


class RandomBot(Bot):
    """Picks any legal action."""

    def choose(self, view: View) -> Action:
        return self.rng.choice(view.actions)


class Honest(RememberingBot):
    """Moves a disc that it takes for its own, and takes it home when it can."""

    # How much likelier a player is to pick a disc if it is their own: they remember too.
    trust: ClassVar[float] = 6.0
    # How sure it must be to challenge. A wrong challenge gives the mover a turn and a right one
    # costs them one, so even odds are enough.
    sure_enough: ClassVar[float] = 0.5

    def __init_subclass__(cls, **options: Any) -> None:
        """Check the parameters, which are given by making a subclass, before any game."""
        super().__init_subclass__(**options)
        for name, most in _HIGHEST.items():
            value = vars(cls).get(name)
            if isinstance(value, int | float) and not 0 <= value <= most:
                raise SetupError(f"{name} must be from 0 to {most:,}, not {quote(value)}")

    def choose(self, view: View) -> Action:
        if view.phase is PEEK:
            return self.peek(view)
        if view.phase is CHALLENGE:
            return self.answer(view)
        return self.move(view)

    def peek(self, view: View) -> Action:
        """Look where it is least sure whether the disc is its own, and then whose it is."""

        def doubt(peek: Peek) -> float:
            belief = self.memory.belief(peek.space)
            mine = belief[self.seat]
            moving = view.travel is not None and view.travel.space == peek.space
            return (4 * mine * (1 - mine) + 1 - max(belief)) * (2 if moving else 1)

        best = max((action for action in view.actions if isinstance(action, Peek)), key=doubt)
        return best if doubt(best) > 0 else SkipPeek()

    def answer(self, view: View) -> Action:
        honest = self.belief_in_move(view)[view.mover]
        return Challenge() if honest < 1 - self.sure_enough else _ALLOW

    def belief_in_move(self, view: View) -> list[float]:
        """Whose the moved disc is, given that the mover chose it."""
        assert view.travel is not None
        belief = self.memory.belief(view.travel.space)
        weights = list(belief)
        weights[view.mover] *= self.trust
        total = sum(weights)  # 0 if it has no trust, but knows that the disc is the mover's.
        return [weight / total for weight in weights] if total else list(belief)

    def move(self, view: View) -> Action:
        origin = view.travel.space if view.travel else self.pick(view, self.own_discs())
        # Going home comes first among a disc's moves.
        return next(move for move in view.actions if type(move) is Move and move.origin == origin)

    def own_discs(self) -> list[int]:
        return sorted(s for s, owner in self.memory.likeliest().items() if owner == self.seat)

    def pick(self, view: View, own: list[int]) -> int:
        """The rearmost."""
        return min(own, key=lambda space: view.board.progress(self.seat, space))


class Rear(Honest):
    """Forgets nothing, and always moves its rearmost disc."""

    _chooses_without_draws = True  # Said of this class alone: a subclass may draw.


class Easy(Honest):
    """Forgets a lot, and moves any disc that seems to be its own."""

    forgetting = Forgetting(time=0.035, jump=0.12, crowd=0.1)
    trust = 4.0
    sure_enough = 0.75

    def pick(self, view: View, own: list[int]) -> int:
        return self.rng.choice(own)


class Medium(Honest):
    """Forgets now and then, and keeps its discs together."""

    forgetting = Forgetting(time=0.01, jump=0.04, crowd=0.03)
    _chooses_without_draws = True
