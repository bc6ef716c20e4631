"""The cloth and the empty board: the pictures that never change during a game."""

import math
import random
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from escale_core.display import PALETTE, Layout, Scene
from escale_core.play.drawing.art import CLOTH, INK, MARGIN, Sheet, blend

_TILE = 192
_RIM = 0.985, 1.055  # The inner and outer radius of the wooden rim.
_DARK_WOOD, _LIGHT_WOOD = blend(PALETTE.rim, "#2a1000", 0.62), blend(PALETTE.rim, "#ffd9a0", 0.3)


def _noise(width: int, height: int) -> Image.Image:
    """Grey noise that is the same in every run."""
    return Image.frombytes("L", (width, height), random.Random(1).randbytes(width * height))


@lru_cache(1)
def cloth() -> Image.Image:
    """A square of woven cloth, which tiles. On average it has the plain cloth's colour."""
    size, nearest = (_TILE, _TILE), Image.Resampling.NEAREST
    warp, weft = (_noise(*shape).resize(size, nearest) for shape in ((_TILE, 48), (48, _TILE)))
    weave = Image.blend(warp, weft, 0.5)
    return ImageOps.colorize(weave, blend(CLOTH, "#000000", 0.17), blend(CLOTH, "#ffffff", 0.05))


def spread_cloth(width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (width, height))
    for x in range(0, width, _TILE):
        for y in range(0, height, _TILE):
            image.paste(cloth(), (x, y))
    return image


class _Top:
    """The board's picture, painted in rings from the outside in."""

    def __init__(self, scale: int) -> None:
        self.scale, self.middle = scale, math.ceil(scale * MARGIN)
        self.image = spread_cloth(2 * self.middle, 2 * self.middle)

    def circle(self, radius: float, down: float = 0) -> Image.Image:
        """A mask with a smooth edge."""
        mask = Image.new("L", (4 * self.middle,) * 2)
        ImageDraw.Draw(mask).ellipse(_box(2 * self.middle, 2 * self.scale, radius, down), 255)
        return mask.reduce(2)

    def glow(self, radius: float, blur: float, strength: int, down: float = 0) -> Image.Image:
        """A mask with a blurred edge. It is drawn small, since a large blur is slow."""
        mask, scale = Image.new("L", (200, 200)), 100 / MARGIN
        ImageDraw.Draw(mask).ellipse(_box(99.5, scale, radius, down), strength)
        mask = mask.filter(ImageFilter.GaussianBlur(blur * scale))
        return mask.resize(self.image.size, Image.Resampling.BILINEAR)

    def fill(self, colour: str, mask: Image.Image) -> None:
        self.image.paste(colour, mask=mask)

    def hollow(self, radius: float, colour: str, depth: float) -> None:
        """A sunken round, whose upper wall casts a shadow."""
        floor = self.circle(radius)
        self.fill(blend(colour, "#4a2800", 0.42), floor)
        self.fill(colour, ImageChops.darker(floor, self.glow(radius, depth * 0.8, 255, depth)))

    def stamp(self, picture: Image.Image, point: tuple[float, float]) -> None:
        x, y = (self.middle + round(value * self.scale) - picture.width // 2 for value in point)
        self.image.paste(picture, (x, y), picture)


def _box(middle: float, scale: float, radius: float, down: float) -> list[float]:
    return [middle + scale * edge for edge in (-radius, down - radius, radius, down + radius)]


def backdrop(scene: Scene, scale: int) -> Image.Image:
    """The empty board on the cloth. `scale` is the pixels in one unit of `Layout`."""
    board, layout, top = scene.board, Layout(scene.board), _Top(scale)
    inner, outer = _RIM
    top.fill("#020b0e", top.glow(outer, 0.014, 190, 0.024))
    top.fill(blend(_DARK_WOOD, "#000000", 0.3), top.circle(outer, 0.012))
    top.fill(_LIGHT_WOOD, top.circle(outer, -0.006))
    top.image.paste(_wood(top.image.size), mask=top.circle(outer - 0.003, -0.002))
    top.fill(_LIGHT_WOOD, top.circle(inner + 0.003, 0.003))
    top.hollow(inner, blend(PALETTE.board, PALETTE.rim, 0.22), 0.014)
    top.fill(PALETTE.board, top.glow(0.72, 0.11, 255, -0.04))  # The lamp.
    top.stamp(_compass(0.54 * scale), (0, 0))
    top.fill("#fffaf0", top.circle(layout.CENTRE + 0.006, 0.003))
    top.hollow(layout.CENTRE, PALETTE.centre, 0.012)

    space = _space(layout.radius * scale)
    for spot in scene.spaces:
        picture = space if spot.seat is None else _entry(spot.radius * scale, spot.seat)
        top.stamp(picture, (spot.x, spot.y))
    for spot in scene.places:
        assert spot.seat is not None
        place, colour = Sheet(spot.radius * scale), PALETTE.seats[spot.seat].disc
        place.disc(0.95, blend(PALETTE.centre, colour, 0.55))
        place.disc(0.84, blend(PALETTE.board, colour, 0.12), y=0.04)
        top.stamp(place.done(), (spot.x, spot.y))
    for entry in board.entries:
        between = entry + (board.rules.gap + 1) / 2
        top.stamp(_arrow(0.045 * scale, -360 * between / board.size), layout.point(between, 0.65))
    return top.image


def _wood(size: tuple[int, int]) -> Image.Image:
    """Long grain, lighter at the top."""
    grain = _noise(7, 260).resize(size, Image.Resampling.BILINEAR)
    light = ImageOps.invert(Image.linear_gradient("L")).resize(size, Image.Resampling.NEAREST)
    return ImageOps.colorize(Image.blend(grain, light, 0.5), _DARK_WOOD, PALETTE.rim)


def _compass(radius: float) -> Image.Image:
    """The points of a compass rose, which show round the centre."""
    sheet = Sheet(radius, oversampling=2)
    for point in (*range(1, 16, 2), *range(0, 16, 2)):
        angle, length = math.tau * point / 16, 0.87 if point % 2 else 0.98
        for side, shade in ((-0.2, 0.16), (0.2, 0.34)):
            corners = (length, angle), (0.68, angle + side), (0.68, angle)
            outline = [sheet.at(r * math.sin(a), r * math.cos(a)) for r, a in corners]
            sheet.draw.polygon(outline, blend(PALETTE.board, PALETTE.rim, shade))
    return sheet.done()


def _space(radius: float) -> Image.Image:
    sheet = Sheet(radius, 1.06)
    sheet.disc(1, "#fffaf0", y=0.05)
    sheet.disc(1, blend(INK, "#000000", 0.5))
    sheet.disc(0.91, blend(INK, CLOTH, 0.3), y=0.06)
    return sheet.done()


def _entry(radius: float, seat: int) -> Image.Image:
    sheet, colour = Sheet(radius, 1.06), PALETTE.seats[seat].disc
    sheet.disc(1, "#fffaf0", y=0.05)
    sheet.disc(1, colour)
    sheet.disc(0.77, blend(colour, "#000000", 0.3), y=-0.02)
    sheet.disc(0.74, "#ffffff", y=0.02)
    sheet.symbol(seat, PALETTE.seats[seat].line, 0.85)
    return sheet.done()


def _arrow(radius: float, angle: float) -> Image.Image:
    """Shows the way round."""
    sheet = Sheet(radius, 1.3)
    for shift in (-0.4, 0.4):
        corners = (-0.5, 0), (0.1, -0.75), (0.5, -0.75), (-0.1, 0), (0.5, 0.75), (0.1, 0.75)
        sheet.draw.polygon(
            [sheet.at(x + shift, y) for x, y in corners], blend(PALETTE.centre, PALETTE.rim, 0.7)
        )
    sheet.image = sheet.image.rotate(angle)
    return sheet.done()
