"""Bots that choose by their chance to win."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from escale_core._engine.actions import Action, Allow, Challenge, Move
from escale_core._engine.events import Event
from escale_core._engine.position import Position
from escale_core._engine.view import View
from escale_core.bots._memory import Forgetting
from escale_core.bots._network import best_estimate
from escale_core.bots._outlook import Estimate, Outlook, honest_moves
from escale_core.bots._plain import Honest
from escale_core.bots._race import race
from escale_core.bots._vigilance import Vigilance

_WORTH_A_THOUGHT = 0.05


class Calculating(Honest):
    """Weighs each action over the owners that the disc may have."""

    estimate: ClassVar[Estimate]
    bluffs: ClassVar[bool] = True

    def __init__(self, seat: int, rng: Random) -> None:
        super().__init__(seat, rng)
        self._vigilance = Vigilance(self.memory)

    def observe(self, event: Event) -> None:
        super().observe(event)
        self._vigilance.observe(event)

    def answer(self, view: View) -> Action:
        assert view.travel is not None
        if 1 - self.memory.belief(view.travel.space)[view.mover] < _WORTH_A_THOUGHT:
            return Allow()
        outlook = Outlook(type(self).estimate)
        gain = sum(
            chance * (outlook.challenged(world)[self.seat] - outlook.allowed(world)[self.seat])
            for chance, world in self._worlds(view, view.travel.space)
        )
        return Challenge() if gain > 0 else Allow()

    def move(self, view: View) -> Action:
        catch = self._vigilance.catch([seat for seat in view.board.seats if seat != self.seat])
        outlook = Outlook(type(self).estimate, catch)
        likeliest = Position.from_view(view, self.memory.likeliest())
        moves = honest_moves(likeliest)
        if self.bluffs and catch < 1:
            track = likeliest.track
            moves += [
                action
                for action in view.actions
                if isinstance(action, Move) and track[action.origin] != self.seat
            ]

        def worth(move: Action) -> float:
            assert isinstance(move, Move)
            return sum(
                chance * outlook.chances(world.after(self.seat, move))[self.seat]
                for chance, world in self._worlds(view, move.origin)
            )

        return moves[0] if len(moves) == 1 else max(moves, key=worth)

    def _worlds(self, view: View, space: int) -> Iterator[tuple[float, Position]]:
        """The likeliest position for each owner that the disc may have, with its chance."""
        owners, belief = self.memory.likeliest(), self.memory.belief(space)
        hidden = [other for other, seen in view.track.items() if seen is None]
        swaps = {owners[space]: space}
        for seat, chance in enumerate(belief):
            theirs = [other for other in hidden if owners[other] == seat]
            if theirs and chance >= _WORTH_A_THOUGHT:
                swaps.setdefault(
                    seat, max(theirs, key=lambda s: self.memory.belief(s)[owners[space]])
                )
        total = sum(belief[seat] for seat in swaps)
        for seat, other in swaps.items():
            guess = owners | {other: owners[space], space: seat}
            yield belief[seat] / total if total else 1.0, Position.from_view(view, guess)


class Hard(Calculating):
    """Forgets little, chooses well, and bluffs if you are not watching."""

    forgetting = Forgetting(time=0.003, jump=0.015, crowd=0.01)
    estimate = race


class Expert(Calculating):
    """Forgets nothing, and plays almost perfectly."""

    estimate = best_estimate
