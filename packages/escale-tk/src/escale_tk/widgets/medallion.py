"""A player's face in a ring of their colour, as a picture and as a label."""

import tkinter as tk
from tkinter import ttk

from PIL import Image, ImageDraw, ImageTk

from escale_core.display import PALETTE
from escale_core.play.drawing import art
from escale_tk.widgets.faces import face_image


def medallion(face: str, seat: int, size: int, mood: str = "calm") -> Image.Image:
    """A square picture. The seat's disc is in a corner, for those who see no colour."""
    colour, fine = PALETTE.seats[seat].disc, 3 * size
    ring = Image.new("RGBA", (fine, fine))
    ground = art.blend(art.PAPER, colour, 0.18)
    ImageDraw.Draw(ring).ellipse((0, 0, fine - 1, fine - 1), ground, colour, max(fine // 24, 4))
    image, inner = ring.reduce(3), size * 84 // 100
    image.alpha_composite(face_image(face, inner, mood), ((size - inner) // 2,) * 2)
    badge = art.disc(max(size // 7, 5), seat)
    image.alpha_composite(badge, (size - badge.width, size - badge.height))
    return image


class PictureLabel(ttk.Label):
    """A label that keeps its picture, and frees it in Tk's thread."""

    def __init__(self, parent: tk.Misc, picture: Image.Image) -> None:
        super().__init__(parent)
        self._picture: ImageTk.PhotoImage | None = None
        self.show(picture)

    def show(self, picture: Image.Image) -> None:
        """Change the picture."""
        self._picture = ImageTk.PhotoImage(picture, master=self)
        self.configure(image=self._picture)

    def destroy(self) -> None:
        super().destroy()
        self._picture = None
