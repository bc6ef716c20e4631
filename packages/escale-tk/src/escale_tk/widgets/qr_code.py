"""A QR code, for a phone's camera."""

import tkinter as tk
from collections.abc import Sequence


class QrCode(tk.Canvas):
    """At most `pixels` wide. Each square is a whole number of pixels, so that it stays sharp."""

    def __init__(self, parent: tk.Misc, rows: Sequence[Sequence[bool]], pixels: int) -> None:
        step = max(pixels // len(rows), 1)
        side = step * len(rows)
        super().__init__(parent, width=side, height=side, background="white", highlightthickness=0)
        for y, row in enumerate(rows):
            for x, dark in enumerate(row):
                if dark:
                    box = x * step, y * step, (x + 1) * step, (y + 1) * step
                    self.create_rectangle(box, fill="black", width=0)
