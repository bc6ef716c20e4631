"""How each event is acted out, as a list of clips for `game/stage.js` to play."""

from collections.abc import Iterator
from itertools import pairwise

import attrs

import escale_core as core
from escale_core.display import Language, Layout, Moment, Scene
from escale_web.page.frames import Angle, footprint, marks_json, trail
from escale_web.server.messages import Json

_RAISED = 1.3  # How much bigger a disc looks when it is lifted.


def _clip(kind: str, seconds: float = 0, **fields: object) -> Json:
    return {"kind": kind, "seconds": round(seconds, 3), **fields}


def _sound(name: str) -> Json:
    return _clip("sound", name=name)


def _banner(title: str, caption: str = "", *, alarm: bool = False) -> Json:
    return _clip("set", scene={"banner": attrs.asdict(Scene.Banner(title, caption, alarm))})


def _marks(*marks: Scene.Mark) -> Json:
    return _clip("set", scene={"marks": marks_json(marks)})


def _flip(seconds: float, owner: int | None) -> Iterator[Json]:
    yield _sound("flip")
    yield _clip("flip", seconds, owner=owner)


@attrs.frozen
class Choreography:
    """The clips for one moment. They show only what a spectator sees.

    Attributes:
        previous: The event before it, since a disc that was challenged is still face up.
    """

    moment: Moment
    previous: core.Event | None
    angle: Angle
    say: Language

    def clips(self) -> Iterator[Json]:
        """Each goes on from the scene that the one before it left."""
        event, travel, layout = self.moment.event, self.moment.before.travel, self._layout
        match event:
            case core.DieRolled():
                yield _sound("die")
                yield _clip("tumble", 0.65, die={"seat": event.seat, "value": event.value})
                yield _clip("hold", 0.1)
            case core.DiscEntered():
                yield from self._enter(event)
            case core.DiscMoved():
                yield self._lift(event.origin)
                if travel is None:  # Draw the eye to the disc before it sets off.
                    yield _marks(Scene.Mark(event.origin, "ring"))
                    yield self._resize(0.2, layout.disc_radius * _RAISED)
                    yield self._resize(0.15, layout.disc_radius)
                yield from self._hop(event.origin, core.Move(event.origin, event.home))
            case core.DiscPeeked():
                yield self._lift(event.space)
                yield _marks(Scene.Mark(event.space, "ring"))
                yield self._resize(0.3, layout.disc_radius * _RAISED)
                yield _clip("hold", 0.3)
                yield self._resize(0.3, layout.disc_radius)
            case core.MoveChallenged() if travel:
                yield from self._challenge(event, travel.space)
            case core.DiscReturned() if travel:
                back = (travel.space - event.to) % layout.board.size
                yield self._lift(travel.space)
                yield _clip("travel", 0.5 + back / 16, spaces=-back, swerve=layout.radius * 1.9)
                yield _sound("hop")
                yield _clip("hold", 0.2)
                yield _marks()
                yield from _flip(0.45, None)
            case core.DiscArrived() if travel:
                yield from self._arrive(event, travel.space)
            case core.TurnStarted() | core.TurnSkipped():
                if travel and self._face(travel.space) is not None:
                    yield self._lift(travel.space)
                    yield from _flip(0.45, None)
                if isinstance(event, core.TurnSkipped):
                    yield _banner(self.moment.sentence)
                    yield _clip("hold", 1.2)

    def rest(self) -> Json:
        """The table once the moment has been shown."""
        view, track = self.moment.after.view(), self.moment.track()
        if isinstance(self.moment.event, core.TurnSkipped):
            return self.angle.frame(view, dict.fromkeys(view.occupied))
        return self.angle.frame(view, track, trail(view))

    @property
    def _layout(self) -> Layout:
        return Layout(self.angle.board)

    def _face(self, space: int) -> int | None:
        """The colour that everyone sees on a space as the moment begins."""
        if isinstance(self.previous, core.MoveChallenged):
            return self.previous.owner
        if isinstance(self.previous, core.TurnSkipped):
            return None
        return self.moment.before.view().track[space]

    def _lift(self, space: int) -> Json:
        view, layout = self.moment.before.view(), self._layout
        others = {other: owner for other, owner in view.track.items() if other != space}
        flying = self.angle.piece(layout.point(space), layout.disc_radius, self._face(space))
        return _clip("set", scene=self.angle.frame(view, others, trail(view)) | {"flying": flying})

    def _glide(self, seconds: float, point: tuple[float, float], radius: float) -> Json:
        return _clip("glide", seconds, to=self.angle.place(point, radius))

    def _resize(self, seconds: float, radius: float) -> Json:
        return _clip("glide", seconds, to={"radius": round(radius, 4)})

    def _enter(self, event: core.DiscEntered) -> Iterator[Json]:
        layout, frame = self._layout, self.angle.frame(self.moment.before.view())
        place = layout.reserve(event.seat, self.moment.after.reserve[event.seat])
        flying = self.angle.piece(place, layout.small_radius, event.seat)
        frame["pieces"].remove(flying)
        entry = layout.board.entries[event.seat]
        yield _clip("set", scene=frame | {"flying": flying})
        yield self._glide(0.4, layout.point(entry), layout.disc_radius)
        yield from self._hop(entry, core.Enter())
        yield _clip("hold", 0.25)

    def _hop(self, origin: int, action: core.Action) -> Iterator[Json]:
        layout, view, travel = self._layout, self.moment.before.view(), self.moment.after.travel
        marks = trail(view)
        for start, stop in pairwise((origin, *view.route(action))):
            if travel is not None and travel.start is not None:
                marks.append(footprint(start, travel.start))
                yield _marks(*marks)
            spaces = (stop - start) % layout.board.size
            swerve = round(layout.radius * (2.0 if spaces > 1 else 0.35), 4)
            seconds = 0.28 if spaces == 1 else 0.25 + 0.15 * spaces
            yield _clip("travel", seconds, spaces=spaces, swerve=swerve)
            yield _sound("hop" if spaces == 1 else "jump")

    def _challenge(self, event: core.MoveChallenged, space: int) -> Iterator[Json]:
        say, mover, radius = self.say, self.moment.before.mover, self._layout.disc_radius
        names = self.angle.board.players
        yield self._lift(space)
        caption = say("says {name}", name=names[event.seat])
        yield _banner(say("Stop! That's not yours!"), caption, alarm=True)
        yield _sound("stop")
        yield self._resize(0.5, max(radius * 1.5, 0.11))
        yield _clip("hold", 0.3)
        yield from _flip(0.8, event.owner)
        if event.owner == mover:
            yield _banner(say("False alarm!"), say("{name} plays again.", name=names[mover]))
        else:
            yield _banner(say("Caught!"), say("It is {name}'s disc.", name=names[event.owner]))
        yield _sound("cleared" if event.owner == mover else "caught")
        yield _clip("outcome")
        yield _clip("hold", 1.1)
        yield self._resize(0.25, radius)

    def _arrive(self, event: core.DiscArrived, space: int) -> Iterator[Json]:
        layout = self._layout
        yield self._lift(space)
        yield _marks()
        yield self._glide(0.6, (0, 0), 0.18)
        if self._face(space) is None:
            yield from _flip(0.6, event.owner)
        yield _sound("home")
        yield _clip("outcome")
        yield _clip("hold", 0.35)
        place = layout.centre(event.owner, self.moment.before.centre[event.owner])
        yield self._glide(0.4, place, layout.small_radius)
