"""Fonts and ttk styles. Buttons are pictures, so they look the same on every platform."""

import tkinter as tk
from tkinter import font, ttk
from typing import Any

from PIL import Image, ImageTk

from escale_core.display import PALETTE
from escale_tk.widgets import art
from escale_tk.widgets.art import CLOTH, INK, PAPER, blend

ALARM, MUTED, SAND = PALETTE.alarm, PALETTE.muted, "#ece1c8"
_TEAL = "#1d6675"


def font_sizes(system: str) -> tuple[int, int, int, int]:
    """The sizes of small text, body text, headings and the title. Below zero, they are pixels."""
    # On macOS a point is a third larger in Tk 9 than in Tk 8.6, but a pixel is the same.
    return (-13, -15, -19, -45) if system == "aqua" else (10, 12, 16, 36)


def icon_pixels(system: str) -> int:
    """The icon's width: large for the Dock on macOS, small for a title bar elsewhere."""
    return 512 if system == "aqua" else 64


class Theme:
    """Every length is a multiple of `unit`, a line of text, so it follows the screen's DPI."""

    def __init__(self, root: tk.Tk) -> None:
        self._root = root
        self._images: list[ImageTk.PhotoImage] = []
        root.bind("<Destroy>", self._forget_pictures, add=True)
        self.family = family = font.nametofont("TkDefaultFont", root).actual("family")
        system = root.tk.call("tk", "windowingsystem")
        small, body, heading, title = font_sizes(system)
        self.body = (family, body)
        self.small = (family, small)
        self.bold = (family, body, "bold")
        self.heading = (family, heading, "bold")
        self.title = (family, title, "bold")
        self.unit = unit = font.Font(root, self.body).metrics("linespace")
        self.badges = [self._keep(art.disc(round(unit * 0.62), seat)) for seat in range(4)]
        self.small_badges = [self._keep(art.disc(unit // 2, seat)) for seat in range(4)]
        root.iconphoto(True, str(self._keep(art.icon(icon_pixels(system)))))
        root.configure(background=PAPER)
        root.option_add("*TCombobox*Listbox.font", self.body)

        style = self._style = ttk.Style(root)
        style.theme_use("clam")
        style.configure(".", background=PAPER, foreground=INK, font=self.body, bordercolor=SAND)
        style.configure("Muted.TLabel", foreground=MUTED, font=self.small)
        style.configure("Error.TLabel", foreground=ALARM)
        style.configure("Heading.TLabel", font=self.heading)
        style.configure("Title.TLabel", font=self.title, foreground=CLOTH)
        style.configure("Status.TLabel", font=self.heading, foreground=PAPER, background=CLOTH)
        style.configure("Coach.TLabel", background="#fff0bf", padding=unit // 2)
        style.configure("Heard.TLabel", background="#fde0e4", padding=unit // 2, font=self.bold)
        style.configure("Player.TLabel", padding=unit // 5)
        style.configure("Mover.TLabel", padding=unit // 5, background=SAND, font=self.bold)
        style.configure("Cloth.TFrame", background=CLOTH)
        for name in ("TEntry", "TCombobox", "TSpinbox"):
            style.configure(
                name, padding=unit // 4, arrowsize=unit * 3 // 4, background=SAND,
                bordercolor=blend(SAND, INK, 0.25), lightcolor="white",
            )  # fmt: skip
        style.map(
            "TCombobox",
            fieldbackground=[("focus", SAND), ("readonly", "white")],
            foreground=[("readonly", INK)],
            selectbackground=[("focus", SAND), ("readonly", "white")],
            selectforeground=[("readonly", INK)],
        )
        style.configure("Treeview", rowheight=unit * 7 // 4)
        style.map("Treeview", background=[("selected", _TEAL)])
        style.configure("Treeview.Heading", background=SAND, font=self.bold, relief="flat")
        for name in ("TScrollbar", "TScale"):
            style.configure(name, background=SAND, troughcolor=PAPER, arrowsize=unit * 2 // 3)
            style.configure(name, gripcount=0, gripsize=0)  # For Tk 8.6, and for Tk 9.
        style.configure("TProgressbar", background=_TEAL, troughcolor=SAND)
        style.configure("TProgressbar", lightcolor=_TEAL, darkcolor=_TEAL)
        style.configure("TScale", background=_TEAL, lightcolor=_TEAL, darkcolor=_TEAL)
        style.configure("TScale", troughcolor=SAND, arrowsize=unit, sliderlength=unit)
        style.map("TScale", background=[])
        self._button("TButton", SAND, INK, self.body)
        self._button("Main.TButton", _TEAL, "white", self.bold)
        self._button("Stop.TButton", ALARM, "white", self.bold)
        self._button("Pill.Toolbutton", SAND, INK, self.body)
        style.configure("Stop.TButton", padding=(unit // 4, unit // 2))
        style.configure("Pill.Toolbutton", padding=(unit // 3, 0))
        style.map("Pill.Toolbutton", foreground=[("selected", "white")], background=[])

    def _keep(self, image: Image.Image) -> ImageTk.PhotoImage:
        self._images.append(ImageTk.PhotoImage(image, master=self._root))
        return self._images[-1]

    def _forget_pictures(self, event: "tk.Event[tk.Misc]") -> None:
        # Free them now: the garbage collector might do it in another thread, which Tk forbids.
        if event.widget is self._root:
            for pictures in (self._images, self.badges, self.small_badges):
                pictures.clear()

    def _button(self, name: str, fill: str, ink: str, text_font: tuple[object, ...]) -> None:
        unit, corner = self.unit, self.unit * 2 // 5

        def picture(colour: str, focused: bool = False) -> ImageTk.PhotoImage:
            # Wide and opaque: Tk is slow to tile small or translucent pictures.
            edge = art.GOLD if focused else colour
            shape = art.panel(6 * unit, 3 * unit, colour, edge, corner, max(unit // 6, 2))
            image = Image.new("RGB", shape.size, PAPER)
            image.paste(shape, mask=shape)
            return self._keep(image)

        hover = blend(fill, "#000000", 0.1)
        self._style.element_create(
            f"{name}.shape", "image", picture(fill),
            ("disabled", picture(blend(fill, PAPER, 0.6))),
            ("selected", "focus", picture(_TEAL, True)),
            ("selected", picture(_TEAL)),
            ("pressed", picture(blend(fill, "#000000", 0.22))),
            ("focus", picture(fill, True)),
            ("active", picture(hover)),
            border=corner, sticky="nsew", width=2 * unit, height=unit,
        )  # fmt: skip
        label: Any = [("Button.padding", {"sticky": "nsew", "children": [("Button.label", {})]})]
        self._style.layout(name, [(f"{name}.shape", {"sticky": "nsew", "children": label})])
        self._style.configure(
            name, foreground=ink, font=text_font, anchor="center", justify="center", width=0,
            padding=(unit // 3, unit // 10),
        )  # fmt: skip
        self._style.map(name, foreground=[("disabled", MUTED)], background=[])
