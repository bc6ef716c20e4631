"""Scenes as JSON, turned so that one seat's entry is at the bottom."""

import math
from collections.abc import Iterable, Mapping

import attrs

import escale_core as core
from escale_core.display import Scene
from escale_web.server.messages import Json


@attrs.frozen
class Angle:
    """The table as seen from a seat."""

    board: core.Board
    seat: int

    def place(self, point: tuple[float, float], radius: float) -> Json:
        """A circle of the layout, turned."""
        turn = -math.tau * self.board.entries[self.seat] / self.board.size
        (x, y), cos, sin = point, math.cos(turn), math.sin(turn)
        return {
            "x": round(x * cos - y * sin, 4) + 0.0,
            "y": round(x * sin + y * cos, 4) + 0.0,
            "radius": round(radius, 4),
        }

    def printed(self, view: core.View) -> Json:
        """What never moves: the spaces, and the places in the centre."""
        scene = Scene.of(view)
        return {
            "spaces": [self._spot(spot) for spot in scene.spaces],
            "places": [self._spot(spot) for spot in scene.places],
        }

    def frame(
        self,
        view: core.View,
        track: Mapping[int, int | None] | None = None,
        marks: Iterable[Scene.Mark] = (),
    ) -> Json:
        """What lies on the board."""
        scene = Scene.of(view, track)
        return {
            "pieces": [self.piece((p.x, p.y), p.radius, p.owner) for p in scene.pieces],
            "die": {"seat": scene.die.seat, "value": scene.die.value},
            "marks": marks_json(marks),
        }

    def piece(self, point: tuple[float, float], radius: float, owner: int | None) -> Json:
        """A disc. It is face down if it has no owner."""
        return self.place(point, radius) | {"owner": owner}

    def _spot(self, spot: Scene.Spot) -> Json:
        return self.place((spot.x, spot.y), spot.radius) | {"seat": spot.seat}


def marks_json(marks: Iterable[Scene.Mark]) -> list[Json]:
    """Marks name their space, and so need no turning."""
    return [attrs.asdict(mark) for mark in marks]


def footprint(space: int, start: int) -> Scene.Mark:
    """The mark on a space that a disc has left."""
    return Scene.Mark(space, "origin" if space == start else "step")


def trail(view: core.View) -> list[Scene.Mark]:
    """Marks for where the travelling disc came from, if its move can be challenged."""
    travel, size = view.travel, view.board.size
    if travel is None or travel.start is None:
        return []
    passed = ((travel.start + step) % size for step in range((travel.space - travel.start) % size))
    return [footprint(space, travel.start) for space in passed if space not in view.occupied]


def scene_json(scene: Scene) -> Json:
    """A still picture for `drawScene`, with seat 0 at the bottom."""
    return attrs.asdict(scene, filter=lambda field, _: field.name != "board")
