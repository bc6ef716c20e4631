"""The chances over a game, with its turning points to click on."""

import math
import tkinter as tk
from bisect import bisect_left
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw, ImageTk

from escale_core import Review
from escale_core.display import PALETTE
from escale_core.play.drawing import art
from escale_tk.widgets.medallion import medallion
from escale_tk.widgets.theme import MUTED, SAND, Theme

_MOST_POINTS = 400  # On each line. More would be slow to draw, and too close to see.


class Chart(tk.Canvas):
    """Calls `go` with a turn when it is clicked; a click near a turning point goes to that.

    Each seat's line ends at its face.
    """

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        review: Review,
        go: Callable[[int], object],
        faces: Sequence[str],
    ) -> None:
        super().__init__(parent, background=art.PAPER, highlightthickness=0, cursor="hand2")
        self.configure(width=1, height=6 * theme.unit)
        self._theme = theme
        self._review = review
        self._go = go
        self._faces = faces
        self._size = 0, 0
        self._turn: int | None = None
        self._pictures: list[ImageTk.PhotoImage] = []
        self.bind("<Configure>", self._draw)
        self.bind("<Button-1>", self._click)

    def x_of(self, turn: float) -> float:
        unit = self._theme.unit
        last = max(len(self._review.chances) - 1, 1)
        return 2.6 * unit + (self.winfo_width() - 4.9 * unit) * turn / last

    def mark(self, turn: int) -> None:
        self._turn = turn
        self.coords("now", self.x_of(turn), self._y_of(1), self.x_of(turn), self._y_of(0))

    def destroy(self) -> None:
        super().destroy()
        self._pictures.clear()

    def _y_of(self, chance: float) -> float:
        unit = self._theme.unit
        return 1.3 * unit + (self.winfo_height() - 1.8 * unit) * (1 - chance)

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        def distance(turn: int) -> float:
            return abs(self.x_of(turn) - event.x)

        if event.y < self._y_of(1):
            for point, x in zip(self._review.turning_points, self._numbers_x(), strict=True):
                if abs(x - event.x) <= 0.6 * self._theme.unit:
                    self._go(point.turn)
                    return
        near = [p.turn for p in self._review.turning_points if distance(p.turn) < self._theme.unit]
        turns = range(len(self._review.chances))
        after = bisect_left(turns, float(event.x), key=self.x_of)
        self._go(min(near or turns[max(after - 1, 0) : after + 1], key=distance))

    def _numbers_x(self) -> list[float]:
        """Where the turning points' numbers go: over their turns, but never over each other."""
        places: list[float] = []
        for point in reversed(self._review.turning_points):
            room = places[0] - 1.2 * self._theme.unit if places else math.inf
            places.insert(0, min(self.x_of(point.turn), room))
        return places

    def _draw(self, _: object) -> None:
        if self._size == (size := (self.winfo_width(), self.winfo_height())):
            return  # It has only been moved.
        self._size, numbers_x = size, self._numbers_x()
        review, unit, fine = self._review, self._theme.unit, 3
        image = Image.new("RGB", (fine * self.winfo_width(), fine * self.winfo_height()), art.PAPER)
        draw, last = ImageDraw.Draw(image), len(review.chances) - 1

        def at(turn: float, chance: float) -> tuple[float, float]:
            return fine * self.x_of(turn), fine * self._y_of(chance)

        for chance in (0, 0.5, 1):
            draw.line([at(0, chance), at(last, chance)], SAND, fine)
        for point, number_x in zip(review.turning_points, numbers_x, strict=True):
            x, y, reach = fine * number_x, fine * self._y_of(1), 0.55 * unit * fine
            draw.line([(x, y - reach), at(point.turn, 1), at(point.turn, 0)], art.GOLD, fine)
            draw.ellipse((x - reach, y - 2.2 * reach, x + reach, y - 0.2 * reach), art.GOLD)
        turns = [*range(0, last, last // _MOST_POINTS + 1), last]
        for seat in review.board.seats:
            line = [at(turn, review.chances[turn][seat]) for turn in turns]
            colour = PALETTE.seats[seat].line
            draw.line(line, colour, fine * max(unit // 8, 2), "curve")
        self.delete("all")
        self._pictures = [ImageTk.PhotoImage(image.reduce(fine), master=self)]
        self.create_image(0, 0, image=self._pictures[0], anchor="nw")
        for seat in review.board.seats:  # Symbols along each line, for those who see no colour.
            self._pictures.append(ImageTk.PhotoImage(art.disc(unit // 3, seat), master=self))
            for turn in range(seat + 1, last + 1, max(last // 4, len(review.players))):
                y = self._y_of(review.chances[turn][seat])
                self.create_image(self.x_of(turn), y, image=self._pictures[-1])
        small = self._theme.small
        for chance in (0, 0.5, 1):
            y = self._y_of(chance)
            self.create_text(
                2.4 * unit, y, text=f"{chance:.0%}", anchor="e", font=small, fill=MUTED
            )
        for number, x in enumerate(numbers_x, 1):
            y = self._y_of(1) - 0.66 * unit
            self.create_text(x, y, text=str(number), font=small, fill=art.INK)
        self._draw_faces()
        self.create_line(0, 0, 0, 0, fill=art.INK, width=2, tags="now")
        if self._turn is not None:
            self.mark(self._turn)

    def _draw_faces(self) -> None:
        """From the bottom up, each above the last: the losers' lines all end at zero."""
        chances, unit = self._review.chances[-1], self._theme.unit
        size = min(unit * 7 // 4, self.winfo_height() // len(chances) - 1)
        if size < unit // 2:
            return
        lowest = self.winfo_height() - size / 2
        for below, seat in enumerate(sorted(self._review.board.seats, key=chances.__getitem__)):
            highest = (len(chances) - below - 0.5) * size
            y = max(min(self._y_of(chances[seat]), lowest), highest)
            face = medallion(self._faces[seat], seat, size)
            self._pictures.append(ImageTk.PhotoImage(face, master=self))
            self.create_image(self.winfo_width() - unit, y, image=self._pictures[-1])
            lowest = y - size
