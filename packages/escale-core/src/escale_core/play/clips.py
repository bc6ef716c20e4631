"""How each event is acted out."""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

import attrs
from attrs import evolve

import escale_core as core
from escale_core.display import Language, Layout, Moment, Scene

_RAISED = 1.3  # How much bigger a disc looks when it is lifted.


@attrs.frozen
class Clip:
    """A stretch of animation: the scene at each fraction of its time."""

    seconds: float
    frame: Callable[[float], Scene]


@attrs.frozen
class Cue:
    """An instant between two clips.

    Attributes:
        sound: The name of the sound to play, if any.
        outcome: Whether the table now shows how the moment turned out, so that players may react.
    """

    sound: str = ""
    outcome: bool = False


def trail(position: core.Position) -> tuple[Scene.Mark, ...]:
    """Marks for where the travelling disc came from, if its move can be challenged."""
    travel, size = position.travel, position.board.size
    if travel is None or travel.start is None:
        return ()
    passed = ((travel.start + step) % size for step in range((travel.space - travel.start) % size))
    return tuple(_footprint(space, travel.start) for space in passed if space not in position.track)


def _footprint(space: int, start: int) -> Scene.Mark:
    return Scene.Mark(space, "origin" if space == start else "step")


def _ease(t: float) -> float:
    return t * t * (3 - 2 * t)


@attrs.define
class _MovingDisc:
    """The one disc that moves, over a table that does not."""

    table: Scene
    piece: Scene.Piece

    def hold(self, seconds: float) -> Clip:
        scene = evolve(self.table, flying=self.piece)
        return Clip(seconds, lambda _: scene)

    def glide(self, seconds: float, point: tuple[float, float], radius: float) -> Clip:
        table, start = self.table, self.piece
        self.piece = evolve(start, x=point[0], y=point[1], radius=radius)

        def frame(t: float) -> Scene:
            x, y, size = (
                a + (b - a) * _ease(t)
                for a, b in ((start.x, point[0]), (start.y, point[1]), (start.radius, radius))
            )
            return evolve(table, flying=evolve(start, x=x, y=y, radius=size))

        return Clip(seconds, frame)

    def resize(self, seconds: float, radius: float) -> Clip:
        return self.glide(seconds, (self.piece.x, self.piece.y), radius)

    def travel(self, seconds: float, origin: int, spaces: int, swerve: float) -> Clip:
        """Along the ring, swinging inward by `swerve` to clear the discs in the way."""
        table, start, layout = self.table, self.piece, Layout(self.table.board)
        x, y = layout.point(origin + spaces)
        self.piece = evolve(start, x=x, y=y)

        def frame(t: float) -> Scene:
            height = max(math.sin(math.pi * t), 0) ** 0.8
            x, y = layout.point(origin + spaces * _ease(t), layout.RING - swerve * height)
            radius = start.radius * (1 + (_RAISED - 1) * height)
            return evolve(table, flying=evolve(start, x=x, y=y, radius=radius))

        return Clip(seconds, frame)

    def flip(self, seconds: float, owner: int | None, colour: float = 1.0) -> Iterator[Clip | Cue]:
        table, start = self.table, self.piece
        end = self.piece = evolve(start, owner=owner, colour=colour)
        if start == end:
            return

        def frame(t: float) -> Scene:
            width = abs(math.cos(math.pi * t))
            return evolve(table, flying=evolve(start if t < 0.5 else end, width=width))

        yield Cue("flip")
        yield Clip(seconds, frame)


@attrs.frozen
class Choreography:
    """The clips for one moment.

    Attributes:
        previous: The event before it, since a disc that was challenged is still face up.
        reveal: Whether every disc is face up.
        fading: The beginner's aid: the tint of face-down discs, as they stood before.
    """

    moment: Moment
    previous: core.Event | None
    say: Language
    reveal: bool
    fading: Mapping[int, tuple[int, float]]

    def clips(self) -> Iterator[Clip | Cue]:
        event, travel = self.moment.event, self.moment.before.travel
        match event:
            case core.DieRolled():
                yield from self._tumble(event)
            case core.DiscEntered():
                yield from self._enter(event)
            case core.DiscMoved():
                yield from self._move(event)
            case core.DiscPeeked():
                yield from self._peek(event)
            case core.MoveChallenged() if travel:
                yield from self._challenge(event, travel)
            case core.DiscReturned() if travel:
                disc, size = self._moving_disc(travel.space), self._layout.board.size
                back = (travel.space - event.to) % size
                yield disc.travel(0.5 + back / 16, travel.space, -back, self._layout.radius * 1.9)
                yield Cue("hop")
                yield disc.hold(0.2)
                disc.table = evolve(disc.table, marks=())
                yield from self._turn_down(disc, travel.space)
            case core.DiscArrived() if travel:
                yield from self._arrive(event, travel)
            case core.TurnStarted() | core.TurnSkipped():
                if (
                    travel
                    and self._is_face_up()
                    and not isinstance(self.previous, core.TurnSkipped)
                ):
                    yield from self._turn_down(self._moving_disc(travel.space), travel.space)
                if isinstance(event, core.TurnSkipped):
                    skipped = evolve(
                        self._table(None, False), banner=Scene.Banner(self.moment.sentence)
                    )
                    yield Clip(1.2, lambda _: skipped)

    def turn_all_down(self, *, wait: bool) -> Iterator[Clip | Cue]:
        """Turn over the discs of a starting position. `wait` first leaves time to learn them."""
        view = self.moment.before.view()
        up, down = Scene.of(view), Scene.of(view, dict.fromkeys(view.occupied), self.fading)
        if wait:
            yield Clip(3 + len(view.occupied), lambda _: up)

        def frame(t: float) -> Scene:
            width = abs(math.cos(math.pi * t))
            pieces = (
                front if front == back else evolve(front if t < 0.5 else back, width=width)
                for front, back in zip(up.pieces, down.pieces, strict=True)
            )
            return evolve(up, pieces=tuple(pieces))

        yield Cue("flip")
        yield Clip(0.8, frame)

    @property
    def _layout(self) -> Layout:
        return Layout(self.moment.before.board)

    def _is_face_up(self) -> bool:
        travel = self.moment.before.travel
        challenged = isinstance(self.previous, core.MoveChallenged)
        return travel is not None and (travel.start is None or challenged)

    def _table(self, without: int | None, entering_shows: bool = True) -> Scene:
        before = self.moment.before
        view = before.view()
        hidden = view.track if entering_shows else dict.fromkeys(view.occupied)
        track: dict[int, int | None] = {**(before.track if self.reveal else hidden)}
        if without is not None:
            del track[without]
        return evolve(Scene.of(view, track, self.fading), marks=trail(before))

    def _back_of(self, space: int) -> tuple[int | None, float]:
        if self.reveal:
            return self.moment.before.track[space], 1.0
        return self.fading.get(space, (None, 1.0))

    def _moving_disc(self, space: int) -> _MovingDisc:
        layout, before = self._layout, self.moment.before
        shown = self._is_face_up() and before.travel is not None and before.travel.space == space
        owner, colour = (before.track[space], 1.0) if shown else self._back_of(space)
        piece = Scene.Piece(*layout.point(space), layout.disc_radius, owner, colour=colour)
        return _MovingDisc(self._table(space), piece)

    def _turn_down(self, disc: _MovingDisc, space: int) -> Iterator[Clip | Cue]:
        return disc.flip(0.45, *self._back_of(space))

    def _tumble(self, event: core.DieRolled) -> Iterator[Clip | Cue]:
        table = self._table(None)

        def frame(t: float) -> Scene:
            left = (1 - t) ** 2
            value = (event.value - 1 + 5 * round(7 * left)) % 6 + 1
            bounce = -0.08 * (1 - t) * abs(math.sin(3 * math.pi * t))
            return evolve(
                table,
                die=Scene.Die(
                    event.seat, value, 540 * left, -0.05 * math.sin(math.pi * left), bounce
                ),
            )

        yield Cue("die")
        yield Clip(0.65, frame)
        yield Clip(0.1, lambda _: frame(1))  # No longer: the die stays in sight during the move.

    def _enter(self, event: core.DiscEntered) -> Iterator[Clip | Cue]:
        layout, table = self._layout, self._table(None)
        place = layout.reserve(event.seat, self.moment.after.reserve[event.seat])
        piece = Scene.Piece(*place, layout.small_radius, event.seat)
        disc = _MovingDisc(
            evolve(table, pieces=tuple(p for p in table.pieces if p != piece)), piece
        )
        entry = layout.board.entries[event.seat]
        yield disc.glide(0.4, layout.point(entry), layout.disc_radius)
        yield from self._hop(disc, entry, core.Enter())
        yield disc.hold(0.25)

    def _move(self, event: core.DiscMoved) -> Iterator[Clip | Cue]:
        disc = self._moving_disc(event.origin)
        if self.moment.before.travel is None:  # Draw the eye to the disc before it sets off.
            table, radius = disc.table, disc.piece.radius
            disc.table = evolve(table, marks=(Scene.Mark(event.origin, "ring"),))
            yield disc.resize(0.2, radius * _RAISED)
            yield disc.resize(0.15, radius)
            disc.table = table
        yield from self._hop(disc, event.origin, core.Move(event.origin, event.home))

    def _hop(self, disc: _MovingDisc, origin: int, action: core.Action) -> Iterator[Clip | Cue]:
        layout, travel = self._layout, self.moment.after.travel
        for start, stop in pairwise((origin, *self.moment.before.view().route(action))):
            if travel is not None and travel.start is not None:
                marks = (*disc.table.marks, _footprint(start, travel.start))
                disc.table = evolve(disc.table, marks=marks)
            spaces = (stop - start) % layout.board.size
            swerve = layout.radius * (2.0 if spaces > 1 else 0.35)
            yield disc.travel(0.28 if spaces == 1 else 0.25 + 0.15 * spaces, start, spaces, swerve)
            yield Cue("hop" if spaces == 1 else "jump")

    def _peek(self, event: core.DiscPeeked) -> Iterator[Clip | Cue]:
        disc = self._moving_disc(event.space)
        radius, back = disc.piece.radius, disc.piece.owner
        disc.table = evolve(disc.table, marks=(Scene.Mark(event.space, "ring"),))
        yield disc.resize(0.3, radius * _RAISED)
        if event.owner is None:
            yield disc.hold(0.3)
        else:  # Only in a replay through that seat's eyes.
            yield from disc.flip(0.4, event.owner)
            yield disc.hold(0.7)
            yield from disc.flip(0.4, back)
        yield disc.resize(0.3, radius)

    def _challenge(self, event: core.MoveChallenged, travel: core.Travel) -> Iterator[Clip | Cue]:
        say, before = self.say, self.moment.before
        names, disc = before.board.players, self._moving_disc(travel.space)
        table, radius, mover = disc.table, disc.piece.radius, names[before.mover]
        cry = Scene.Banner(
            say("Stop! That's not yours!"), say("says {name}", name=names[event.seat]), alarm=True
        )
        disc.table = evolve(table, banner=cry)
        yield Cue("stop")
        yield disc.resize(0.5, max(radius * 1.5, 0.11))
        yield disc.hold(0.3)
        yield from disc.flip(0.8, event.owner)
        if event.owner == before.mover:
            verdict = Scene.Banner(say("False alarm!"), say("{name} plays again.", name=mover))
        else:
            verdict = Scene.Banner(
                say("Caught!"), say("It is {name}'s disc.", name=names[event.owner])
            )
        disc.table = evolve(table, banner=verdict)
        yield Cue("cleared" if event.owner == before.mover else "caught", outcome=True)
        yield disc.hold(1.1)
        yield disc.resize(0.25, radius)

    def _arrive(self, event: core.DiscArrived, travel: core.Travel) -> Iterator[Clip | Cue]:
        layout, disc = self._layout, self._moving_disc(travel.space)
        disc.table = evolve(disc.table, marks=())
        yield disc.glide(0.6, (0, 0), 0.18)
        yield from disc.flip(0.6, event.owner)
        yield Cue("home", outcome=True)
        yield disc.hold(0.35)
        place = layout.centre(event.owner, self.moment.before.centre[event.owner])
        yield disc.glide(0.4, place, layout.small_radius)
