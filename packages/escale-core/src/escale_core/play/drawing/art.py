"""Discs, dice and marks, drawn large and scaled down, since Pillow's shapes are jagged."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw, ImageFilter

from escale_core.display import PALETTE, SYMBOLS, Layout

CLOTH, PAPER, INK, GOLD = PALETTE.cloth, PALETTE.paper, PALETTE.ink, PALETTE.highlight
_OVERSAMPLING = 4  # Pictures are drawn this many times too large.
MARGIN = 1.11  # The board's radius with its rim and shadow, in the units of `Layout`.


def blend(one: str, other: str, share: float) -> str:
    """The colour that is `share` of the way from `one` to `other`."""
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


class Sheet:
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

    def square(self, half: float, fill: str, y: float = 0) -> None:
        box = self.at(-half, y - half), self.at(half, y + half)
        self.draw.rounded_rectangle(box, 0.4 * half * self._unit, fill)

    def stroke(self, points: Sequence[tuple[float, float]], width: float, fill: str) -> None:
        """A line with round ends and corners."""
        self.draw.line([self.at(*point) for point in points], fill, round(width * self._unit))
        for point in points:
            self.disc(width / 2, fill, *point)

    def symbol(self, seat: int, fill: str, size: float = 1.0, down: float = 0) -> None:
        self.draw.polygon([self.at(x * size, y * size + down) for x, y in SYMBOLS[seat]], fill)

    def done(self) -> Image.Image:
        return self.image.reduce(self._oversampling)


def _on_shadow(picture: Image.Image, drop: float) -> Image.Image:
    """The picture over its own soft shadow, which falls `drop` pixels below it."""
    shadow = Image.new("L", picture.size)
    shadow.paste(110, (round(drop / 3), round(drop)), picture.getchannel("A"))
    image = Image.new("RGBA", picture.size, "#1e1204")
    image.putalpha(shadow.filter(ImageFilter.BoxBlur(drop * 0.7)))
    image.alpha_composite(picture)
    return image


@lru_cache(64)
def disc(radius: int, owner: int | None, colour: float = 1.0) -> Image.Image:
    """A disc's back, its face, or its back with a fading tint."""
    sheet, up = Sheet(radius, 1.25, oversampling=3), -0.09
    face = PALETTE.wood if owner is None else blend(PALETTE.wood, PALETTE.seats[owner].disc, colour)
    side = blend(face, "#5a2c00", 0.42)
    sheet.disc(0.98, blend(side, "#000000", 0.12), y=0.11)
    sheet.disc(0.98, side, y=0.05)
    sheet.disc(0.98, blend(face, "#ffffff", 0.45), y=up)
    sheet.disc(0.95, blend(face, "#3a1c00", 0.1), y=up + 0.03)
    sheet.disc(0.89, face, y=up)
    if owner is None or colour < 1:
        for ring in (0.66, 0.3):  # Grooves, lit from above.
            sheet.disc(ring, blend(face, "#ffffff", 0.45), y=up + 0.035)
            sheet.disc(ring, blend(face, PALETTE.grain, 0.85), y=up)
            sheet.disc(ring - 0.065, face, y=up + 0.01)
    if owner is not None:
        sheet.symbol(owner, blend(face, "#000000", 0.25 * colour), 0.95, up + 0.05)
        sheet.symbol(owner, blend(face, PALETTE.seats[owner].symbol, colour), 0.95, up)
    return _on_shadow(sheet.done(), radius * 0.08)


def icon(pixels: int) -> Image.Image:
    """The program's icon: a red disc, in a square of this size."""
    return disc(pixels // 2, 0).resize((pixels, pixels), Image.Resampling.LANCZOS)


def turning(radius: int, owner: int | None, colour: float, width: float) -> Image.Image:
    flat = disc(radius, owner, colour)
    size = max(round(flat.width * width), 2), flat.height
    return flat if width == 1 else flat.resize(size, Image.Resampling.BILINEAR)


@lru_cache(32)
def _die_face(half: int, seat: int, value: int | None) -> Image.Image:
    sheet, colour = Sheet(half, 1.45, oversampling=3), PALETTE.seats[seat].disc
    sheet.square(1, blend(colour, "#000000", 0.35), 0.1)
    sheet.square(1, colour, -0.04)
    sheet.square(0.88, "#e6dcc6", -0.04)
    sheet.square(0.83, "#fffdf6", -0.08)
    if value is None:
        sheet.symbol(seat, PALETTE.seats[seat].line, 0.8, -0.05)
    for x, y in Layout.pips(value) if value else ():
        sheet.disc(0.165, INK, x * 0.47, y * 0.47 - 0.06)
    return _on_shadow(sheet.done(), half * 0.1)


def die(half: int, seat: int, value: int | None, angle: int) -> Image.Image:
    """A die edged in the mover's colour. Before the roll it shows their symbol."""
    face = _die_face(half, seat, value)
    return face.rotate(angle, Image.Resampling.BILINEAR) if angle else face


def forget() -> None:
    """Drop the pictures that are kept for reuse."""
    disc.cache_clear()
    _die_face.cache_clear()


def mark(radius: int, kind: str) -> Image.Image:
    """A sign on a space: a kind of `Scene.Mark`, or `"footprint"` for a step with no number."""
    sheet = Sheet(radius, {"footprint": 0.25, "step": 0.5, "origin": 0.8}.get(kind, 1.2))
    if kind == "step":
        sheet.disc(0.46, PAPER)
    elif kind == "footprint":
        sheet.disc(0.24, INK)
        sheet.disc(0.2, GOLD)
    elif kind == "origin":  # The dotted outline of the disc that has left.
        for dot in range(14):
            angle = math.tau * dot / 14
            sheet.disc(0.1, GOLD, 0.68 * math.cos(angle), 0.68 * math.sin(angle))
        sheet.disc(0.3, GOLD)
    elif kind in ("landing", "home"):
        sheet.disc(0.84, INK)
        sheet.disc(0.78, GOLD)
        if kind == "home":
            half = (0, -0.56), (0.54, -0.02), (0.36, -0.02), (0.36, 0.42), (0.12, 0.42), (0.12, 0.1)
            house = [*half, *((-x, y) for x, y in reversed(half))]
            sheet.draw.polygon([sheet.at(x, y) for x, y in house], INK)
    else:
        sheet.disc(1.17, INK)
        sheet.disc(1.13, PAPER if kind == "wrong" else GOLD)
        sheet.disc(0.9, "#00000000")
        if kind == "wrong":
            for fill, width in ((PAPER, 0.3), (INK, 0.18)):
                for x in (-0.66, 0.66):
                    ends = sheet.at(x, -0.66), sheet.at(-x, 0.66)
                    sheet.draw.line(ends, fill, round(width * radius * _OVERSAMPLING))
    return sheet.done()


def panel(width: int, height: int, fill: str, edge: str, corner: int, line: int) -> Image.Image:
    """A rounded rectangle with an outline."""
    image = Image.new("RGBA", (2 * width, 2 * height))
    box = 0, 0, 2 * width - 1, 2 * height - 1
    ImageDraw.Draw(image).rounded_rectangle(box, 2 * corner, fill, edge, 2 * line)
    return image.reduce(2)
