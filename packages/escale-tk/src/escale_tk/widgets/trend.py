"""A chart of a player's memory, game after game."""

import tkinter as tk
from collections.abc import Sequence
from statistics import fmean

from PIL import Image, ImageDraw, ImageTk

from escale_core.display import Language
from escale_core.play.drawing.art import PAPER, blend
from escale_tk.widgets.theme import FOCUS, MUTED, SAND, TEAL, Theme

_MOST_DOTS = 40
_SMOOTHING = 5  # The line is the mean of this many dots.
_FINE = 3


def dots(shares: Sequence[float]) -> list[float]:
    """A dot for each game or, if there are too many to see, for each run of games."""
    each = max(-(-len(shares) // _MOST_DOTS), 1)
    return [fmean(shares[start : start + each]) for start in range(0, len(shares), each)]


class Trend(tk.Canvas):
    """Dots for the games, and a line for their trend. `size` is in units."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        say: Language,
        size: tuple[int, int],
        shares: list[float],
    ) -> None:
        unit = theme.unit
        width, height = size[0] * unit, size[1] * unit
        super().__init__(parent, width=width, height=height, background=PAPER, highlightthickness=0)
        left, right, top, bottom = 3 * unit, width - unit, unit * 0.6, height - 1.5 * unit
        self.dots = points = dots(shares)

        def at(across: float, share: float) -> tuple[float, float]:
            return _FINE * (left + across * (right - left)), _FINE * (
                bottom - share * (bottom - top)
            )

        image = Image.new("RGB", (_FINE * width, _FINE * height), PAPER)
        draw, last = ImageDraw.Draw(image), max(len(points) - 1, 1)
        means = [fmean(points[max(n + 1 - _SMOOTHING, 0) : n + 1]) for n in range(len(points))]
        line = [at(n / last, mean) for n, mean in enumerate(means)]
        if len(line) > 1:
            draw.polygon([at(0, 0), *line, at(1, 0)], blend(PAPER, TEAL, 0.12))
        for share in (0, 0.5, 1):
            draw.line([at(0, share), at(1, share)], blend(SAND, MUTED, 0.15), _FINE)
        if len(line) > 1:
            draw.line(line, TEAL, _FINE * max(unit // 6, 2), "curve")
        for n, share in enumerate(points):
            (x, y), reach = at(n / last, share), _FINE * unit / 5
            draw.ellipse((x - reach, y - reach, x + reach, y + reach), FOCUS)
        self._picture: ImageTk.PhotoImage | None = ImageTk.PhotoImage(
            image.reduce(_FINE), master=self
        )
        self.create_image(0, 0, image=self._picture, anchor="nw")

        def write(x: float, y: float, words: str, anchor: str) -> None:
            item = self.create_text(x, y, text=words, font=theme.small, fill=MUTED)
            self.itemconfigure(item, anchor=anchor)

        for share in (0, 0.5, 1):
            percent = say("{percent}%", percent=round(100 * share))
            write(left - unit / 2, at(0, share)[1] / _FINE, percent, "e")
        if points:
            write(left, height, say("First game"), "sw")
        if len(points) > 1:
            write(right, height, say("Latest game"), "se")
        else:
            middle = at(0.5, 0.25)
            write(
                middle[0] / _FINE,
                middle[1] / _FINE,
                say("The line starts after two games."),
                "center",
            )

    def destroy(self) -> None:
        super().destroy()
        self._picture = None  # The garbage collector might free it in another thread.
