"""Acts out moments one after another, against the clock."""

from collections import deque
from collections.abc import Collection, Iterator

import attrs

import escale_core as core
from escale_core.display import Language, Moment, Scene
from escale_core.play.clips import Choreography, Clip, Cue, trail
from escale_core.play.settings import SPEEDS, Settings

_FADING_ROUNDS = 6
_OPENING_SPEED = 1.5  # Discs that enter are face up and hold no choice.
_RECAP_SPEED = 2.2
_LATE_SECONDS = 0.15  # A cue that is later than this is dropped, so that skipping is silent.


class Stage:
    """The table as it is shown, which is behind the game while discs are moving.

    Attributes:
        moment: The moment being acted out, or else the last one.
        brisk: Whether to hurry, and leave out the die and the peeks, as in a recap.
        aided: The seats whose colour fades slowly.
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
        self._clips: deque[Clip | Cue] = deque()
        self._elapsed = 0.0
        self._entered: dict[int, int] = {}  # For the aid: the turn in which each disc entered.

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
        self.advance(float("inf"))

    def advance(self, seconds: float) -> None:
        """Let time pass. A late frame skips ahead, and slows nothing."""
        speed = SPEEDS[self.settings.speed]
        if self.brisk:  # A fast game's recap is no faster, or no disc could be followed.
            speed = max(speed, _RECAP_SPEED * min(speed, 1))
        self._elapsed += seconds * speed
        self.sounds, self.outcomes = [], []
        while self.busy:
            if not self._clips:
                self._begin(self._queue.popleft())
            elif isinstance(clip := self._clips[0], Cue):
                self._clips.popleft()
                if self._elapsed <= _LATE_SECONDS * speed and not self.brisk:
                    self._give(clip)
            elif self._elapsed >= clip.seconds:
                self._elapsed -= clip.seconds
                self._clips.popleft()
            else:
                return
        self._elapsed = 0.0

    def scene(self, seat: int | None = None) -> Scene | None:
        """The frame to draw. At rest, it shows what `seat` may see."""
        if self._clips and isinstance(clip := self._clips[0], Clip):
            return clip.frame(1.0 if self.settings.reduced_motion else self._elapsed / clip.seconds)
        if self.moment is None:
            return None
        after = self.moment.after
        track = after.track if self.reveal else self.moment.track(seat)
        scene = Scene.of(after.view(seat), track, self._fading(after))
        return attrs.evolve(scene, marks=trail(after))

    def _give(self, cue: Cue) -> None:
        if cue.sound and cue.sound not in self.sounds:
            self.sounds.append(cue.sound)
        if cue.outcome and self.moment is not None:
            self.outcomes.append(self.moment)

    def _begin(self, moment: Moment) -> None:
        previous = self.moment.event if self.moment else None
        fading = self._fading(moment.before)
        if not (self.brisk and isinstance(moment.event, core.DieRolled | core.DiscPeeked)):
            acting = Choreography(moment, previous, self.say, self.reveal, fading)
            if isinstance(previous, core.GameStarted) and moment.before.track and not self.reveal:
                self._clips.extend(acting.turn_all_down(wait=self.time_to_learn))
            hurried = _is_opening(moment) and not self.brisk
            self._clips.extend(map(_hurry, acting.clips()) if hurried else acting.clips())
            if not any(isinstance(cue, Cue) and cue.outcome for cue in self._clips):
                self._clips.append(Cue(outcome=True))
        self.moment = moment
        event, travel = moment.event, moment.before.travel
        if isinstance(event, core.DiscEntered):
            self._entered[event.to] = moment.after.turn
        elif isinstance(event, core.DiscMoved):
            self._entered[event.to] = self._entered.pop(event.origin, 0)
        elif isinstance(event, core.DiscReturned) and travel:
            self._entered[event.to] = self._entered.pop(travel.space, 0)

    def _fading(self, position: core.Position) -> dict[int, tuple[int, float]]:
        turns = _FADING_ROUNDS * len(position.board.players)
        return {
            space: (owner, 0.7 * (1 - age / turns))
            for space, owner in position.track.items()
            if owner in self.aided and (age := position.turn - self._entered.get(space, 0)) < turns
        }


def _is_opening(moment: Moment) -> bool:
    """Whether this is a roll or a move of a turn in which a disc enters."""
    before = moment.before
    entering = before.travel.start is None if before.travel else before.reserve[before.mover] > 0
    return entering and isinstance(moment.event, core.DieRolled | core.DiscEntered | core.DiscMoved)


def _hurry(clip: Clip | Cue) -> Clip | Cue:
    return clip if isinstance(clip, Cue) else Clip(clip.seconds / _OPENING_SPEED, clip.frame)
