"""The players round the table: who they are, how they stand, and how they take what happens."""

from collections.abc import Collection, Iterable, Sequence

import attrs

import escale_core as core
from escale_core.display import Language, Moment, reaction
from escale_core.play.cast import Member, cast
from escale_core.play.settings import Settings

_REACTION_SECONDS = 3.0


@attrs.frozen
class Card:
    """All that the side panel shows of one player.

    Attributes:
        here: Whether they are a person at this screen.
        home: How many of their `discs` are in the centre.
        waits: Whether they will miss their next turn.
        words: What is in their speech bubble.
        head_start: How many discs were home at the start.
        away: Whether they play from elsewhere, and are not connected.
    """

    member: Member
    here: bool
    home: int
    discs: int
    to_play: bool
    waits: bool
    mood: str = "calm"
    words: str = ""
    away: bool = False
    head_start: int = 0


class Company:
    """Keeps each player's reaction up for a few seconds.

    Attributes:
        faces: The faces that people have picked elsewhere, by name.
        away: The seats whose people are not connected.
        head_start: By seat, once it is known.
    """

    def __init__(self, say: Language) -> None:
        self.members: tuple[Member, ...] = ()
        self.faces: dict[str, str] = {}
        self.away: Collection[int] = ()
        self.head_start: Sequence[int] = ()
        self._say = say
        self._seated: object = None
        self._now = 0.0
        self._reactions: dict[int, tuple[float, str, str]] = {}  # Its end, its mood, its words.

    def seat(self, names: Sequence[str], seats: Sequence[str | None], settings: Settings) -> None:
        """Say who plays. It may change during a game, as when a bot stands in."""
        if self._seated != (seated := (names, seats, settings, self.faces)):
            self._seated, self.members = seated, cast(*seated)

    def speak(self, say: Language) -> None:
        """Change the language. What was being said is dropped."""
        self._say, self._reactions = say, {}

    def advance(self, seconds: float, outcomes: Iterable[Moment]) -> None:
        """Let time pass, and have everyone react to the moments that have just been shown."""
        self._now += seconds
        self._reactions = {s: held for s, held in self._reactions.items() if held[0] > self._now}
        for moment in outcomes:
            for seat, member in enumerate(self.members):
                felt = reaction(moment, seat, member.bot, self._say)
                speaking = seat in self._reactions and self._reactions[seat][2]
                if felt is not None and (felt.words or not speaking):
                    self._reactions[seat] = self._now + _REACTION_SECONDS, felt.mood, felt.words

    def cards(self, position: core.Position, people: Collection[int] = ()) -> tuple[Card, ...]:
        """Each seat's card, in this position. `people` are the seats at this screen."""
        return tuple(
            Card(
                member, seat in people, position.centre[seat], position.board.rules.discs,
                seat == position.mover, seat in position.skips,
                *self._reactions.get(seat, (0.0, "calm", ""))[1:], away=seat in self.away,
                head_start=self.head_start[seat] if self.head_start else 0,
            )
            for seat, member in enumerate(self.members)
        )  # fmt: skip
