"""The pictures, drawn large with Pillow and scaled down, since Tk's own shapes are jagged."""

import math
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw, ImageFilter

from escale_core.display import PALETTE, SYMBOLS, Layout, Scene

CLOTH, PAPER, INK, GOLD = PALETTE.cloth, PALETTE.paper, PALETTE.ink, PALETTE.highlight
_OVERSAMPLING = 4  # Pictures are drawn this many times too large.
MARGIN = 1.06  # The board's radius with its rim, in the units of `Layout`.


def blend(one: str, other: str, share: float) -> str:
    """The colour that is `share` of the way from `one` to `other`."""
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


class _Sheet:
    """A square to draw on, with (0, 0) in the middle and 1 at `radius` pixels."""

    def __init__(
        self, radius: float, reach: float = 1.0, oversampling: int = _OVERSAMPLING
    ) -> None:
        self._oversampling, self._unit = oversampling, radius * oversampling
        self._middle = (math.ceil(radius * reach) + 1) * oversampling
        self.image = Image.new("RGBA", (2 * self._middle, 2 * self._middle))
        self.draw = ImageDraw.Draw(self.image)

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self._middle + x * self._unit, self._middle + y * self._unit

    def disc(self, radius: float, fill: str, x: float = 0, y: float = 0) -> None:
        self.draw.ellipse((self.at(x - radius, y - radius), self.at(x + radius, y + radius)), fill)

    def square(self, half: float, fill: str) -> None:
        box = self.at(-half, -half), self.at(half, half)
        self.draw.rounded_rectangle(box, 0.36 * half * self._unit, fill)

    def symbol(self, seat: int, fill: str, size: float = 1.0) -> None:
        self.draw.polygon([self.at(x * size, y * size) for x, y in SYMBOLS[seat]], fill)

    def done(self) -> Image.Image:
        return self.image.reduce(self._oversampling)


@lru_cache(64)
def disc(radius: int, owner: int | None, colour: float = 1.0) -> Image.Image:
    """A disc's back, its face, or its back with a fading tint."""
    sheet = _Sheet(radius, 1.12)
    face = PALETTE.wood if owner is None else blend(PALETTE.wood, PALETTE.seats[owner].disc, colour)
    sheet.disc(1, "#00000048", 0.02, 0.1)
    sheet.disc(1, blend(face, "#000000", 0.25))
    sheet.disc(0.95, blend(face, "#ffffff", 0.35), y=-0.025)
    sheet.disc(0.9, face)
    if owner is None or colour < 1:
        for ring in (0.66, 0.3):
            sheet.disc(ring, blend(face, PALETTE.grain, 0.7))
            sheet.disc(ring - 0.055, face)
    if owner is not None:
        sheet.symbol(owner, blend(face, PALETTE.seats[owner].symbol, colour), 0.95)
    return sheet.done()


def icon(pixels: int) -> Image.Image:
    """The program's icon: a red disc, in a square of this size."""
    return disc(pixels // 2, 0).resize((pixels, pixels), Image.Resampling.LANCZOS)


def turning(radius: int, owner: int | None, colour: float, width: float) -> Image.Image:
    flat = disc(radius, owner, colour)
    size = max(round(flat.width * width), 2), flat.height
    return flat if width == 1 else flat.resize(size, Image.Resampling.BILINEAR)


def die(half: int, seat: int, value: int | None, angle: int) -> Image.Image:
    """A die edged in the mover's colour. Before the roll it shows their symbol."""
    sheet = _Sheet(half, 1.35, oversampling=3)
    sheet.square(1, PALETTE.seats[seat].disc)
    sheet.square(0.88, "#ffffff")
    if value is None:
        sheet.symbol(seat, PALETTE.seats[seat].line, 0.8)
    for x, y in Layout.pips(value) if value else ():
        sheet.disc(0.165, INK, x * 0.47, y * 0.47)
    return sheet.done().rotate(angle, Image.Resampling.BICUBIC) if angle else sheet.done()


def mark(radius: int, kind: str) -> Image.Image:
    sheet = _Sheet(radius, 1.2)
    if kind == "step":
        sheet.disc(0.46, PAPER)
    elif kind in ("landing", "home"):
        sheet.disc(0.84, INK)
        sheet.disc(0.78, GOLD)
        if kind == "home":
            half = (0, -0.56), (0.54, -0.02), (0.36, -0.02), (0.36, 0.42), (0.12, 0.42), (0.12, 0.1)
            house = [*half, *((-x, y) for x, y in reversed(half))]
            sheet.draw.polygon([sheet.at(x, y) for x, y in house], INK)
    else:
        sheet.disc(1.17, INK)
        sheet.disc(1.13, GOLD)
        sheet.disc(0.9, "#00000000")
    return sheet.done()


def panel(width: int, height: int, fill: str, edge: str, corner: int, line: int) -> Image.Image:
    """A rounded rectangle with an outline."""
    image = Image.new("RGBA", (2 * width, 2 * height))
    box = 0, 0, 2 * width - 1, 2 * height - 1
    ImageDraw.Draw(image).rounded_rectangle(box, 2 * corner, fill, edge, 2 * line)
    return image.reduce(2)


def backdrop(scene: Scene, scale: int) -> Image.Image:
    """The empty board on the cloth. `scale` is the pixels in one unit of `Layout`."""
    board = scene.board
    layout, middle = Layout(board), math.ceil(scale * MARGIN)
    shadow = Image.new("RGB", (106, 106), CLOTH)
    ImageDraw.Draw(shadow).ellipse((3, 4, 102, 103), blend(CLOTH, "#000000", 0.5))
    image = shadow.filter(ImageFilter.BoxBlur(1)).resize(
        (4 * middle,) * 2, Image.Resampling.BILINEAR
    )
    draw = ImageDraw.Draw(image)
    for radius, fill in (
        (1.015, blend(PALETTE.rim, "#000000", 0.25)),
        (1.008, PALETTE.rim),
        (0.988, PALETTE.board),
        (layout.CENTRE + 0.008, blend(PALETTE.centre, PALETTE.rim, 0.5)),
        (layout.CENTRE, PALETTE.centre),
    ):
        draw.ellipse([2 * (middle + side * radius * scale) for side in (-1, -1, 1, 1)], fill)
    image = image.reduce(2)

    def stamp(picture: Image.Image, point: tuple[float, float]) -> None:
        x, y = (middle + round(value * scale) - picture.width // 2 for value in point)
        image.paste(picture, (x, y), picture)

    black = _Sheet(layout.radius * scale)
    black.disc(1, INK)
    space = black.done()
    for spot in scene.spaces:
        stamp(
            space if spot.seat is None else _entry(spot.radius * scale, spot.seat), (spot.x, spot.y)
        )
    for spot in scene.places:
        assert spot.seat is not None
        place = _Sheet(spot.radius * scale)
        place.disc(0.95, blend(PALETTE.centre, PALETTE.seats[spot.seat].disc, 0.45))
        place.disc(0.85, blend(PALETTE.board, PALETTE.seats[spot.seat].disc, 0.08))
        stamp(place.done(), (spot.x, spot.y))
    for entry in board.entries:
        between = entry + (board.rules.gap + 1) / 2
        stamp(_arrow(0.045 * scale, -360 * between / board.size), layout.point(between, 0.63))
    return image


def _entry(radius: float, seat: int) -> Image.Image:
    sheet = _Sheet(radius)
    sheet.disc(1, PALETTE.seats[seat].disc)
    sheet.disc(0.76, "#ffffff")
    sheet.symbol(seat, PALETTE.seats[seat].line, 0.85)
    return sheet.done()


def _arrow(radius: float, angle: float) -> Image.Image:
    """Shows the way round."""
    sheet = _Sheet(radius, 1.3)
    for shift in (-0.4, 0.4):
        corners = (-0.5, 0), (0.1, -0.75), (0.5, -0.75), (-0.1, 0), (0.5, 0.75), (0.1, 0.75)
        sheet.draw.polygon(
            [sheet.at(x + shift, y) for x, y in corners], blend(PALETTE.centre, PALETTE.rim, 0.4)
        )
    sheet.image = sheet.image.rotate(angle)
    return sheet.done()
