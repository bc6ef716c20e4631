"""How each event is acted out: steps in time, as data.

`frames.py` turns them into scenes for the desktop game, and `clips.js` does so for the page.
A moment's clips begin with the table as the moment before it left it. They move one disc.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

import attrs

import escale_core as core
from escale_core.display import Language, Layout, Moment, Scene

Point = tuple[float, float]
Face = tuple[int | None, float]  # The seat whose colour shows, if any, and how much of it.

RAISED = 1.3  # How much bigger a disc looks when it is lifted.
BRISK = 2.2  # How much faster a recap is.
_OPENING_SPEED = 1.5  # Discs that enter are face up and hold no choice.
_BLANK: Face = None, 1.0


@attrs.frozen
class Clip:
    """One step. Many take no time."""

    seconds: float = attrs.field(default=0.0, kw_only=True)


@attrs.frozen
class Hold(Clip):
    """Nothing moves."""


@attrs.frozen
class Lift(Clip):
    """The disc that lies here becomes the one that moves."""

    at: Point


@attrs.frozen
class Glide(Clip):
    """It changes its size, and goes straight to a point if one is given."""

    radius: float
    to: Point | None = None


@attrs.frozen
class Travel(Clip):
    """It goes along the ring, swinging inward by `swerve` to clear the discs in its way."""

    spaces: int
    swerve: float


@attrs.frozen
class Flip(Clip):
    """It turns over."""

    face: Face


@attrs.frozen
class FlipAll(Clip):
    """Every disc on the ring turns over. `faces` are in the order of their spaces."""

    faces: tuple[Face, ...]


@attrs.frozen
class Tumble(Clip):
    """The die rolls."""

    seat: int
    value: int


@attrs.frozen(cache_hash=True)
class Marks(Clip):
    """These take the place of the marks on the ring."""

    marks: tuple[Scene.Mark, ...] = ()


@attrs.frozen
class Announce(Clip):
    """Words across the middle."""

    banner: Scene.Banner


@attrs.frozen
class Sound(Clip):
    """One of `display.SOUNDS`."""

    name: str


@attrs.frozen
class Outcome(Clip):
    """The table now shows how the moment turned out, so the players may react."""


def choreograph(
    moment: Moment,
    previous: core.Event | None,
    say: Language,
    backs: Mapping[int, Face] | None = None,
) -> list[Clip]:
    """A moment's clips, with one `Outcome` among them.

    Args:
        moment: From a `Narrator`.
        previous: The event before it, since a disc that was challenged is still face up.
        say: The language of any words.
        backs: By space, what face-down discs show: a tint, or in a replay their colour.
    """
    clips = list(_Choreography(moment, previous, say, backs or {}).clips())
    return clips if Outcome in map(type, clips) else [*clips, Outcome()]


def time_to_learn(start: core.Position) -> Clip:
    """While the discs of a starting position lie face up."""
    return Hold(seconds=3 + len(start.track))


def length(clips: Iterable[Clip]) -> float:
    """How many seconds they take, at the normal speed."""
    return sum(clip.seconds for clip in clips)


def haste(moment: Moment) -> float:
    """How many times faster than its clips say a moment is shown."""
    before = moment.before
    entering = before.travel.start is None if before.travel else before.reserve[before.mover] > 0
    moves = isinstance(moment.event, core.DieRolled | core.DiscEntered | core.DiscMoved)
    return _OPENING_SPEED if entering and moves else 1


def is_passing(event: core.Event) -> bool:
    """Whether a recap leaves it out."""
    return isinstance(event, core.DieRolled | core.DiscPeeked | core.PeekSkipped | core.MoveAllowed)


def faces_after(
    event: core.Event | None, position: core.Position, seat: int | None = None
) -> dict[int, int | None]:
    """The discs on the ring once an event has been shown, and the colours that a seat sees."""
    track = position.view(seat).track
    if isinstance(event, core.TurnSkipped):
        return dict.fromkeys(track)
    if isinstance(event, core.MoveChallenged) and position.travel is not None:
        track[position.travel.space] = event.owner
    return track


def trail(position: core.Position) -> tuple[Scene.Mark, ...]:
    """Marks for where the travelling disc came from, if its move can be challenged."""
    travel, size = position.travel, position.board.size
    if travel is None or travel.start is None:
        return ()
    passed = ((travel.start + step) % size for step in range((travel.space - travel.start) % size))
    track = position.track
    return tuple(_footprint(space, travel.start) for space in passed if space not in track)


@lru_cache(4096)
def _footprint(space: int, start: int) -> Scene.Mark:
    return Scene.Mark(space, "origin" if space == start else "step")


def _ring(space: int) -> Marks:
    return Marks((Scene.Mark(space, "ring"),))


@lru_cache(4096)  # A server shows the same at many tables.
def _hops(
    route: tuple[int, ...],
    size: int,
    radius: float,
    first: int | None,
    marks: tuple[Scene.Mark, ...],
) -> tuple[Clip, ...]:
    """If the move can be challenged, it leaves footprints from its `first` space."""
    clips: list[Clip] = []
    for start, stop in pairwise(route):
        if first is not None:
            clips.append(Marks(marks := (*marks, _footprint(start, first))))
        if (spaces := (stop - start) % size) == 1:
            clips += Travel(1, radius * 0.35, seconds=0.28), Sound("hop")
        else:
            clips += Travel(spaces, radius * 2, seconds=0.25 + 0.15 * spaces), Sound("jump")
    return tuple(clips)


class _Choreography:
    def __init__(
        self, moment: Moment, previous: core.Event | None, say: Language, backs: Mapping[int, Face]
    ) -> None:
        self._moment, self._previous, self._say, self._backs = moment, previous, say, backs
        self._before = moment.before
        self._layout = Layout(moment.before.board)

    def clips(self) -> Iterator[Clip]:
        event, travel = self._moment.event, self._before.travel
        if isinstance(self._previous, core.GameStarted):
            yield from self._turn_all_down()
        match event:
            case core.DieRolled():
                yield Sound("die")
                yield Tumble(event.seat, event.value, seconds=0.65)
                yield Hold(seconds=0.1)  # No longer: the die stays in sight during the move.
            case core.DiscEntered():
                yield from self._enter(event)
            case core.DiscMoved():
                yield from self._move(event)
            case core.DiscPeeked():
                yield from self._peek(event)
            case core.MoveChallenged() if travel:
                yield from self._challenge(event, travel.space)
            case core.DiscReturned() if travel:
                yield from self._return(event, travel.space)
            case core.DiscArrived() if travel:
                yield from self._arrive(event, travel.space)
            case core.TurnStarted() | core.TurnSkipped():
                if travel and (front := self._face(travel.space)) != self._back(travel.space):
                    yield self._lift(travel.space)
                    yield from _flip(0.45, front, self._back(travel.space))
                if isinstance(event, core.TurnSkipped):
                    yield Announce(Scene.Banner(self._moment.sentence))
                    yield Hold(seconds=1.2)

    def _back(self, space: int) -> Face:
        return self._backs.get(space, _BLANK)

    def _face(self, space: int) -> Face:
        """What the disc on this space shows as the moment begins."""
        owner = faces_after(self._previous, self._before)[space]
        return self._back(space) if owner is None else (owner, 1.0)

    def _lift(self, space: int) -> Lift:
        return Lift(self._layout.point(space))

    def _turn_all_down(self) -> Iterator[Clip]:
        """The discs of a starting position."""
        spaces = sorted(self._before.track)
        if (backs := tuple(map(self._back, spaces))) != tuple(map(self._face, spaces)):
            yield Sound("flip")
            yield FlipAll(backs, seconds=0.8)

    def _enter(self, event: core.DiscEntered) -> Iterator[Clip]:
        layout = self._layout
        entry = layout.board.entries[event.seat]
        yield Lift(layout.reserve(event.seat, self._moment.after.reserve[event.seat]))
        yield Glide(layout.disc_radius, layout.point(entry), seconds=0.4)
        yield from self._hop(entry, core.Enter())
        yield Hold(seconds=0.25)

    def _move(self, event: core.DiscMoved) -> Iterator[Clip]:
        yield self._lift(event.origin)
        if self._before.travel is None:  # Draw the eye to the disc before it sets off.
            yield _ring(event.origin)
            yield Glide(self._layout.disc_radius * RAISED, seconds=0.2)
            yield Glide(self._layout.disc_radius, seconds=0.15)
        yield from self._hop(event.origin, core.Move(event.origin, event.home))

    def _hop(self, origin: int, action: core.Action) -> Iterator[Clip]:
        layout, travel = self._layout, self._moment.after.travel
        route, start = (origin, *self._before.view().route(action)), travel and travel.start
        yield from _hops(route, layout.board.size, layout.radius, start, trail(self._before))

    def _peek(self, event: core.DiscPeeked) -> Iterator[Clip]:
        radius, back = self._layout.disc_radius, self._back(event.space)
        yield self._lift(event.space)
        yield _ring(event.space)
        yield Glide(radius * RAISED, seconds=0.3)
        if event.owner is None:
            yield Hold(seconds=0.3)
        else:  # Only in a replay through that seat's eyes.
            yield from _flip(0.4, back, (event.owner, 1.0))
            yield Hold(seconds=0.7)
            yield from _flip(0.4, (event.owner, 1.0), back)
        yield Glide(radius, seconds=0.3)

    def _challenge(self, event: core.MoveChallenged, space: int) -> Iterator[Clip]:
        say, mover, radius = self._say, self._before.mover, self._layout.disc_radius
        names = self._before.board.players
        caller = say("says {name}", name=names[event.seat])
        yield self._lift(space)
        yield Announce(Scene.Banner(say("Stop! That's not yours!"), caller, alarm=True))
        yield Sound("stop")
        yield Glide(max(radius * 1.5, 0.11), seconds=0.5)
        yield Hold(seconds=0.3)
        yield from _flip(0.8, self._face(space), (event.owner, 1.0))
        if event.owner == mover:
            verdict = say("False alarm!"), say("{name} plays again.", name=names[mover])
        else:
            verdict = say("Caught!"), say("It is {name}'s disc.", name=names[event.owner])
        yield Announce(Scene.Banner(*verdict))
        yield Sound("cleared" if event.owner == mover else "caught")
        yield Outcome()
        yield Hold(seconds=1.1)
        yield Glide(radius, seconds=0.25)

    def _return(self, event: core.DiscReturned, space: int) -> Iterator[Clip]:
        back = (space - event.to) % self._layout.board.size
        yield self._lift(space)
        yield Travel(-back, self._layout.radius * 1.9, seconds=0.5 + back / 16)
        yield Sound("hop")
        yield Hold(seconds=0.2)
        yield Marks()
        yield from _flip(0.45, self._face(space), self._back(space))

    def _arrive(self, event: core.DiscArrived, space: int) -> Iterator[Clip]:
        layout = self._layout
        yield self._lift(space)
        yield Marks()
        yield Glide(0.18, (0, 0), seconds=0.6)
        yield from _flip(0.6, self._face(space), (event.owner, 1.0))
        yield Sound("home")
        yield Outcome()
        yield Hold(seconds=0.35)
        place = layout.centre(event.owner, self._before.centre[event.owner])
        yield Glide(layout.small_radius, place, seconds=0.4)


def _flip(seconds: float, before: Face, after: Face) -> Iterator[Clip]:
    if before != after:
        yield Sound("flip")
        yield Flip(after, seconds=seconds)
