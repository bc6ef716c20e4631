"""Bots that choose by their chance to win."""

from collections.abc import Iterator, Sequence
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

_WORTH_A_THOUGHT = 0.05  # An owner less likely than this is left out of the search.
_HOPELESS = 0.9  # No bluff is tried if it is this likely to be caught.
# The estimates assume opponents who never slip. Against those who do, a player who is behind
# stands better than it seems, and so a gamble must gain this much to be worth taking.
_BLUFF_MARGIN = 0.01
# The chance to win that the trickster gives for a bluff, and what it adds for one that will pass.
# Each bluff leaves it this share of its appetite.
_DARING, _GLEE, _SATED = 0.1, 0.2, 0.6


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
        belief = self.belief_in_move(view)
        if 1 - belief[view.mover] < _WORTH_A_THOUGHT:
            return Allow()
        outlook = Outlook(type(self).estimate)
        gain = sum(
            chance * (outlook.challenged(world)[self.seat] - outlook.allowed(world)[self.seat])
            for chance, world in self._worlds(view, view.travel.space, belief)
        )
        return Challenge() if gain > 0 else Allow()

    def move(self, view: View) -> Action:
        opponents = [seat for seat in view.board.seats if seat != self.seat]
        catch = {space: self._catch(opponents, space) for space in view.occupied}
        likeliest = Position.from_view(view, self.memory.likeliest())
        track = likeliest.track
        moves = [move for move in honest_moves(likeliest) if isinstance(move, Move)]
        if self.bluffs and view.travel is None:
            moves += [
                move
                for move in view.actions
                if isinstance(move, Move)
                and track[move.origin] != self.seat
                and self._would_try(move, track[move.origin], catch[move.origin])
            ]

        def worth(move: Move) -> float:
            outlook = Outlook(type(self).estimate, catch[move.origin])
            taste = self._taste(catch[move.origin]) if track[move.origin] != self.seat else 0.0
            return taste + sum(
                chance * outlook.chances(world.after(self.seat, move))[self.seat]
                for chance, world in self._worlds(
                    view, move.origin, self.memory.belief(move.origin)
                )
            )

        return moves[0] if len(moves) == 1 else max(moves, key=worth)

    def _catch(self, opponents: list[int], space: int) -> float:
        """It is certain until every opponent has been seen to slip."""
        fallible = self._vigilance.have_slipped(opponents)
        return self._vigilance.catch(self.seat, opponents, space) if fallible else 1.0

    def _would_try(self, move: Move, owner: int, catch: float) -> bool:
        return self._vigilance.has_missed(owner) and catch < _HOPELESS

    def _taste(self, catch: float) -> float:
        """What a bluff is worth to it, beside the chance to win."""
        return -_BLUFF_MARGIN

    def _worlds(
        self, view: View, space: int, belief: Sequence[float]
    ) -> Iterator[tuple[float, Position]]:
        """The likeliest position for each owner that the disc may have, with its chance."""
        owners = self.memory.likeliest()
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


class Trickster(Calculating):
    """Forgets nothing, and loves to move a disc that you have lost track of."""

    estimate = race

    def __init__(self, seat: int, rng: Random) -> None:
        super().__init__(seat, rng)
        self._bluffs = 0

    def move(self, view: View) -> Action:
        move = super().move(view)
        assert isinstance(move, Move)
        self._bluffs += view.travel is None and move.origin not in self.own_discs()
        return move

    def _catch(self, opponents: list[int], space: int) -> float:
        return self._vigilance.catch(self.seat, opponents, space)

    def _would_try(self, move: Move, owner: int, catch: float) -> bool:
        return not move.home  # That would be a present, and would show the colour.

    def _taste(self, catch: float) -> float:
        return (_DARING + _GLEE * (1 - catch)) * _SATED**self._bluffs
