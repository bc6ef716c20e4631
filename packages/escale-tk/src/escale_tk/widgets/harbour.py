"""The harbour at dusk that lies behind the menus."""

import math
import random
import tkinter as tk
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageTk

from escale_core.display import PALETTE
from escale_tk.widgets.clock import Clock

# Places are shares of the picture's width and height. Lengths are shares of its height.
_HORIZON, _SUN = 0.68, 0.86
_SKY = (0, "#14304a"), (0.24, "#3b4a72"), (0.44, "#a8657a"), (0.58, "#ee9866"), (0.68, "#ffd18a")
_SEA = (0.68, "#c98a6c"), (0.73, "#5c6478"), (0.84, "#21495c"), (1, "#102f3e")
_FAR, _NEAR, _LAMP = "#86607a", "#1c2a40", "#ffdc8f"
_WALLS = "#55405c", "#3a4560", "#6b4558", "#34505f", "#4a3d58"
_RESIZE_MS = 80


class Harbour(tk.Canvas):
    """Fills its parent, under the parent's other widgets."""

    def __init__(self, parent: tk.Misc, unit: int) -> None:
        super().__init__(parent, background=PALETTE.cloth, highlightthickness=0, width=1, height=1)
        self._unit = unit
        self._clock = Clock(self)
        self._timer: str | None = None
        self._cards: list[tk.Widget] = []
        self._drawn: tuple[tuple[int, int], object] | None = None
        self._picture: ImageTk.PhotoImage | None = None
        self.place(relwidth=1, relheight=1)
        self.tk.call("lower", self)
        self.bind("<Configure>", self._changed)

    def carry(self, card: tk.Widget) -> None:
        """Draw a rounded sheet of paper, and its shadow, under another child of the parent."""
        self._cards.append(card)
        card.bind("<Configure>", self._changed, add=True)

    def destroy(self) -> None:
        super().destroy()
        self._picture = None  # The garbage collector might free it in another thread.

    def _changed(self, _: object) -> None:
        self._clock.cancel(self._timer)
        size = self.winfo_width(), self.winfo_height()
        # Only a window that is being resized is waited for. A card needs its paper at once.
        resized = self._drawn is not None and self._drawn[0] != size
        self._timer = self._clock.after(_RESIZE_MS if resized else 0, self._draw)

    def _draw(self) -> None:
        self.update_idletasks()  # The cards take their final size first.
        size = self.winfo_width(), self.winfo_height()
        boxes = [
            (card.winfo_x(), card.winfo_y(), card.winfo_width(), card.winfo_height())
            for card in self._cards
            if card.winfo_exists()
        ]
        if min(size) < 50 or self._drawn == (size, boxes):
            return
        self.delete("harbour")
        self._picture = None  # Freed first, since it is large.
        self._drawn, image = (size, boxes), harbour(*size)
        for box in boxes:
            _lay_paper(image, box, self._unit // 2)
        self._picture = ImageTk.PhotoImage(image, master=self)
        self.tag_lower(self.create_image(0, 0, image=self._picture, anchor="nw", tags="harbour"))


def harbour(width: int, height: int) -> Image.Image:
    """The picture. Its middle is empty, since a card goes there."""
    chance, image = random.Random(4), _light(width, height)
    draw, horizon = ImageDraw.Draw(image, "RGBA"), round(_HORIZON * height)
    for _ in range(70):
        x, y, size = chance.random() * width, chance.random() * 0.36, chance.choice((0, 1, 1))
        glow = round(chance.uniform(250, 620) * (0.38 - y))
        draw.rectangle((x, y * height, x + size, y * height + size), (255, 244, 220, glow))
    for _ in range(150):  # The sun's path on the water, and ripples beside it.
        depth, lit = chance.random() ** 1.5, chance.random() < 0.5
        x = _SUN * width + chance.gauss(0, 0.025 + 0.06 * depth) * height
        x, y = x if lit else chance.random() * width, horizon + 2 + depth * (height - horizon)
        half = chance.uniform(0.008, 0.03) * (1 + depth) * height
        colour = 255, 214, 150, round((130 - 100 * depth) / (1 if lit else 4))
        draw.line((x - half, y, x + half, y), colour, 1 + round(depth * height / 400))

    shore = _shore(width, height, chance)
    image.paste(shore, (0, horizon - shore.height), shore)
    mirrored = shore.transpose(Image.Transpose.FLIP_TOP_BOTTOM).reduce((6, 3))
    mirrored = mirrored.resize((width, shore.height * 2 // 3), Image.Resampling.BILINEAR)
    image.paste(mirrored, (0, horizon), mirrored.getchannel("A").point(lambda a: a * 2 // 5))
    for seat, (x, y, tall) in enumerate(
        ((0.1, 0.92, 0.2), (0.93, 0.84, 0.14), (0.77, 0.74, 0.07), (0.42, 0.97, 0.09))
    ):
        boat = _boat(round(tall * height), PALETTE.seats[seat].disc)
        image.paste(boat, (round(x * width) - boat.width // 2, round((y - tall) * height)), boat)
    return image


def _light(width: int, height: int) -> Image.Image:
    """The sky, the sea and the setting sun."""
    column = bytearray()
    for (top, above), (bottom, below) in pairwise(_SKY + _SEA):
        rows = round(bottom * height) - round(top * height)
        ends = list(zip(ImageColor.getrgb(above), ImageColor.getrgb(below), strict=True))
        column += bytes([a + (b - a) * step // rows for step in range(rows) for a, b in ends])
    image = Image.frombytes("RGB", (1, height), bytes(column))
    image = image.resize((width, height), Image.Resampling.NEAREST)
    sun = Image.radial_gradient("L").point(
        lambda far: max(min((30 - far) * 128, 255), round(170 * max(1 - far / 180, 0) ** 2))
    )
    side = height * 3 // 4
    sun = sun.resize((side, side), Image.Resampling.BILINEAR).crop((0, 0, side, side * 53 // 100))
    corner = round(_SUN * width) - side // 2, round(_HORIZON * height) - sun.height
    image.paste("#fff0c2", corner, sun)
    return image


def _shore(width: int, height: int, chance: random.Random) -> Image.Image:
    """Hills, houses and a lighthouse, standing on the picture's lower edge."""
    image = Image.new("RGBA", (2 * width, 2 * round(0.3 * height)))
    draw, scale, ground = ImageDraw.Draw(image), 2 * height, image.height

    def shape(fill: str, x: float, *corners: tuple[float, float]) -> None:
        draw.polygon([((x + dx) * scale, ground - up * scale) for dx, up in corners], fill)

    def block(fill: str, x: float, wide: float, low: float, high: float) -> None:
        shape(fill, x, (0, low), (0, high), (wide, high), (wide, low))

    span = width / height
    hills = [
        (step / 80 * span * 0.72, (1 - step / 80) * (0.17 + 0.025 * math.sin(step / 5)))
        for step in range(81)
    ]
    shape(_FAR, 0, (0, 0), *hills)
    x = 0.125
    while x < 0.5 * span:
        wide, floors = chance.uniform(0.04, 0.055), chance.choice((2, 3, 3, 4) if x < 0.4 else (2,))
        eaves = 0.022 + floors * 0.022
        block(chance.choice(_WALLS), x, wide, 0, eaves)
        shape(_NEAR, x, (-0.003, eaves), (wide / 2, eaves + 0.026), (wide + 0.003, eaves))
        for floor in range(floors):
            for left in (0.2, 0.62):
                low, fill = 0.024 + floor * 0.022, _LAMP if chance.random() < 0.6 else _NEAR
                block(fill, x + left * wide, 0.18 * wide, low, low + 0.012)
        x += wide + 0.002
    for band in range(5):
        low, high = band * 0.042, (band + 1) * 0.042
        foot, head = 0.029 - low / 16, 0.029 - high / 16
        fill = "#a8474d" if band % 2 else "#e6cdb8"
        shape(fill, 0.07, (-foot, low), (-head, high), (head, high), (foot, low))
    for reach in range(12, 0, -1):
        beam = (0, 0.228), (reach / 30, 0.228 + reach / 250), (reach / 30, 0.228 - reach / 400)
        shape(f"{_LAMP}{(13 - reach) * 7:02x}", 0.07, *beam)
    block(_LAMP, 0.058, 0.024, 0.215, 0.242)
    block(_NEAR, 0.047, 0.046, 0.208, 0.216)
    shape(_NEAR, 0.07, (-0.019, 0.241), (0, 0.264), (0.019, 0.241))
    block(_NEAR, 0, x + 0.04, 0, 0.014)
    return image.reduce(2)


def _boat(size: int, colour: str) -> Image.Image:
    """A sailing boat `size` pixels high, with its shadow on the water below."""
    image = Image.new("RGBA", (3 * size, 3 * round(1.2 * size)))
    draw = ImageDraw.Draw(image)
    for fill, corners in (
        ("#0b1c2c55", ((0.2, 1), (0.8, 1), (0.7, 1.1), (0.3, 1.1))),
        ("#f3d9b8", ((0.47, 0.08), (0.47, 0.8), (0.1, 0.8), (0.26, 0.42))),
        (colour, ((0.53, 0.18), (0.53, 0.8), (0.88, 0.8), (0.74, 0.48))),
        (_NEAR, ((0.49, 0), (0.51, 0), (0.51, 0.9), (0.49, 0.9))),
        (_NEAR, ((0.06, 0.85), (0.96, 0.83), (0.8, 1), (0.18, 1))),
    ):
        draw.polygon([(3 * size * x, 3 * size * y) for x, y in corners], fill)
    return image.reduce(3)


def _lay_paper(image: Image.Image, box: tuple[int, int, int, int], rim: int) -> None:
    """Draw a sheet that is `rim` pixels larger all round than the box: x, y, width, height."""
    x, y, width, height = box[0] - rim, box[1] - rim, box[2] + 2 * rim, box[3] + 2 * rim
    shadow = Image.new("L", (width // rim + 8, height // rim + 8))
    shadow.paste(120, (4, 4, shadow.width - 4, shadow.height - 4))
    shadow = shadow.filter(ImageFilter.GaussianBlur(1.4))
    shadow = shadow.resize((width + 8 * rim, height + 8 * rim), Image.Resampling.BILINEAR)
    image.paste("#08141f", (x - 4 * rim, y - 3 * rim), shadow)
    sheet = Image.new("L", (2 * width, 2 * height))
    ImageDraw.Draw(sheet).rounded_rectangle((0, 0, 2 * width - 1, 2 * height - 1), 4 * rim, 255)
    image.paste(PALETTE.paper, (x, y), sheet.reduce(2))
