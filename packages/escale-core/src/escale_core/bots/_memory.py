"""A memory of whose disc is where, which fades as a person's does."""

from collections.abc import Sequence
from itertools import repeat
from operator import mul, truediv
from random import Random
from typing import ClassVar

import attrs

from escale_core._engine import events as ev
from escale_core._errors import SetupError, quote
from escale_core._hosting.bot import Bot

_TELLING_NOTHING = frozenset([ev.DieRolled, ev.MoveAllowed])  # A third of all events.
_BALANCING_ROUNDS = 8
_DOUBT = 1e-4  # Lets a belief that was certain, and wrong, be corrected.


@attrs.frozen
class Forgetting:
    """The chances, each from 0 to 0.5, that two discs are mixed up. The default is none.

    Attributes:
        time: For each disc, at each turn: with any other disc.
        jump: For a disc that moves: with each disc that it jumps.
        crowd: For a disc that moves: with each disc that it comes to rest beside.
    """

    time: float = 0.0
    jump: float = 0.0
    crowd: float = 0.0

    def __attrs_post_init__(self) -> None:
        for name, chance in attrs.asdict(self).items():
            if not isinstance(chance, int | float) or not 0 <= chance <= 0.5:
                raise SetupError(f"{name} must be a chance from 0 to 0.5, not {quote(chance)}")


class Memory:
    """A belief about each disc on the track, built from a seat's stream alone.

    At each risk of a mix-up, two things happen. With that chance the beliefs about the two
    discs really are swapped, which makes honest mistakes. And, since the memory cannot tell
    whether they were, each belief is blended with the other by that chance, which makes doubt.

    Args:
        forgetting: How fast it fades; by default, never.
        rng: Decides the mix-ups and the guesses.
    """

    def __init__(self, forgetting: Forgetting | None = None, rng: Random | None = None) -> None:
        self._forgetting = forgetting or Forgetting()
        self._rng = rng or Random()
        self._beliefs: dict[int, list[float]] = {}
        self._on_track: list[int] = []
        self._size = 0
        self._moving: int | None = None
        self._jumped: list[int] = []
        self._just_shown = False
        self._before_first_turn = False

    def observe(self, event: ev.Event) -> None:
        """Take in the next event of the stream."""
        if type(event) in _TELLING_NOTHING:
            return
        match event:
            case ev.TurnStarted() if self._before_first_turn:
                self._before_first_turn = False  # The discs have only just been shown.
            case ev.TurnStarted():
                self._fade()
            case ev.DiscMoved():
                self._carry(event.origin, event.to)
                if self._forgetting.jump:
                    origin, size = event.origin, self._size
                    way = (event.to - origin) % size
                    self._jumped += [s for s in self._beliefs if 0 < (s - origin) % size < way]
            case ev.DiscEntered():
                self._on_track[event.seat] += 1
                self._beliefs[event.to] = self._certainly(event.seat)
                self._moving, self._just_shown = event.to, True
            case ev.DiscPeeked(owner=int(owner)):
                self._learn(event.space, owner)
            case ev.MoveChallenged() if self._moving is not None:
                self._learn(self._moving, event.owner)
                self._just_shown = True
            case ev.DiscReturned() if self._moving is not None:
                self._carry(self._moving, event.to)
            case ev.DiscArrived() if self._moving is not None:
                self._learn(self._moving, event.owner)
                self._on_track[event.owner] -= 1
                del self._beliefs[self._moving]
                self._moving = None
            case ev.GameStarted():
                self._begin(event)

    def belief(self, space: int) -> tuple[float, ...]:
        """The chance, by seat, that the disc on `space` is that seat's."""
        if space not in self._beliefs:
            raise SetupError(f"there is no disc on space {quote(space)}")
        return tuple(self._beliefs[space])

    def likeliest(self) -> dict[int, int]:
        """An owner for each disc, surest first, that gives every seat its number of discs."""
        claims = [
            (-chance, space, seat)
            for space, belief in self._beliefs.items()
            for seat, chance in enumerate(belief)
        ]
        left, owners = list(self._on_track), {}
        for _, space, seat in sorted(claims):
            if left[seat] and space not in owners:
                owners[space] = seat
                left[seat] -= 1
        return owners

    def guess(self) -> dict[int, int]:
        """Like `likeliest`, but drawn at random by the beliefs: for `Position.from_view`."""
        left, owners = list(self._on_track), {}
        for space, belief in sorted(self._beliefs.items(), key=lambda item: -max(item[1])):
            weights = [chance if count else 0.0 for chance, count in zip(belief, left, strict=True)]
            (seat,) = self._rng.choices(range(len(left)), weights if any(weights) else left)
            owners[space] = seat
            left[seat] -= 1
        return owners

    def _begin(self, event: ev.GameStarted) -> None:
        """Forget any earlier game, and learn the discs that this one starts with."""
        discs = event.position.track if event.position else ()
        owners = [disc.owner for disc in discs]
        self._on_track = [owners.count(seat) for seat in range(len(event.players))]
        self._beliefs = {disc.space: self._certainly(disc.owner) for disc in discs}
        self._size = len(event.players) * (event.rules.gap + 1)
        self._moving, self._jumped, self._just_shown = None, [], False
        self._before_first_turn = True

    def _certainly(self, owner: int) -> list[float]:
        return [float(seat == owner) for seat in range(len(self._on_track))]

    def _carry(self, origin: int, to: int) -> None:
        self._beliefs[to] = self._beliefs.pop(origin)
        self._moving = to

    def _fade(self) -> None:
        """Forget a little. This is done between turns, as nobody loses sight of a moving disc."""
        forgetting, beliefs, moved = self._forgetting, self._beliefs, self._moving
        if moved is not None and not self._just_shown and (forgetting.jump or forgetting.crowd):
            for space in self._jumped:
                self._mix_up(moved, space, forgetting.jump)
            for step in (-1, 1):
                self._mix_up(moved, (moved + step) % self._size, forgetting.crowd)
        self._moving, self._jumped, self._just_shown = None, [], False
        if forgetting.time and len(beliefs) > 1:
            spaces = sorted(beliefs)
            usual = [count / len(spaces) for count in self._on_track]
            for space in spaces:
                # A swap takes two discs, so each starts one at half the rate.
                if self._rng.random() < forgetting.time / 2:
                    self._swap(space, self._rng.choice(spaces))
            for space in spaces:
                belief = beliefs[space]  # As `_blend`, but in place: this is the inner loop.
                for seat, chance in enumerate(belief):
                    belief[seat] = chance + (usual[seat] - chance) * forgetting.time

    def _mix_up(self, one: int, other: int, chance: float) -> None:
        if chance and other in self._beliefs:
            if self._rng.random() < chance:
                self._swap(one, other)
            first, second = self._beliefs[one], self._beliefs[other]
            self._beliefs[one] = _blend(first, second, chance)
            self._beliefs[other] = _blend(second, first, chance)

    def _swap(self, one: int, other: int) -> None:
        self._beliefs[one], self._beliefs[other] = self._beliefs[other], self._beliefs[one]

    def _learn(self, space: int, owner: int) -> None:
        """Be sure of one disc, and make the others add up to what each seat has left."""
        if self._beliefs[space][owner] == 1:
            return
        self._beliefs[space] = self._certainly(owner)
        left = [count - (seat == owner) for seat, count in enumerate(self._on_track)]
        others = [other for other in self._beliefs if other != space]
        if not others:
            return
        # A list for each seat, which is quicker than one for each disc.
        chances = [[self._beliefs[s][seat] + _DOUBT for s in others] for seat in range(len(left))]
        for _ in range(_BALANCING_ROUNDS):
            for seat, count in enumerate(left):
                scale = count / sum(chances[seat]) if count else 0.0
                chances[seat] = [*map(mul, chances[seat], repeat(scale))]
            totals = [*map(sum, zip(*chances))]  # noqa: B905 - it is slow
            chances = [[*map(truediv, of_seat, totals)] for of_seat in chances]
        self._beliefs.update(zip(others, map(list, zip(*chances, strict=True)), strict=True))


def _blend(belief: Sequence[float], other: Sequence[float], share: float) -> list[float]:
    return [a + (b - a) * share for a, b in zip(belief, other)]  # noqa: B905 - it is slow


class RememberingBot(Bot):
    """A bot whose `memory` is kept up to date for it. Set `forgetting` to make it fallible.

    A subclass that overrides `observe` must call this one.

    Attributes:
        memory: Its belief about each disc.
    """

    forgetting: ClassVar[Forgetting] = Forgetting()

    def __init__(self, seat: int, rng: Random) -> None:
        super().__init__(seat, rng)
        self.memory = Memory(self.forgetting, rng)

    def observe(self, event: ev.Event) -> None:
        """Remember the event."""
        self.memory.observe(event)
