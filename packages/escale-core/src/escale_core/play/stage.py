"""Acts out moments one after another, against the clock."""

from collections import deque
from collections.abc import Collection, Iterator

import attrs

import escale_core as core
from escale_core.display import Language, Moment, Scene
from escale_core.play import aid, clips
from escale_core.play.clips import BRISK, Clip
from escale_core.play.frames import frame
from escale_core.play.settings import SPEEDS, Settings

_LATE_SECONDS = 0.15  # A sound that is later than this is dropped, so that skipping is silent.


class Stage:
    """The table as it is shown, which is behind the game while discs are moving.

    Attributes:
        moment: The moment being acted out, or else the last one.
        brisk: Whether to hurry, and leave out the die and the peeks, as in a recap.
        aided: The seats whose discs keep a tint.
        sounds: The sounds that fell due in the last `advance`.
        outcomes: The moments whose outcome came into sight in the last `advance`.
        time_to_learn: Whether the discs of a starting position stay face up for a while.
    """

    def __init__(self, say: Language, settings: Settings, *, reveal: bool = False) -> None:
        self.say = say
        self.settings = settings
        self.reveal = reveal
        self.brisk = False
        self.time_to_learn = True
        self.aided: Collection[int] = ()
        self.moment: Moment | None = None
        self.sounds: list[str] = []
        self.outcomes: list[Moment] = []
        self._queue: deque[Moment] = deque()
        self._clips: deque[Clip] = deque()
        self._scene: Scene | None = None  # As the first of those begins.
        self._elapsed = 0.0

    @property
    def busy(self) -> bool:
        """Whether anything is being acted out, or is waiting to be."""
        return bool(self._queue or self._clips)

    @property
    def upcoming(self) -> Iterator[core.Event]:
        """The events that have yet to be acted out."""
        return (moment.event for moment in self._queue)

    def add(self, moment: Moment) -> None:
        """Act out this moment, after those that are waiting."""
        self._queue.append(moment)

    def cut_to(self, moment: Moment) -> None:
        """Show the table after this moment at once."""
        self._queue.clear()
        self._clips.clear()
        self.moment, self._elapsed = moment, 0.0

    def finish(self) -> None:
        """Skip all that is waiting to be acted out."""
        self.sounds, self.outcomes = [], []
        while self._queue:
            self.moment = self._queue.popleft()
        if self.moment is not None:
            self.cut_to(self.moment)

    def advance(self, seconds: float) -> None:
        """Let time pass. A late frame skips ahead, and slows nothing."""
        speed = SPEEDS[self.settings.speed]
        if self.brisk:  # A fast game's recap is no faster, or no disc could be followed.
            speed = max(speed, BRISK * min(speed, 1))
        self._elapsed += seconds * speed
        self.sounds, self.outcomes = [], []
        while self.busy:
            if not self._clips:
                self._begin(self._queue.popleft())
            elif self._elapsed >= self._clips[0].seconds:
                self._elapsed -= (clip := self._clips.popleft()).seconds
                if self._elapsed <= _LATE_SECONDS * speed and not self.brisk:
                    self._give(clip)
                assert self._scene is not None
                self._scene = frame(clip, self._scene, 1)
            else:
                return
        self._elapsed = 0.0

    def scene(self, seat: int | None = None) -> Scene | None:
        """The frame to draw. At rest, it shows what `seat` may see."""
        if self._clips and self._scene is not None:
            clip = self._clips[0]
            t = 1 if self.settings.reduced_motion else self._elapsed / clip.seconds
            return frame(clip, self._scene, t)
        moment = self.moment
        return None if moment is None else self._at_rest(moment.event, moment.after, seat)

    def _at_rest(
        self, event: core.Event | None, position: core.Position, seat: int | None = None
    ) -> Scene:
        track = position.track if self.reveal else clips.faces_after(event, position, seat)
        scene = Scene.of(position.view(seat), track, aid.tints(position, self.aided))
        return attrs.evolve(scene, marks=clips.trail(position))

    def _give(self, clip: Clip) -> None:
        if isinstance(clip, clips.Sound) and clip.name not in self.sounds:
            self.sounds.append(clip.name)
        if isinstance(clip, clips.Outcome) and self.moment is not None:
            self.outcomes.append(self.moment)

    def _begin(self, moment: Moment) -> None:
        previous, before = self.moment.event if self.moment else None, moment.before
        if not (self.brisk and clips.is_passing(moment.event)):
            backs = aid.tints(before, self.aided)
            if self.reveal:
                backs = {space: (owner, 1.0) for space, owner in before.track.items()}
            acting = clips.choreograph(moment, previous, self.say, backs)
            if self.time_to_learn and any(isinstance(clip, clips.FlipAll) for clip in acting):
                acting.insert(0, clips.time_to_learn(before))
            haste = 1 if self.brisk else clips.haste(moment)
            self._clips.extend(attrs.evolve(clip, seconds=clip.seconds / haste) for clip in acting)
            self._scene = self._at_rest(previous, before)
        self.moment = moment
