"""What a bot has seen of its opponents' watchfulness."""

import math
from collections import Counter

from escale_core._engine import events as ev
from escale_core.bots._memory import Memory

_SURE = 0.75
# Before any evidence, an opponent is taken to have caught this many wrong moves.
_BENEFIT_OF_THE_DOUBT = 1.0


class Vigilance:
    """Counts the wrong moves that each seat let pass or caught, as far as one memory can tell."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._missed = Counter[int]()
        self._caught = Counter[int]()
        self._mover = 0
        self._seems_wrong = False

    def observe(self, event: ev.Event) -> None:
        """Take in an event, after the memory has."""
        match event:
            case ev.DiscMoved():
                self._mover = event.seat
                self._seems_wrong = 1 - self._memory.belief(event.to)[event.seat] >= _SURE
            case ev.MoveAllowed() if self._seems_wrong:
                self._missed[event.seat] += 1
            case ev.MoveChallenged() if event.owner != self._mover:
                self._caught[event.seat] += 1

    def catch(self, opponents: list[int]) -> float:
        """The chance that a wrong move is challenged: 1 until each has been seen to miss one."""
        return 1 - math.prod(
            self._missed[seat] / (self._missed[seat] + self._caught[seat] + _BENEFIT_OF_THE_DOUBT)
            for seat in opponents
        )
