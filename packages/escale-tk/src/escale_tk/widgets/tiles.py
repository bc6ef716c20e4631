"""Large buttons with faces on them, and a row of faces to pick from."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

import attrs
from PIL import Image, ImageDraw, ImageTk

from escale_core.display import PALETTE
from escale_core.play.drawing.art import INK, PAPER, blend, disc
from escale_tk.widgets.controls import short
from escale_tk.widgets.input import bind_key
from escale_tk.widgets.portraits import row_of_faces
from escale_tk.widgets.theme import FOCUS, MUTED, TEAL, Theme

_CREAM = "#f6e3b9"


@attrs.frozen
class Look:
    """What a tile shows. A `lit` one stands out: it is the main choice, or has been picked.

    With a `seat`, it has that seat's colour and disc.
    """

    title: str
    detail: str = ""
    faces: tuple[str, ...] = ()
    lit: bool = False
    enabled: bool = True
    seat: int | None = None


def fitted(widget: tk.Misc, words: str, font: Any, width: float) -> str:
    """The words, cut short if they are wider than `width` pixels."""
    words = short(words, 120)
    while (
        len(words) > 2
        and int(widget.tk.call("font", "measure", font, "-displayof", widget, words)) > width
    ):
        words = short(words, len(words) - 1)
    return words


def walk_sideways(button: ttk.Button) -> None:
    """Let the left and right arrows go from this button to its neighbours."""
    bind_key(button, "<Left>", lambda: (button.tk_focusPrev() or button).focus_set())
    bind_key(button, "<Right>", lambda: (button.tk_focusNext() or button).focus_set())


class Tile(ttk.Button):
    """A button of a fixed `size`, in units. If it is `upright`, its face is above its words."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        size: tuple[float, float],
        look: Look,
        command: Callable[[], object],
        *,
        upright: bool = False,
    ) -> None:
        # A ttk button has only one font. So this one draws nothing, and a canvas lies over it.
        ttk.Style(parent).layout("Tile.TButton", [("Button.padding", {})])
        half = [round(length * theme.unit / 2) for length in size]
        super().__init__(parent, style="Tile.TButton", command=command)
        self.configure(padding=(half[0], half[1]))
        self._theme, self._upright, self._size = theme, upright, (2 * half[0], 2 * half[1])
        self._picture: ImageTk.PhotoImage | None = None
        self._hovered = self._focused = False
        canvas = self._canvas = tk.Canvas(self, background=PAPER, highlightthickness=0)
        canvas.configure(cursor="hand2", takefocus=0)
        canvas.place(relwidth=1, relheight=1)
        canvas.bind("<Enter>", partial(self._hover, True))
        canvas.bind("<Leave>", partial(self._hover, False))
        for name in ("<Button-1>", "<ButtonRelease-1>"):
            canvas.bind(name, partial(self._pass_on, name))
        self.bind("<FocusIn>", partial(self._focus, True))
        self.bind("<FocusOut>", partial(self._focus, False))
        walk_sideways(self)
        self.look = look
        self.show(look)

    def show(self, look: Look) -> None:
        """Change what it shows."""
        if look == self.look and self._picture is not None:
            return
        self.look = look
        self.configure(text=short(f"{look.title}\n{look.detail}".strip(), 200))
        self.state(["!disabled" if look.enabled else "disabled"])
        self._draw()

    def destroy(self) -> None:
        super().destroy()
        self._picture = None  # The garbage collector might free it in another thread.

    def _pass_on(self, name: str, event: "tk.Event[tk.Misc]") -> None:
        self.event_generate(name, rootx=event.x_root, rooty=event.y_root, time=event.time)

    def _hover(self, hovered: bool, _: object) -> None:
        self._hovered = hovered
        self.state(["!pressed"])
        self._draw()

    def _focus(self, focused: bool, _: object) -> None:
        self._focused = focused
        self._draw()

    def _draw(self) -> None:
        theme, look, canvas = self._theme, self.look, self._canvas
        (width, height), unit = self._size, theme.unit
        image, margin = self._ground(), unit // 5 if self._upright else unit * 2 // 3
        lines = [(look.title, theme.bold if look.detail or not self._upright else theme.small)]
        lines = [line for line in (*lines, (look.detail, theme.small)) if line[0]]
        room, top = width - 2 * margin, (height - len(lines) * unit) // 2 - unit // 10
        if look.faces and self._upright:
            top = height - len(lines) * unit - unit // 3
            faces = row_of_faces(
                look.faces, min(top - unit // 4, room * 6 // (5 * len(look.faces) + 1))
            )
            image.paste(faces, ((width - faces.width) // 2, unit // 4), faces)
        elif look.faces:
            faces = row_of_faces(look.faces, min(height - unit, room // (2 + 2 * len(look.faces))))
            corner = width - faces.width - unit // 2, (height - faces.height) // 2 - unit // 10
            image.paste(faces, corner, faces)
            room -= faces.width
        if look.seat is not None:
            badge = disc(unit * 3 // 4, look.seat)
            image.paste(badge, (unit // 2, unit // 2), badge)
        if not look.enabled:
            image = Image.blend(image, self._ground(), 0.45)
        canvas.delete("all")
        self._picture = ImageTk.PhotoImage(image, master=self)
        canvas.create_image(0, 0, image=self._picture, anchor="nw")
        inks = ("white", "#d5ecef") if look.lit else (INK if look.enabled else MUTED, MUTED)
        for row, (words, font) in enumerate(lines):
            canvas.create_text(
                width // 2 if self._upright else margin, top + (row + 0.5) * unit,
                text=fitted(self, words, font, room), font=font, fill=inks[row],
                anchor="center" if self._upright else "w",
            )  # fmt: skip

    def _ground(self) -> Image.Image:
        look, unit, (width, height) = self.look, self._theme.unit, self._size
        fill = TEAL if look.lit else _CREAM
        if look.seat is not None:
            fill = blend(PAPER, PALETTE.seats[look.seat].disc, 0.3)
        if self._hovered or not look.enabled:
            fill = blend(fill, "#ffffff", 0.16 if look.lit else 0.45)
        image = Image.new("RGB", (2 * width, 2 * height), PAPER)
        draw, right, bottom = ImageDraw.Draw(image), image.width - 1, image.height - 1
        side, line = blend(fill, "#3a2008", 0.3 if look.enabled else 0.06), 2 * max(unit // 7, 2)
        draw.rounded_rectangle((0, 0, right, bottom), unit, side)
        face = 0, 0, right, bottom - line - 2
        draw.rounded_rectangle(face, unit, fill, blend(fill, side, 0.45), 2)
        if self._focused:
            draw.rounded_rectangle((0, 0, right, bottom), unit, None, FOCUS, line + 2)
        return image.reduce(2)


Choice = tuple[Look, Callable[[], object]]


class FaceRow(ttk.Frame):
    """Upright tiles side by side. If there are more than `most`, the last turns to the rest."""

    def __init__(self, parent: tk.Misc, theme: Theme, size: tuple[float, float], most: int) -> None:
        super().__init__(parent)
        self._theme, self._size, self._most = theme, size, most
        self._choices: Sequence[Choice] = ()
        self._page = 0
        self.tiles: list[Tile] = []

    def offer(self, choices: Sequence[Choice], in_sight: int | None = None) -> None:
        """Show these choices, on the page that has the one at index `in_sight`."""
        self._choices, shown = choices, list(choices)
        if len(choices) > self._most:
            each = self._most - 1
            pages = -(-len(choices) // each)
            self._page = (self._page if in_sight is None else in_sight // each) % pages
            shown = shown[self._page * each :][:each]
            shown += [(Look("", enabled=False), self._turn)] * (each - len(shown))
            shown.append((Look("→", f"{self._page + 1}/{pages}"), self._turn))
        while len(self.tiles) > len(shown):
            self.tiles.pop().destroy()
        # The tiles are kept, so that the keyboard stays where it is.
        for at, (look, command) in enumerate(shown):
            if at == len(self.tiles):
                self.tiles.append(Tile(self, self._theme, self._size, look, command, upright=True))
                self.tiles[at].pack(side="left", padx=(0, self._theme.unit // 4))
            else:
                self.tiles[at].configure(command=command)
                self.tiles[at].show(look)

    def _turn(self) -> None:
        self._page += 1
        self.offer(self._choices)
