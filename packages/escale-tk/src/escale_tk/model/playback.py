"""A replay: a place in a game, seen through someone's eyes."""

from typing import Literal

import escale_core as core
from escale_core.display import Language, Moment, Narrator
from escale_tk.model.scene import Scene
from escale_tk.model.settings import Settings
from escale_tk.model.stage import Stage

Eyes = int | Literal["all"] | None


class Playback:
    """Follows a replayed game through the host's hooks, once for each pair of eyes.

    Attributes:
        at: The index of the last event shown.
    """

    def __init__(self, game: core.Game, host: core.Host, say: Language, settings: Settings) -> None:
        self.game = game
        self.stage = Stage(say, settings)
        self.playing = False
        self.at = 0
        self.eyes: Eyes = None
        self._moments: dict[Eyes, list[Moment]] = {}
        host.replay(game, self)
        self.seek(0)

    @core.hookimpl
    def escale_subscribe(self, board: core.Board) -> list[core.Subscription]:
        everyone: list[Eyes] = [None, "all", *board.seats]
        return [self._subscription(eyes) for eyes in everyone]

    @property
    def moments(self) -> list[Moment]:
        return self._moments[self.eyes]

    @property
    def scene(self) -> Scene | None:
        return self.stage.scene(None if self.eyes == "all" else self.eyes)

    @property
    def sentence(self) -> str:
        if self.stage.busy and isinstance(self.moments[self.at].event, core.MoveChallenged):
            return self.stage.say("Stop! That's not yours!")  # The verdict waits for the disc.
        return next(m.sentence for m in self.moments[self.at :: -1] if m.notable)

    def look_through(self, eyes: Eyes) -> None:
        self.eyes, self.stage.reveal = eyes, eyes == "all"
        self.seek(self.at)

    def seek(self, index: int) -> None:
        self.at = min(max(index, 0), len(self.moments) - 1)
        self.stage.cut_to(self.moments[self.at])

    def forward(self) -> None:
        """Act out the game up to the next thing worth telling."""
        self.seek(self.at)
        while self.at < len(self.moments) - 1:
            self.at += 1
            self.stage.add(self.moments[self.at])
            if self.moments[self.at].notable:
                break

    def back(self) -> None:
        self.playing = False
        self.seek(next((i for i in reversed(range(self.at)) if self.moments[i].notable), 0))

    def toggle(self) -> None:
        self.playing = not self.playing
        at_the_end = self.at == len(self.moments) - 1
        self.seek(0 if self.playing and at_the_end else self.at)

    def tick(self, seconds: float) -> None:
        if self.playing and not self.stage.busy:
            self.forward()
            self.playing = self.stage.busy
        self.stage.advance(seconds)

    @property
    def can_branch(self) -> bool:
        """Whether anyone still has something to do from here."""
        return any(moment.after.waiting_for for moment in self.moments[self.at :])

    def branch(self) -> core.Game:
        """The game as it stood here, with fresh dice."""
        return core.Game.from_events(self.game.events[: self.at + 1], core.Dice.FRESH)

    def _subscription(self, eyes: Eyes) -> core.Subscription:
        narrator, moments = Narrator(self.stage.say), self._moments.setdefault(eyes, [])
        return core.Subscription(
            lambda event: moments.append(narrator.tell(event)),
            seat=None if eyes == "all" else eyes,
            unredacted=eyes == "all",
            essential=True,
        )
