"""The canvas that draws a scene."""

import math
import tkinter as tk
from collections import OrderedDict
from typing import Any

from PIL import ImageTk

from escale_core.display import Layout, Scene
from escale_core.play.drawing import art, tabletop
from escale_core.play.drawing.sprites import Sprite, sprites
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.theme import ALARM, MUTED, Theme

_MOST_PICTURES = 400
_RESIZE_MS = 60
_Sprite = tuple[int, int, ImageTk.PhotoImage]


class BoardView(tk.Canvas):
    """Redraws only what has changed. With `numbered`, the spaces show their numbers."""

    def __init__(self, parent: tk.Misc, theme: Theme, *, numbered: bool = False) -> None:
        super().__init__(parent, background=art.CLOTH, highlightthickness=0, width=1, height=1)
        self._theme = theme
        self._numbered = numbered
        self._clock = Clock(self)
        self._resizing: str | None = None
        self._scale, self._x, self._y = 0, 0, 0
        self._scene: Scene | None = None
        self._drawn: Scene | None = None
        self._pictures: OrderedDict[tuple[Any, ...], ImageTk.PhotoImage] = OrderedDict()
        self._fixed: dict[str, ImageTk.PhotoImage] = {}
        self._sprites: list[tuple[int, _Sprite]] = []
        self.bind("<Configure>", self._on_resize)

    def show(self, scene: Scene | None) -> None:
        self._scene = scene
        if scene is None or not self._scale or scene == self._drawn:
            return
        if self._drawn is None or self._drawn.board != scene.board:
            self._lay_out(scene)
        drawn, self._drawn = self._drawn, scene
        grew = self._place(list(map(self._on_canvas, sprites(scene, self._scale))))
        if drawn is None or drawn.marks != scene.marks:
            self._label_marks(scene)
        if drawn is None or drawn.banner != scene.banner:
            self._raise_banner(scene.banner)
        if grew:
            self.tag_raise("label")
            self.tag_raise("banner")

    def pixel(self, point: tuple[float, float]) -> tuple[int, int]:
        return self._x + round(point[0] * self._scale), self._y + round(point[1] * self._scale)

    def space_at(self, x: int, y: int) -> int | None:
        if self._drawn is None:
            return None
        layout = Layout(self._drawn.board)
        distance, space = min(
            (math.dist((x, y), self.pixel(layout.point(space))), space)
            for space in range(layout.board.size)
        )
        return space if distance <= max(layout.radius * 1.2, 0.06) * self._scale else None

    def in_middle(self, x: int, y: int) -> bool:
        return math.dist((x, y), (self._x, self._y)) <= Layout.CENTRE * self._scale

    def on_die(self, x: int, y: int) -> bool:
        return math.dist((x, y), (self._x, self._y)) <= 1.5 * Layout.DIE * self._scale

    def destroy(self) -> None:
        super().destroy()
        # Free them now: the garbage collector might do it in another thread, which Tk forbids.
        self._forget_pictures()

    def _forget_pictures(self) -> None:
        self._pictures.clear()
        self._fixed.clear()
        self._sprites.clear()
        self._drawn = None

    def _on_resize(self, _: object) -> None:
        self._clock.cancel(self._resizing)
        self._resizing = self._clock.after(_RESIZE_MS if self._scale else 0, self._fit)

    def _fit(self) -> None:
        width, height = self.winfo_width(), self.winfo_height()
        self._x, self._y = width // 2, height // 2
        self._scale = max(int(min(width, height) / 2 / art.MARGIN) - 2, 40)
        self._drawn = None
        self.show(self._scene)

    def _lay_out(self, scene: Scene) -> None:
        self.delete("all")
        self._forget_pictures()
        board = tabletop.backdrop(scene, self._scale)
        self._fixed["board"] = ImageTk.PhotoImage(board, master=self)
        self._spread_cloth(self._x - board.width // 2, self._y - board.height // 2)
        self.create_image(self._x, self._y, image=self._fixed["board"])
        layout = Layout(scene.board)
        for space in range(scene.board.size if self._numbered else 0):
            point = self.pixel(layout.point(space, layout.RING - layout.radius - 0.04))
            size = min(0.05, layout.radius * 1.05)
            self.create_text(point, text=str(space), fill=MUTED, font=self._font(size, "normal"))

    def _spread_cloth(self, left: int, top: int) -> None:
        """Tile the canvas, in step with the cloth that the board's picture has at this corner."""
        tile = self._fixed["cloth"] = ImageTk.PhotoImage(tabletop.cloth(), master=self)
        size = tile.width()
        for x in range(left % size - size, self.winfo_width(), size):
            for y in range(top % size - size, self.winfo_height(), size):
                # Tk would draw a hidden tile in every frame.
                if not (
                    left <= x <= 2 * self._x - left - size and top <= y <= 2 * self._y - top - size
                ):
                    self.create_image(x, y, image=tile, anchor="nw")

    def _font(self, size: float, weight: str = "bold") -> tuple[str, int, str]:
        return self._theme.family, -max(round(size * self._scale), 7), weight

    def _on_canvas(self, sprite: Sprite) -> _Sprite:
        key = sprite.draw, sprite.arguments
        if key not in self._pictures:
            self._pictures[key] = ImageTk.PhotoImage(sprite.draw(*sprite.arguments), master=self)
            if len(self._pictures) > _MOST_PICTURES:
                self._pictures.popitem(last=False)
        self._pictures.move_to_end(key)
        return self._x + sprite.x, self._y + sprite.y, self._pictures[key]

    def _place(self, wanted: list[_Sprite]) -> bool:
        """Reuse the canvas's items, in order, and say whether any had to be added."""
        grew = len(wanted) > len(self._sprites)
        while len(self._sprites) > len(wanted):
            self.delete(self._sprites.pop()[0])
        for index, sprite in enumerate(wanted):
            x, y, picture = sprite
            if index == len(self._sprites):
                self._sprites.append((self.create_image(x, y, image=picture), sprite))
            elif self._sprites[index][1] != sprite:
                item = self._sprites[index][0]
                self.coords(item, x, y)
                self.itemconfigure(item, image=picture)
                self._sprites[index] = item, sprite
        return grew

    def _label_marks(self, scene: Scene) -> None:
        self.delete("label")
        layout = Layout(scene.board)
        for mark in (mark for mark in scene.marks if mark.label):
            font = self._font(layout.radius * (0.95 if mark.kind == "landing" else 0.6))
            point = self.pixel(layout.point(mark.space))
            self.create_text(point, text=mark.label, fill=art.INK, font=font, tags="label")

    def _raise_banner(self, banner: Scene.Banner | None) -> None:
        self.delete("banner")
        if banner is None:
            return
        scale = self._scale
        lines: list[int] = []
        for words, font in (
            (banner.title, self._font(0.1)),
            (banner.caption, self._font(0.062, "normal")),
        ):
            if words:
                top = self.bbox(lines[-1])[3] + scale // 60 if lines else 0
                lines.append(
                    self.create_text(
                        self._x, top, text=words, font=font, fill="white", anchor="n",
                        justify="center", width=round(1.1 * scale), tags="banner",
                    )
                )  # fmt: skip
        height = self.bbox(lines[-1])[3]
        self.move("banner", 0, self._y - height // 2)
        fill = ALARM if banner.alarm else art.CLOTH
        size = round(1.24 * scale), height + scale // 7
        plate = art.panel(*size, fill, "white", scale // 16, max(scale // 120, 1))
        self._fixed["banner"] = ImageTk.PhotoImage(plate, master=self)
        item = self.create_image(self._x, self._y, image=self._fixed["banner"], tags="banner")
        self.tag_lower(item, lines[0])
