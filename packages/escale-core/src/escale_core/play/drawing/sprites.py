"""A scene as small pictures, each at its place."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from escale_core.display import Layout, Scene
from escale_core.play.drawing import art


class Sprite(NamedTuple):
    """`draw(*arguments)`, with its middle this many pixels from the middle of the board."""

    x: int
    y: int
    draw: Callable[..., Image.Image]
    arguments: tuple[object, ...]


def sprites(scene: Scene, scale: int) -> list[Sprite]:
    """The die, the discs and the marks, from the bottom up. `scale` is the pixels in one unit."""
    layout, die = Layout(scene.board), scene.die

    def at(x: float, y: float, draw: Callable[..., Image.Image], *arguments: object) -> Sprite:
        return Sprite(round(x * scale), round(y * scale), draw, arguments)

    def disc(piece: Scene.Piece, resting: float = math.inf) -> Sprite:
        radius = max(round(piece.radius * scale), 2)
        if piece.radius > resting:  # Fewer sizes of a lifted disc, since each must be drawn.
            radius += radius % 2
        looks = piece.owner, round(piece.colour, 2), round(piece.width * 8) / 8
        return at(piece.x, piece.y, art.turning, radius, *looks)

    face = round(layout.DIE * scale), die.seat, die.value, round(die.angle / 15) % 12 * 15
    found = [at(die.x, die.y, art.die, *face), *map(disc, scene.pieces)]
    for mark in scene.marks:
        radius = max(layout.radius, 0.055 if mark.kind in ("ring", "wrong") else 0)
        kind = "footprint" if mark.kind == "step" and not mark.label else mark.kind
        found.append(at(*layout.point(mark.space), art.mark, round(radius * scale), kind))
    return [*found, disc(scene.flying, 1.02 * layout.disc_radius)] if scene.flying else found
