"""A replay: a place in a game, seen through someone's eyes."""

from bisect import bisect_right
from typing import Literal

import escale_core as core
from escale_core.display import Language, Scene
from escale_core.play import Progress
from escale_core.play.replay.moments import Moments
from escale_core.play.settings import Settings
from escale_core.play.stage import Stage

Eyes = int | Literal["all"] | None


class Playback:
    """Follows a replayed game through the host's hooks. Making one can be slow.

    Attributes:
        at: The index of the last event shown.
    """

    def __init__(
        self,
        game: core.Game | core.Log,
        host: core.Host,
        say: Language,
        settings: Settings,
        progress: Progress | None = None,
        record: str | None = None,
    ) -> None:
        self.game = game
        self.stage = Stage(say, settings)
        self.playing = False
        self.at = 0
        self.eyes: Eyes = None
        self.moments = Moments(say, core.outcome(game))
        self._progress = progress
        self._stop_at: int | None = None  # Where playing pauses, if before the end.
        follower = core.Subscription(self._follow, unredacted=True, essential=True)
        host.replay(game, follower, record=record)
        self.look_through(None)

    @property
    def scene(self) -> Scene | None:
        return self.stage.scene(None if self.eyes == "all" else self.eyes)

    @property
    def sentence(self) -> str:
        if self.stage.busy and isinstance(self.moments[self.at].event, core.MoveChallenged):
            return self.stage.say("Stop! That's not yours!")  # The verdict waits for the disc.
        return self.moments[self._last_notable(self.at)].sentence

    @property
    def shown_turn(self) -> int:
        """The turn that the sentence tells of."""
        return self.moments[self._last_notable(self.at)].after.turn

    def look_through(self, eyes: Eyes) -> None:
        self.eyes, self.stage.reveal = eyes, eyes == "all"
        self.moments.retell(self.game.events if eyes == "all" else self.game.events_for(eyes))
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
            if self.moments[self.at].notable or self.at == self._stop_at:
                break

    def back(self) -> None:
        self.playing = False
        self.seek(self._last_notable(self.at - 1))

    def toggle(self) -> None:
        self.playing, self._stop_at = not self.playing, None
        at_the_end = self.at == len(self.moments) - 1
        self.seek(0 if self.playing and at_the_end else self.at)

    def play_turn(self, index: int) -> None:
        """Play the turn that holds this event from its start, and pause at its end."""
        turn = self.moments[index].after.turn
        self.seek(self.end_of_turn(turn - 1) + 1)
        self.playing, self._stop_at = True, self.end_of_turn(turn)

    def tick(self, seconds: float) -> None:
        if self.playing and not self.stage.busy:
            if self._stop_at is None or self.at < self._stop_at:
                self.forward()
            self.playing = self.stage.busy
        self.stage.advance(seconds)

    @property
    def can_branch(self) -> bool:
        """Whether anyone still has something to do from here."""
        rest = range(self.at, len(self.moments))
        return any(self.moments[index].after.waiting_for for index in rest)

    def branch(self) -> core.Game:
        """The game as it stood here, with fresh dice."""
        return core.Game.from_events(self.game.events[: self.at + 1], core.Dice.FRESH)

    def end_of_turn(self, turn: int) -> int:
        """The index of that turn's last event."""
        indexes = range(len(self.moments))
        return bisect_right(indexes, turn, key=lambda index: self.moments[index].after.turn) - 1

    def _last_notable(self, index: int) -> int:
        return next((i for i in range(index, 0, -1) if self.moments[i].notable), 0)

    def _follow(self, event: core.Event) -> None:
        if self._progress is not None:
            self._progress(len(self.moments), self.game.step)
        self.moments.add(event)


def prepare_replay(
    game: core.Game | core.Log,
    record: str | None,
    host: core.Host,
    say: Language,
    settings: Settings,
    progress: Progress,
) -> tuple[Playback, core.Review]:
    """Make all that the viewer needs. The review counts as nine tenths of the work."""
    review = core.analyse(game, progress=lambda done, total: progress(9 * done, 10 * total))
    playback = Playback(
        game,
        host,
        say,
        settings,
        lambda done, total: progress(9 * total + done, 10 * total),
        record,
    )
    return playback, review


def too_long(game: core.Game | core.Log, say: Language) -> str:
    """The sentence that refuses to replay or review this game, or `""` if it is short enough."""
    if game.step <= core.MAX_REVIEW_EVENTS:
        return ""
    separator = "\u00a0" if say.code == "fr" else ","
    count, limit = (f"{n:,}".replace(",", separator) for n in (game.step, core.MAX_REVIEW_EVENTS))
    return say(
        "This game has {count} events. The replay and the review take at most {limit}.",
        count=count,
        limit=limit,
    )
