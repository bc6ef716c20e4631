"""What a bot has seen of its opponents' watchfulness."""

import math
from collections import Counter, defaultdict
from random import Random

import attrs

from escale_core._engine import events as ev
from escale_core.bots._memory import Memory
from escale_core.bots._plain import Medium

_SURE = 0.75
# An ordinary memory lets a wrong move pass half the time when it gives the mover this chance of
# owning the disc, and the odds rise as the fourth power of that chance. Fitted to `medium`.
_EVEN_ODDS = 0.145


class _NoSlips(Random):
    """A generator that never causes a mix-up. The memory only doubts, like an average watcher."""

    def random(self) -> float:
        return 1.0


def _onlooker() -> Memory:
    return Memory(Medium.forgetting, _NoSlips(0))


class Vigilance:
    """Counts the wrong moves that each seat let pass or caught, as far as one memory can tell."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._onlookers = defaultdict[int, Memory](_onlooker)
        self._unread: list[ev.Event] = []  # Read only when a bluff is weighed, which is rare.
        self._missed = Counter[int]()
        self._caught = Counter[int]()
        self._fallible: set[int] = set()
        self._mover = 0
        self._seems_wrong = False

    def observe(self, event: ev.Event) -> None:
        """Take in an event, after the memory has."""
        if isinstance(event, ev.DiscPeeked) and event.owner is None:
            # Everyone sees which disc was lifted, and so can tell what the peeker now knows.
            event = attrs.evolve(event, owner=self._memory.likeliest()[event.space])
        self._unread.append(event)
        match event:
            case ev.DiscMoved():
                self._mover = event.seat
                self._seems_wrong = 1 - self._memory.belief(event.to)[event.seat] >= _SURE
                if self._seems_wrong:
                    self._fallible.add(event.seat)
            case ev.MoveAllowed() if self._seems_wrong:
                self._missed[event.seat] += 1
                self._fallible.add(event.seat)
            case ev.MoveChallenged() if event.owner == self._mover:
                self._fallible.add(event.seat)
            case ev.MoveChallenged():
                self._caught[event.seat] += 1

    def has_missed(self, seat: int) -> bool:
        """Whether the seat has been seen to let a wrong move pass."""
        return self._missed[seat] > 0

    def have_slipped(self, seats: list[int]) -> bool:
        """Whether each has been seen to make a slip of any kind."""
        return self._fallible.issuperset(seats)

    def catch(self, seat: int, opponents: list[int], space: int) -> float:
        """The chance of a challenge, if `seat` moves another's disc from `space`.

        It is lower for a disc that has been close to the seat's own since each opponent last saw
        its colour, and for opponents who miss more than they catch.
        """
        for event in self._unread:
            for opponent in opponents:
                self._onlookers[opponent].observe(ev.redact(event, opponent))
        self._unread.clear()
        return 1 - math.prod(self._miss(opponent, seat, space) for opponent in opponents)

    def _miss(self, opponent: int, mover: int, space: int) -> float:
        missed, caught = self._missed[opponent], self._caught[opponent]
        confusion = (self._onlookers[opponent].belief(space)[mover] / _EVEN_ODDS) ** 4
        odds = confusion * (missed + 3) / (caught + 4)
        # One who keeps missing, and seldom catches, may not be watching at all.
        asleep = max(missed - caught - 2, 0) / (missed + caught + 1)
        return asleep + (1 - asleep) * odds / (1 + odds)
