"""Paper that falls over a canvas for a few seconds."""

import math
import tkinter as tk
from random import Random

import attrs

from escale_core.display import PALETTE

SECONDS = 7.0  # By then the last scrap has fallen.
_SCRAPS = 120
_COLOURS = (*(seat.disc for seat in PALETTE.seats), PALETTE.highlight, PALETTE.paper)


@attrs.frozen
class _Scrap:
    """`x` is a share of the canvas's width, and `speed` is in heights a second."""

    item: int
    x: float
    delay: float
    speed: float
    spin: float


class Confetti:
    """Adds its scraps to the canvas, with the tag `confetti`. `size` is a scrap's length."""

    def __init__(self, canvas: tk.Canvas, size: float) -> None:
        self._canvas, self._size = canvas, size
        rng = Random(0)
        self._scraps = [
            _Scrap(
                canvas.create_polygon(0, 0, 0, 0, 0, 0, fill=rng.choice(_COLOURS), tags="confetti"),
                x=rng.random(),
                delay=rng.uniform(-0.3, 2.8),
                speed=rng.uniform(0.27, 0.45),
                spin=rng.uniform(2, 6) * rng.choice((-1, 1)),
            )
            for _ in range(_SCRAPS)
        ]

    def show(self, seconds: float) -> None:
        """Put each scrap where it is this long after the throw."""
        canvas, size = self._canvas, self._size
        width, height = canvas.winfo_width(), canvas.winfo_height()
        for scrap in self._scraps:
            age = seconds - scrap.delay
            angle = scrap.spin * age
            x = scrap.x * width + 2 * size * math.sin(angle / 2)
            y = age * scrap.speed * height - size
            along = complex(math.cos(angle), math.sin(angle)) * size / 2
            across = along * 0.6j * math.cos(1.3 * angle)  # It tumbles as it turns.
            corners = (along + across, along - across, -along - across, across - along)
            canvas.coords(scrap.item, [n for c in corners for n in (x + c.real, y + c.imag)])
