"""Faces as Tk pictures, which last as long as the widget that shows them."""

import tkinter as tk
from collections.abc import Sequence

from PIL import Image, ImageTk

from escale_tk.widgets.faces import face_image
from escale_tk.widgets.player_cards import portrait


def row_of_faces(faces: Sequence[str], size: int) -> Image.Image:
    """Faces side by side, each a little over the next."""
    step = size * 5 // 6
    row = Image.new("RGBA", (size + step * max(len(faces) - 1, 0), size))
    for at, face in reversed(list(enumerate(faces))):
        row.alpha_composite(face_image(face, size), (at * step, 0))
    return row


class Portraits:
    """Makes each picture once. They are freed with `owner`, and so by Tk's own thread."""

    def __init__(self, owner: tk.Misc) -> None:
        self._root = owner.nametowidget(".")
        self._made: dict[tuple[tuple[str, ...], int], ImageTk.PhotoImage] = {}
        owner.bind("<Destroy>", lambda _: self._made.clear(), add=True)

    def __call__(self, faces: Sequence[str], size: float) -> ImageTk.PhotoImage:
        key = tuple(faces), round(size)
        if key not in self._made:
            self._made[key] = ImageTk.PhotoImage(row_of_faces(*key), master=self._root)
        return self._made[key]

    def in_colour(self, face: str, seat: int, size: int) -> ImageTk.PhotoImage:
        """A face in a porthole of its seat's colour."""
        key = (face, str(seat)), size
        if key not in self._made:
            picture = portrait(size, seat, face, "calm")
            self._made[key] = ImageTk.PhotoImage(picture, master=self._root)
        return self._made[key]
