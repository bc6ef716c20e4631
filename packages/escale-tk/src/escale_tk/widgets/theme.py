"""Fonts and ttk styles. Buttons are pictures, so they look the same on every platform."""

import tkinter as tk
from tkinter import font, ttk
from typing import Any

from PIL import Image, ImageDraw, ImageTk

from escale_core.display import PALETTE
from escale_core.play.drawing import art
from escale_core.play.drawing.art import CLOTH, INK, PAPER, blend

ALARM, MUTED, SAND = PALETTE.alarm, PALETTE.muted, "#ece1c8"
TEAL, _CREAM, FOCUS = "#1d6675", "#f6e3b9", "#f0a01e"
# The size classes, as multiples of the system's usual text.
ZOOMS = (10 / 12, 1, 14 / 12, 17 / 12, 20 / 12, 2, 2.5, 3)
# Every screen has at least this many units across and down.
ROOM = 50, 31


def font_sizes(system: str) -> tuple[int, int, int, int]:
    """The sizes of small text, body text, headings and the title. Below zero, they are pixels."""
    # On macOS a point is a third larger in Tk 9 than in Tk 8.6, but a pixel is the same.
    return (-13, -15, -19, -45) if system == "aqua" else (10, 12, 16, 36)


def icon_pixels(system: str) -> int:
    """The icon's width: large for the Dock on macOS, small for a title bar elsewhere."""
    return 512 if system == "aqua" else 64


def units(root: tk.Tk) -> dict[float, int]:
    """The height of a line of body text, for each of `ZOOMS`."""
    family = _family(root)
    return {zoom: _line_height(root, _fonts(root, family, zoom)[1]) for zoom in ZOOMS}


def _family(root: tk.Tk) -> str:
    return font.nametofont("TkDefaultFont", root).actual("family")


def _fonts(root: tk.Tk, family: str, zoom: float) -> list[tuple[str, int]]:
    sizes = font_sizes(root.tk.call("tk", "windowingsystem"))
    return [(family, round(size * zoom + 0.2)) for size in sizes]


def _line_height(root: tk.Tk, text_font: tuple[str, int]) -> int:
    return int(root.tk.call("font", "metrics", text_font, "-linespace"))


def _overrule_x_resources(root: tk.Tk) -> None:
    """Tk obeys resources meant for other programs, such as `*font`, and fails on their values."""
    plain = {"font": "TkDefaultFont", "cursor": "", "borderWidth": "0"}
    plain |= dict.fromkeys(("background", "highlightBackground", "troughColor"), PAPER)
    plain |= dict.fromkeys(("foreground", "highlightColor", "insertBackground"), INK)
    plain |= dict.fromkeys(("selectBackground", "activeBackground"), TEAL)
    plain |= dict.fromkeys(("selectForeground", "activeForeground"), "white")
    for name, value in plain.items():
        root.option_add(f"*{name}", value)
    for kind in ("TLabel", "TFrame", "TEntry", "TCombobox", "TSpinbox", "TProgressbar"):
        for name in ("font", "background", "foreground", "borderWidth"):
            root.option_add(f"*{kind}.{name}", "")  # Its style then decides.


class Theme:
    """Every length is a multiple of `unit`, a line of text. It follows the DPI and the zoom."""

    def __init__(self, root: tk.Tk, zoom: float = 1) -> None:
        self._root = root
        self._images: dict[object, ImageTk.PhotoImage] = {}
        _overrule_x_resources(root)
        self._style = ttk.Style(root)
        self._style.theme_use("clam")
        root.bind("<Destroy>", self._forget_pictures, add=True)
        icon = art.icon(icon_pixels(root.tk.call("tk", "windowingsystem")))
        root.iconphoto(True, str(self._keep("icon", icon)))
        root.configure(background=PAPER)
        self.resize(zoom)

    def resize(self, zoom: float) -> None:
        """Make every font, picture and style again, at one of `ZOOMS`."""
        root, style, self.zoom = self._root, self._style, zoom
        self.small, self.body, heading, title = _fonts(root, _family(root), zoom)
        self.family = self.body[0]
        self.large = (self.family, self.body[1] * 7 // 6)
        self.bold = (*self.body, "bold")
        self.heading = (*heading, "bold")
        self.title = (*title, "bold")
        self.unit = unit = _line_height(root, self.body)
        radius = round(unit * 0.62)
        self.badges = [self._keep(("badge", seat), art.disc(radius, seat)) for seat in range(4)]
        root.option_add("*TCombobox*Listbox.font", self.body)
        root.option_add("*TCombobox.font", self.body)
        root.option_add("*TEntry.font", self.body)
        root.option_add("*TSpinbox.font", self.body)

        style.configure(".", background=PAPER, foreground=INK, font=self.body, bordercolor=SAND)
        style.configure("Muted.TLabel", foreground=MUTED, font=self.small)
        style.configure("Error.TLabel", foreground=ALARM)
        style.configure("Heading.TLabel", font=self.heading)
        style.configure("Card.TLabel", font=(self.family, heading[1] * 5 // 4, "bold"))
        style.configure("Card.TLabel", foreground=CLOTH)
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
        style.map("Treeview", background=[("selected", TEAL)])
        style.configure("Treeview.Heading", background=SAND, font=self.bold, relief="flat")
        for name in ("TScrollbar", "TScale"):
            style.configure(name, background=SAND, troughcolor=PAPER, arrowsize=unit * 2 // 3)
            style.configure(name, gripcount=0, gripsize=0)  # For Tk 8.6, and for Tk 9.
        style.configure("TProgressbar", background=TEAL, troughcolor=SAND)
        style.configure("TProgressbar", lightcolor=TEAL, darkcolor=TEAL)
        style.configure("TScale", background=TEAL, lightcolor=TEAL, darkcolor=TEAL)
        style.configure("TScale", troughcolor=SAND, arrowsize=unit, sliderlength=unit)
        style.map("TScale", background=[])
        self._caps: dict[object, str] = {}  # Styles share some of their pictures.
        self._button("TButton", _CREAM, INK, self.body)
        self._button("Main.TButton", TEAL, "white", self.bold)
        self._button("Stop.TButton", ALARM, "white", self.bold)
        self._button("Pill.Toolbutton", SAND, INK, self.body)
        style.configure("Stop.TButton", padding=(unit // 4, unit // 2))
        style.configure("Pill.Toolbutton", padding=(unit // 3, 0))
        style.map("Pill.Toolbutton", foreground=[("selected", "white")], background=[])

    def _keep(self, name: object, image: Image.Image) -> ImageTk.PhotoImage:
        """A picture of Tk's. One with the same name is drawn over, as a style never lets it go."""
        if name not in self._images:
            self._images[name] = ImageTk.PhotoImage(image, master=self._root)
        else:
            call, kept = self._root.tk.call, self._images[name]
            call(str(kept), "blank")
            call(str(kept), "configure", "-width", image.width, "-height", image.height)
            kept.paste(image)
        return self._images[name]

    def _forget_pictures(self, event: "tk.Event[tk.Misc]") -> None:
        # Free them now: the garbage collector might do it in another thread, which Tk forbids.
        if event.widget is self._root:
            for pictures in (self._images, self.badges):
                pictures.clear()

    def _button(self, name: str, fill: str, ink: str, text_font: tuple[object, ...]) -> None:
        unit, corner = self.unit, self.unit * 2 // 5

        def picture(colour: str, *, focused: bool = False, flat: bool = False) -> str:
            if (key := (colour, focused, flat)) not in self._caps:
                image = _key_cap(unit, corner, colour, focused=focused, flat=flat)
                self._caps[key] = str(self._keep(key, image))
            return self._caps[key]

        usual = picture(fill)
        states = (
            ("disabled", picture(blend(fill, PAPER, 0.6), flat=True)),
            ("selected", "focus", picture(TEAL, focused=True, flat=True)),
            ("selected", picture(TEAL, flat=True)),
            ("pressed", picture(blend(fill, "#000000", 0.14), flat=True)),
            ("focus", picture(fill, focused=True)),
            ("active", picture(blend(fill, "#ffffff", 0.16 if ink == "white" else 0.4))),
        )
        shape = f"{name}.shape{unit}"  # An element cannot be changed, so each size has its own.
        if shape not in self._style.element_names():
            self._style.element_create(
                shape, "image", usual, *states,
                border=corner, sticky="nsew", width=2 * unit, height=unit,
            )  # fmt: skip
        label: Any = [("Button.padding", {"sticky": "nsew", "children": [("Button.label", {})]})]
        self._style.layout(name, [(shape, {"sticky": "nsew", "children": label})])
        self._style.configure(
            name, foreground=ink, font=text_font, anchor="center", justify="center", width=0,
            padding=(unit // 3, 0, unit // 3, unit // 10 * 2),
        )  # fmt: skip
        self._style.map(name, foreground=[("disabled", MUTED)], background=[])


def _key_cap(unit: int, corner: int, colour: str, *, focused: bool, flat: bool) -> Image.Image:
    """A button that stands up from the paper, unless it is `flat`."""
    # Wide and opaque: Tk is slow to tile small or translucent pictures.
    image = Image.new("RGB", (12 * unit, 6 * unit), PAPER)
    draw, right, bottom = ImageDraw.Draw(image), image.width - 1, image.height - 1
    side, line = blend(colour, "#3a2008", 0.3), 2 * max(unit // 7, 2)
    lip = 0 if flat else line + 2
    draw.rounded_rectangle((0, 0, right, bottom), 2 * corner, side)
    edge = blend(colour, side, 0.45)
    draw.rounded_rectangle((0, 0, right, bottom - lip), 2 * corner, colour, edge, 2)
    if focused:
        draw.rounded_rectangle((0, 0, right, bottom), 2 * corner, None, FOCUS, line + 2)
    return image.reduce(2)
