"""The home screen's picture: the title, and the characters on a jetty."""

import math
import time
import tkinter as tk
from functools import partial

from PIL import Image, ImageDraw, ImageTk

from escale_core.display import CHARACTERS, Language
from escale_core.play.drawing.art import PAPER
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.controls import unbroken
from escale_tk.widgets.faces import face_image
from escale_tk.widgets.harbour import Harbour
from escale_tk.widgets.theme import Theme

_BOB_MS = 70


class Quay(Harbour):
    """It leaves `margin` pixels on the right. A character who is pointed at says who they are."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, say: Language, margin: int, *, still: bool
    ) -> None:
        super().__init__(parent, theme.unit)
        self._theme, self._say, self._margin = theme, say, margin
        self._pictures: dict[tuple[str, str], ImageTk.PhotoImage] = {}
        self._places: dict[str, tuple[float, float]] = {}
        self._bobbing = Clock(self)
        self.bind("<Configure>", self._lay_out, add=True)
        for bot in CHARACTERS:
            self.tag_bind(bot, "<Enter>", partial(self._greet, bot, "happy"))
            self.tag_bind(bot, "<Leave>", partial(self._greet, bot, "calm"))
        if not still:
            self._bob()

    def destroy(self) -> None:
        super().destroy()
        self._pictures.clear()

    def _lay_out(self, _: object) -> None:
        theme, unit = self._theme, self._theme.unit
        width, height = self.winfo_width() - self._margin, self.winfo_height()
        if width < 8 * unit:
            return
        self.delete("quay")
        write = partial(self.create_text, justify="center", tags="quay")
        title, top = (theme.family, theme.title[1] * 3 // 2, "bold"), height * 0.15
        write(width / 2, top + unit / 5, text="Escale", font=title, fill="#0d2136")
        write(width / 2, top, text="Escale", font=title, fill="#ffe9bd")
        motto = self._say("Race round the ring, face down. Can you remember which discs are yours?")
        wrap = min(width - 2 * unit, 21 * unit)
        write(
            width / 2, top + 2.6 * unit, text=unbroken(motto), anchor="n", width=wrap,
            font=theme.body, fill=PAPER,
        )  # fmt: skip

        size, deck = min(round(width / (len(CHARACTERS) + 0.8)), 8 * unit), round(height * 0.83)
        self._face_size = size
        jetty = _jetty(round(size * (len(CHARACTERS) + 0.6)), height - deck, unit)
        self._pictures = {("jetty", ""): ImageTk.PhotoImage(jetty, master=self)}
        self.create_image(
            width / 2, deck, image=self._pictures["jetty", ""], anchor="n", tags="quay"
        )
        for at, (bot, character) in enumerate(CHARACTERS.items()):
            along = (at - (len(CHARACTERS) - 1) / 2) * size * 1.06
            x, y = self._places[bot] = width / 2 + along, deck + size * 0.13
            self.create_image(x, y, image=self._face(bot, "calm"), anchor="s", tags=("quay", bot))
            write(x, deck + 1.65 * unit, text=character.name, font=theme.bold, fill="#ffe9bd")
        self.create_text(
            width / 2, top + 6 * unit, width=wrap, font=theme.bold, fill="#ffe9bd", anchor="n",
            justify="center", tags=("quay", "words"),
        )  # fmt: skip

    def _face(self, bot: str, mood: str) -> ImageTk.PhotoImage:
        if (bot, mood) not in self._pictures:
            face = face_image(CHARACTERS[bot].face, self._face_size, mood)
            self._pictures[bot, mood] = ImageTk.PhotoImage(face, master=self)
        return self._pictures[bot, mood]

    def _greet(self, bot: str, mood: str, _: object) -> None:
        self.itemconfigure(bot, image=self._face(bot, mood))
        words = self._say(CHARACTERS[bot].motto) if mood == "happy" else ""
        self.itemconfigure("words", text=words)

    def _bob(self) -> None:
        for at, (bot, (x, y)) in enumerate(self._places.items()):
            lift = (1 + math.sin(1.6 * time.monotonic() + 1.9 * at)) * self._theme.unit / 8
            if self.coords(bot) != (place := [x, round(y - lift)]):
                self.coords(bot, place)
        self._bobbing.after(_BOB_MS, self._bob)


def _jetty(width: int, height: int, unit: int) -> Image.Image:
    """Planks on a stone wall, which goes down to the picture's lower edge."""
    image = Image.new("RGBA", (width, max(height, 3 * unit)))
    draw = ImageDraw.Draw(image)
    draw.rectangle((unit // 3, unit, width - unit // 3, image.height), "#22283a")
    for row, y in enumerate(range(2 * unit, image.height, unit + unit // 4)):
        for x in range(unit // 2 - row % 2 * unit * 3 // 2, width, 3 * unit):
            left, right = max(x, unit // 2), min(x + 3 * unit - unit // 4, width - unit // 2)
            if left < right:
                stone = ("#3b4056", "#444560", "#363d50")[(x // unit + row) // 2 % 3]
                draw.rounded_rectangle((left, y, right, y + unit), unit // 4, stone)
    draw.rounded_rectangle((0, 0, width - 1, unit * 12 // 5), unit // 4, "#5c3b26")
    draw.rounded_rectangle((0, 0, width - 1, unit * 9 // 10), unit // 4, "#b57f4b")
    for x in range(unit, width, unit * 3 // 2):
        draw.line((x, 0, x + (x - width // 2) // 40, unit * 9 // 10), "#8d5f38")
    return image
