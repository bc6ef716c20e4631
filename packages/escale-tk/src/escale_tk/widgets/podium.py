"""The players on a podium under a spotlight, with their awards below."""

import math
import tkinter as tk
from collections.abc import Sequence

import attrs
from PIL import Image, ImageDraw, ImageFilter, ImageTk

from escale_core.display import PALETTE
from escale_core.play.drawing import art
from escale_tk.widgets import confetti
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.medallion import medallion
from escale_tk.widgets.theme import Theme

_METALS = {1: "#ffc23d", 2: "#d9e0e4", 3: "#e0a170", 4: "#c9b892"}  # By place.
_HEIGHTS = {1: 1.0, 2: 0.86, 3: 0.75, 4: 0.66}
_RESIZE_MS = 60
_STILL_SECONDS = 1.6  # With reduced motion, the confetti hangs where it would be by then.


@attrs.frozen
class Finisher:
    """One player at the end. `home` is how many of their discs arrived."""

    name: str
    face: str
    place: int
    home: int
    award: str = ""
    reason: str = ""


class Podium(tk.Canvas):
    """`finishers` are by seat, and each has `discs` discs. With `still`, nothing moves."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        title: str,
        finishers: Sequence[Finisher],
        discs: int,
        *,
        still: bool,
    ) -> None:
        super().__init__(parent, background=art.CLOTH, highlightthickness=0, width=1, height=1)
        self._theme, self._title, self._finishers = theme, title, finishers
        self._discs, self._still = discs, still
        self._clock = Clock(self)
        self._resizing: str | None = None
        self._pictures: list[ImageTk.PhotoImage] = []
        self._confetti: confetti.Confetti | None = None
        self._seconds = self._lift = 0.0
        self.bind("<Configure>", self._on_resize)

    def show(self, finishers: Sequence[Finisher]) -> None:
        """Draw these, as when their awards have become known."""
        self._finishers = finishers
        self._draw()

    def celebrate(self, seconds: float) -> None:
        """Show the confetti and the winner's jumps as they are this long after the win."""
        self._seconds = seconds
        if self._confetti is None or self._still:
            return
        if seconds >= confetti.SECONDS:
            self.delete("confetti")
            self._confetti = None
        else:
            self._confetti.show(seconds)
        lift = 0.7 * self._theme.unit * abs(math.sin(5 * seconds)) * max(1 - seconds / 5, 0)
        self.move("winner", 0, self._lift - lift)
        self._lift = lift

    def destroy(self) -> None:
        super().destroy()
        self._pictures.clear()
        self._confetti = None

    def _on_resize(self, _: object) -> None:
        self._clock.cancel(self._resizing)
        self._resizing = self._clock.after(_RESIZE_MS if self._pictures else 0, self._draw)

    def _put(self, picture: Image.Image, x: float, y: float, tag: str = "") -> int:
        self._pictures.append(ImageTk.PhotoImage(picture, master=self))
        return self.create_image(round(x), round(y), image=self._pictures[-1], tags=tag)

    def _write(
        self, words: str, x: float, y: float, pixels: float, room: float, colour: str
    ) -> None:
        """One line of bold type, made smaller if it would be wider than `room`."""
        font = self._theme.family, -round(pixels), "bold"
        shrink = min(room / max(int(self.tk.call("font", "measure", font, words)), 1), 1)
        font = self._theme.family, -max(int(pixels * shrink), 7), "bold"
        self.create_text(x, y, text=words, font=font, fill=colour)

    def _draw(self) -> None:
        width, height, unit = self.winfo_width(), self.winfo_height(), self._theme.unit
        if min(width, height) < 10 * unit:
            return
        self.delete("all")
        self._pictures.clear()
        floor = self._draw_awards(width, height) - unit * 0.6
        top = max(3.2 * unit, 0.2 * floor)
        self._write(self._title, width / 2, top * 0.55, top * 0.5, width - 2 * unit, art.PAPER)

        ranked = sorted(range(len(self._finishers)), key=lambda s: self._finishers[s].place)
        ranked[:2] = ranked[1], ranked[0]  # The second stands at the winner's side.
        step = min((width - 2 * unit) / len(ranked), 0.62 * (floor - top))
        columns = [width / 2 + (n - (len(ranked) - 1) / 2) * step for n in range(len(ranked))]
        for seat, x in zip(ranked, columns, strict=True):
            self._draw_finisher(seat, x, floor, step, floor - top)
        wide = round(2 * min(columns[1], width - columns[1]))
        light = self._put(_spotlight(wide, round(floor)), columns[1], floor / 2)
        self.tag_lower(light)

        self._lift, self._confetti = 0.0, confetti.Confetti(self, unit * 0.6)
        self.tag_raise("confetti", light)  # Behind all the words.
        if self._still:
            self._confetti.show(_STILL_SECONDS)
        self.celebrate(self._seconds)

    def _draw_finisher(self, seat: int, x: float, floor: float, step: float, room: float) -> None:
        finisher = self._finishers[seat]
        won, metal = finisher.place == 1, _METALS[finisher.place]
        tallest = min(0.46 * room, 1.15 * step)
        tall = tallest * _HEIGHTS[finisher.place]
        self._put(_block(round(step * 0.96), round(tall), metal), x, floor - tall / 2)
        line = tallest / 6.5
        self._write(short(finisher.name), x, floor - 1.85 * line, line, step * 0.86, art.INK)
        radius = max(round(min(line * 0.36, step / 14)), 3)
        for number in range(self._discs):
            disc = art.disc(radius, seat)
            if number >= finisher.home:
                disc = disc.copy()
                disc.putalpha(disc.getchannel("A").point(lambda alpha: alpha // 5))
            across = (number - (self._discs - 1) / 2) * 2.4 * radius
            self._put(disc, x + across, floor - 0.65 * line)
        above, ink = tall * 0.87 - 2.5 * line, art.blend(metal, art.INK, 0.6)
        self._write(str(finisher.place), x, floor - 2.5 * line - above / 2, above * 0.8, step, ink)
        size = round(min(0.42 * room, 0.92 * step) * (1 if won else 0.76))
        face = medallion(finisher.face, seat, size, "happy" if won else "calm")
        y = floor - tall - size / 2
        self._put(face, x, y, "winner" if won else "")
        if won:
            self._put(_crown(size // 2), x, y - size * 0.6, "winner")

    def _draw_awards(self, width: int, height: int) -> float:
        """Draw a plaque for each player, from the bottom up. Returns the top of the highest."""
        theme, unit, count = self._theme, self._theme.unit, len(self._finishers)
        columns = 2 if count != 3 and width >= 30 * unit else 1
        gap, face = unit // 3, unit * 9 // 4
        wide = min((width - 2 * unit) // columns, 30 * unit)
        room = wide - face - 5 * gap
        ranked = sorted(range(count), key=lambda seat: self._finishers[seat].place)
        texts = [
            [
                self.create_text(
                    0, 0, text=unbroken(words), font=font, fill=ink, anchor="nw", width=room
                )
                for words, font, ink in (
                    (self._finishers[seat].award, theme.bold, art.CLOTH),
                    (self._finishers[seat].reason, theme.small, art.INK),
                )
            ]
            for seat in ranked
        ]
        lines = [[self.bbox(item)[3] for item in pair] for pair in texts]
        tall = max(*map(sum, lines), face, 3 * unit * (columns - 1)) + 3 * gap // 2
        top = height - unit * 2 // 3 - (tall + gap) * math.ceil(count / columns) + gap
        for number, seat in enumerate(ranked):
            finisher, (title, reason) = self._finishers[seat], texts[number]
            if not finisher.award:
                continue
            row, column = divmod(number, columns)
            x = width / 2 + (column - (columns - 1) / 2) * wide
            y = top + row * (tall + gap) + tall / 2
            plaque = art.panel(wide - gap, tall, art.PAPER, art.PAPER, unit // 2, 1)
            self.tag_lower(self._put(plaque, x, y))
            left = x - wide / 2 + 1.5 * gap
            self._put(medallion(finisher.face, seat, face, "happy"), left + face / 2, y)
            y -= sum(lines[number]) / 2
            self.coords(title, left + face + 1.5 * gap, y)
            self.coords(reason, left + face + 1.5 * gap, y + lines[number][0])
        return top


def _spotlight(width: int, height: int) -> Image.Image:
    """Soft rays that fade into the cloth on every side."""
    side = 160
    rays = Image.new("L", (side, side), 150)
    for angle in range(0, 360, 30):
        ImageDraw.Draw(rays).pieslice((-side, -side, 2 * side, 2 * side), angle, angle + 15, 255)
    glow = Image.radial_gradient("L").resize((side, side)).point(lambda v: max(130 - v * 0.74, 0))
    mask = Image.composite(glow, Image.new("L", (side, side)), rays)
    mask = mask.filter(ImageFilter.GaussianBlur(1)).resize(
        (width, height), Image.Resampling.BILINEAR
    )
    image = Image.new("RGB", (width, height), art.CLOTH)
    image.paste("#ffd98a", mask=mask)
    return image


def _block(width: int, height: int, metal: str) -> Image.Image:
    """A step of the podium, lit from above."""
    corner = max(width // 16, 2)
    image = art.panel(width, height, metal, art.blend(metal, art.INK, 0.2), corner, 1).copy()
    light = art.blend(metal, "#ffffff", 0.45)
    image.alpha_composite(art.panel(width, min(2 * corner, height // 7), light, light, corner, 1))
    return image


def _crown(width: int) -> Image.Image:
    fine = 3 * width
    image = Image.new("RGBA", (fine, fine * 2 // 3))
    draw = ImageDraw.Draw(image)
    tips = (0.08, 0.2), (0.5, 0.08), (0.92, 0.2)
    outline = (0.17, 0.62), tips[0], (0.32, 0.38), tips[1], (0.68, 0.38), tips[2], (0.83, 0.62)
    draw.polygon([(x * fine, y * fine) for x, y in outline], PALETTE.highlight)
    for x, y in tips:
        box = [fine * n for n in (x - 0.06, y - 0.06, x + 0.06, y + 0.06)]
        draw.ellipse(box, "#ffe7a3")
    return image.reduce(3)
